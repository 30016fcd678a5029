/** The rules that the operator and the command share: durations, sleep and tenacity, back-off and what a spec means. */
@NullMarked
package dev.loadjob.rules;

import org.jspecify.annotations.NullMarked;
