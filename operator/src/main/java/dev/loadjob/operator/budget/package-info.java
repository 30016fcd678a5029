/** Keeps each SessionBudget's ledger: gathers facts, decides, and makes one compare-and-swap. */
@NullMarked
package dev.loadjob.operator.budget;

import org.jspecify.annotations.NullMarked;
