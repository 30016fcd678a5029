/** One attempt at a load, from an Assignment to a Report. Owns the threads and the order of commits. */
@NullMarked
package dev.loadjob.loader.engine;

import org.jspecify.annotations.NullMarked;
