/** Applies packs to the table, in each mode, and narrows a failed pack to its bad records. */
@NullMarked
package dev.loadjob.loader.write;

import org.jspecify.annotations.NullMarked;
