/** Parquet, read a page at a time, with each value spelled as PostgreSQL reads it. */
@NullMarked
package dev.loadjob.loader.format.parquet;

import org.jspecify.annotations.NullMarked;
