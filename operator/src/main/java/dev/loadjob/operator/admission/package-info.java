/** Decides who gets sessions from a budget, from facts alone. */
@NullMarked
package dev.loadjob.operator.admission;

import org.jspecify.annotations.NullMarked;
