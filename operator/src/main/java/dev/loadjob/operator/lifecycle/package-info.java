/** Decides a job's next step, from facts alone. */
@NullMarked
package dev.loadjob.operator.lifecycle;

import org.jspecify.annotations.NullMarked;
