package dev.loadjob.loader.postgres;

import dev.loadjob.loader.tls.Pem;
import java.util.Properties;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * TLS for the driver, which creates this by name. Its own factory reads only PKCS #8 keys, and only from files with
 * a mode that a mounted Secret doesn't have. The driver still checks the host's name.
 */
public final class PemSocketFactory extends WrappedFactory {
    static final String CA = "loadjob.ca";
    static final String CERTIFICATE = "loadjob.certificate";
    static final String KEY = "loadjob.key";

    public PemSocketFactory(Properties properties) {
        factory = socketsFor(properties);
    }

    static SSLSocketFactory socketsFor(Properties properties) {
        String key = properties.getProperty(KEY);
        return Pem.sockets(
                key == null ? null : Pem.identity(properties.getProperty(CERTIFICATE, ""), key),
                trust(properties.getProperty(CA)));
    }

    private static TrustManager @Nullable [] trust(@Nullable String ca) {
        if (ca == null) {
            // Below verify-ca, TLS encrypts and proves nothing, as in libpq.
            return new TrustManager[] {new NonValidatingFactory.NonValidatingTM()};
        }
        return ca.equals(TlsSettings.SYSTEM) ? null : Pem.trust(ca);
    }
}
