/** Turns a file's bytes into batches of records, with a subpackage for each kind of file. */
@NullMarked
package dev.loadjob.loader.format;

import org.jspecify.annotations.NullMarked;
