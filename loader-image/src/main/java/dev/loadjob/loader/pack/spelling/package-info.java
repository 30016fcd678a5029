/** Turns a file's own spellings of NULL, numbers and dates into the server's, and refuses ambiguous ones. */
@NullMarked
package dev.loadjob.loader.pack.spelling;

import org.jspecify.annotations.NullMarked;
