/** The operator's view of Kubernetes: caches that may lag, and calls that do not. */
@NullMarked
package dev.loadjob.operator.cluster;

import org.jspecify.annotations.NullMarked;
