/** What passes between the operator and a loader: an Assignment in, Reports out. */
@NullMarked
package dev.loadjob.protocol;

import org.jspecify.annotations.NullMarked;
