/** What a job has loaded and rejected, kept in the target database and written in the caller's transaction. */
@NullMarked
package dev.loadjob.loader.journal;

import org.jspecify.annotations.NullMarked;
