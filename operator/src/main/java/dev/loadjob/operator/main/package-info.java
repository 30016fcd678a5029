/** Reads the environment once and wires everything by constructor. */
@NullMarked
package dev.loadjob.operator.main;

import org.jspecify.annotations.NullMarked;
