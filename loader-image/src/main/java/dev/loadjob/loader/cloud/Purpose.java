package dev.loadjob.loader.cloud;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;

/** What an identity is wanted for, which decides how its failures are reported. */
public enum Purpose {
    SOURCE(
            LoadReason.SourceDenied,
            LoadReason.SourceUnavailable,
            "set the source's secretName. For a public file, use source.http"),
    DATABASE(LoadReason.AuthenticationFailed, LoadReason.DatabaseUnavailable, "remove target.auth and use a password");

    private static final int LONGEST_TEXT = 300;

    private final LoadReason denied;
    private final LoadReason unavailable;
    private final String alternative;

    Purpose(LoadReason denied, LoadReason unavailable, String alternative) {
        this.denied = denied;
        this.unavailable = unavailable;
        this.alternative = alternative;
    }

    LoadException denied(String who, Throwable cause, String remedy) {
        return new LoadException(denied, "%s was refused (%s): %s.".formatted(who, gist(cause), remedy), cause);
    }

    LoadException unreachable(String cloud, Throwable cause) {
        return new LoadException(
                unavailable,
                "%s gave no token (%s): check that the loader can reach its login service."
                        .formatted(cloud, gist(cause)),
                cause);
    }

    /** A library's own complaint lists every place where it looked. One is a service, so this is transient. */
    LoadException missing(String cloud, Throwable cause) {
        return new LoadException(
                unavailable,
                "No %s credentials were found: set a pod.serviceAccountName that has an identity there, or %s."
                        .formatted(cloud, alternative),
                cause);
    }

    private static String gist(Throwable cause) {
        String text = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ").strip();
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
    }
}
