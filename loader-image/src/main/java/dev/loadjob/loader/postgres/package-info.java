/** The only opener of connections: sessions, the catalog, quoting, and what each SQLSTATE means. */
@NullMarked
package dev.loadjob.loader.postgres;

import org.jspecify.annotations.NullMarked;
