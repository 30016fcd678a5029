/** Makes TLS contexts from certificates and keys in PEM. */
@NullMarked
package dev.loadjob.loader.tls;

import org.jspecify.annotations.NullMarked;
