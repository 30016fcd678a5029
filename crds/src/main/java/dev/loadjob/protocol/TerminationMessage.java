package dev.loadjob.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.PackStatus;
import java.util.List;
import java.util.Optional;

/** The final report, within the 4 KiB that the kubelet keeps. */
public final class TerminationMessage {
    private static final int MAX_BYTES = 4096;
    private static final String ABRIDGED = "abridged ";

    private TerminationMessage() {}

    /**
     * Outcome, reason and counters always survive. Boundaries and tables go first, then rejects, notices, all deferred indexes but
     * one, and the message's end.
     */
    public static String of(Report report) {
        String text = Json.write(report);
        Report shorter = report;
        while (text.getBytes(UTF_8).length > MAX_BYTES) {
            shorter = shorten(shorter);
            text = ABRIDGED + Json.write(shorter);
        }
        return text;
    }

    private static Report shorten(Report report) {
        ReportBuilder shorter = report.edit();
        List<String> indexes = report.deferredIndexes();
        String message = report.message();
        PackStatus pack = report.pack();
        if (!report.partitionBoundaries().isEmpty() || report.tables() != null || report.skippedFiles() != null) {
            shorter.partitionBoundaries(List.of()).skippedFiles(null).tables(null);
        } else if (!report.rejects().isEmpty()) {
            shorter.rejects(firstHalf(report.rejects()));
        } else if (!report.notices().isEmpty()) {
            shorter.notices(firstHalf(report.notices()));
        } else if (indexes != null && indexes.size() > 1) {
            shorter.deferredIndexes(firstHalf(indexes));
        } else {
            shorter.message(message.substring(
                            0, message.offsetByCodePoints(0, message.codePointCount(0, message.length()) * 3 / 4)))
                    .pack(pack == null ? null : new PackStatus(pack.requested(), pack.effective(), null));
        }
        return shorter.build();
    }

    private static <T> List<T> firstHalf(List<T> list) {
        return list.subList(0, list.size() / 2);
    }

    /** Whether the log's last report says more. */
    public static boolean isAbridged(String message) {
        return message.startsWith(ABRIDGED);
    }

    /** Empty if the loader died before it could write one. */
    public static Optional<Report> parse(String message) {
        return ReportLog.read(isAbridged(message) ? message.substring(ABRIDGED.length()) : message)
                .filter(report -> report.outcome() != Outcome.Running);
    }
}
