/** Times whole processes that load the same rows, turn by turn, and judges the medians against goals. */
@NullMarked
package dev.loadjob.bench;

import org.jspecify.annotations.NullMarked;
