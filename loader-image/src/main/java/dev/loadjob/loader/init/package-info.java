/** {@code loadjob init}: proposes a table and a job for a file. Nothing else infers types. */
@NullMarked
package dev.loadjob.loader.init;

import org.jspecify.annotations.NullMarked;
