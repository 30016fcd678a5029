/** {@code loadjob init}: prints the tables and the job for some files. */
@NullMarked
package dev.loadjob.loader.init;

import org.jspecify.annotations.NullMarked;
