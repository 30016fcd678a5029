/** LoadJob and SessionBudget, their status and reasons. The CRDs are generated from these types. */
@NullMarked
package dev.loadjob.api;

import org.jspecify.annotations.NullMarked;
