/** The {@code loadjob} command and the pod's entry: arguments, manifests, rests between attempts, and output. */
@NullMarked
package dev.loadjob.loader.cli;

import org.jspecify.annotations.NullMarked;
