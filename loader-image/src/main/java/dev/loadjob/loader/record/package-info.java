/** What the stages hand each other: batches of records, positions, rejects and faults. */
@NullMarked
package dev.loadjob.loader.record;

import org.jspecify.annotations.NullMarked;
