/** What the chart's hooks run: after each install, upgrade and rollback, and after an uninstall. */
@NullMarked
package dev.loadjob.operator.install;

import org.jspecify.annotations.NullMarked;
