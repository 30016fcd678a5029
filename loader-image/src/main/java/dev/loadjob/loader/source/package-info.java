/** Lists a job's files on a volume, in a ConfigMap, over HTTP or in S3, and opens and decompresses them. */
@NullMarked
package dev.loadjob.loader.source;

import org.jspecify.annotations.NullMarked;
