/** Reconciles a LoadJob: gathers facts, asks for the next step, writes status, then acts. */
@NullMarked
package dev.loadjob.operator.job;

import org.jspecify.annotations.NullMarked;
