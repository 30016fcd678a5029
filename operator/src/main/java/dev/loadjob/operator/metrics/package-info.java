/** The operator's Prometheus metrics. */
@NullMarked
package dev.loadjob.operator.metrics;

import org.jspecify.annotations.NullMarked;
