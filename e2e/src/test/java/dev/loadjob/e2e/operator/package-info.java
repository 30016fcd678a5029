/** The operator on a real cluster: budgets, sleep and tenacity, runs, and what goes wrong with pods. */
@NullMarked
package dev.loadjob.e2e.operator;

import org.jspecify.annotations.NullMarked;
