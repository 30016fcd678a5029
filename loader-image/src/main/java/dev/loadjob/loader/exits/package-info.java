/** Finds a job's exits, runs them on each record, and writes the output file. */
@NullMarked
package dev.loadjob.loader.exits;

import org.jspecify.annotations.NullMarked;
