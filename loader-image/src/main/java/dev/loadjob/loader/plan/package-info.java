/** Pure decisions about a load: column mapping, skip or resume, pack size and upsert strategy. */
@NullMarked
package dev.loadjob.loader.plan;

import org.jspecify.annotations.NullMarked;
