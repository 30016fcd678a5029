/** Follows loader pods' logs and keeps each pod's latest report. */
@NullMarked
package dev.loadjob.operator.progress;

import org.jspecify.annotations.NullMarked;
