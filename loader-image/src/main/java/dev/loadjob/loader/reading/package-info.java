/** Opens a table's files for a load, ahead of their turn where it can, and keeps the position that the journal stores. */
@NullMarked
package dev.loadjob.loader.reading;

import org.jspecify.annotations.NullMarked;
