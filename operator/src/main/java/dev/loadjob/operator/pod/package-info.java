/** Builds loader pods and reads facts from them, without a client. */
@NullMarked
package dev.loadjob.operator.pod;

import org.jspecify.annotations.NullMarked;
