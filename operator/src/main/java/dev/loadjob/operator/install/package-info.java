/** What the chart's hook runs after each install, upgrade and rollback. */
@NullMarked
package dev.loadjob.operator.install;

import org.jspecify.annotations.NullMarked;
