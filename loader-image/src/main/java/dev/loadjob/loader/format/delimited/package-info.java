/** CSV and COPY's text format: their scanners, and finding the delimiter and the header. */
@NullMarked
package dev.loadjob.loader.format.delimited;

import org.jspecify.annotations.NullMarked;
