package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways in which any kind of source fails. */
final class SourceErrors {
    private SourceErrors() {}

    static LoadException changed(String name) {
        return new LoadException(
                LoadReason.SourceChanged,
                name
                        + " changed while it was being read: write it under another name, and rename it when it is whole.");
    }

    static LoadException unavailable(String name, Exception cause) {
        return new LoadException(
                LoadReason.SourceUnavailable, "%s can't be read: %s.".formatted(name, describe(cause)), cause);
    }

    static LoadException corrupt(String name, Compression compression, Exception cause) {
        return new LoadException(
                LoadReason.SourceCorrupt,
                "%s is not a whole %s file (%s): copy it again, or rename it if it isn't compressed."
                        .formatted(name, compression, describe(cause)),
                cause);
    }

    /**
     * A server's final refusal.
     *
     * @throws IOException if the status says that another try may succeed
     */
    static LoadException refused(String name, int status, String answer, @Nullable String retryAfter)
            throws IOException {
        if (status >= 500 || status == 408 || status == 429) {
            throw new RetryLater("the server answered " + answer, retryAfter, Instant.now());
        }
        return status == 404 || status == 410 ? missing(name, answer) : denied(name, answer);
    }

    /** The same, for a request that holds only for one version of a file. */
    static LoadException refusedVersion(String name, int status, String answer, @Nullable String retryAfter)
            throws IOException {
        return status == 412 || status == 416 ? changed(name) : refused(name, status, answer, retryAfter);
    }

    static LoadException missing(String name, String answer) {
        return new LoadException(
                LoadReason.SourceNotFound,
                "%s does not exist (%s): put it there, or correct the URL.".formatted(name, answer));
    }

    static LoadException denied(String name, String answer) {
        return new LoadException(
                LoadReason.SourceDenied,
                "The server refused %s (%s): check the URL and the credentials.".formatted(name, answer));
    }

    static <T> T unlessNotFound(Supplier<T> answer, T otherwise) {
        try {
            return answer.get();
        } catch (LoadException fault) {
            if (fault.reason() == LoadReason.SourceNotFound) {
                return otherwise;
            }
            throw fault;
        }
    }

    static void failIfUntrusted(String server, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                throw new LoadException(
                        LoadReason.TlsFailed,
                        "The certificate of %s is not trusted (%s): put its CA in the source's Secret as ca.crt, or a company's in the file that SSL_CERT_FILE names."
                                .formatted(server, cause.getMessage()),
                        failure);
            }
        }
    }

    static String describe(Exception cause) {
        if (cause instanceof UnknownHostException) {
            return "the host's name is unknown";
        }
        if (cause.getMessage() != null) {
            return cause.getMessage();
        }
        return cause instanceof EOFException
                ? "it ends too soon"
                : cause.getClass().getSimpleName();
    }
}
