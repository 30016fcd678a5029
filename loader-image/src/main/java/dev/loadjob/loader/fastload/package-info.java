/** Turns a Teradata FastLoad script into a LoadJob. */
@NullMarked
package dev.loadjob.loader.fastload;

import org.jspecify.annotations.NullMarked;
