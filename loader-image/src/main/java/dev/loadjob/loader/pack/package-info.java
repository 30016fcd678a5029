/** Turns a batch of records into rows for COPY: binary where every value is certain, and text otherwise. */
@NullMarked
package dev.loadjob.loader.pack;

import org.jspecify.annotations.NullMarked;
