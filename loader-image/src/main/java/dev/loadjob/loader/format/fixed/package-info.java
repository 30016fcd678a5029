/** Records whose fields are at fixed positions, with or without line ends. */
@NullMarked
package dev.loadjob.loader.format.fixed;

import org.jspecify.annotations.NullMarked;
