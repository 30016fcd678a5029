/** Lists, watches, opens, decompresses and archives a job's files, wherever they are stored. */
@NullMarked
package dev.loadjob.loader.source;

import org.jspecify.annotations.NullMarked;
