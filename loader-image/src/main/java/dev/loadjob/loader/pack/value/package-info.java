/** One encoder for each family of types, from the server's text spelling of a value to its binary form. */
@NullMarked
package dev.loadjob.loader.pack.value;

import org.jspecify.annotations.NullMarked;
