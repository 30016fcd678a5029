/** What the text formats share: decoding, lines, limits, and the loop that fills a batch. */
@NullMarked
package dev.loadjob.loader.format.text;

import org.jspecify.annotations.NullMarked;
