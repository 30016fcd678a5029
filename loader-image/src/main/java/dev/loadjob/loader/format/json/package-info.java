/** JSON objects as records: one to a line, in one array, or one after another. */
@NullMarked
package dev.loadjob.loader.format.json;

import org.jspecify.annotations.NullMarked;
