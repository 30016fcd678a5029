package dev.loadjob.loader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/** The process's streams and environment. Results go to standard output, and all else to standard error. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Map<String, String> environment;
    private boolean showsTransientLine;

    public Terminal(OutputStream out, OutputStream err, Map<String, String> environment) {
        this(InputStream.nullInputStream(), out, err, environment);
    }

    public Terminal(InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
        this.in = in;
        this.out = new PrintWriter(out, true, UTF_8);
        this.err = new PrintWriter(err, true, UTF_8);
        this.environment = environment;
    }

    InputStream in() {
        return in;
    }

    Map<String, String> environment() {
        return environment;
    }

    /** For text of our own, such as help. */
    PrintWriter rawOut() {
        return out;
    }

    public void result(String line) {
        eraseTransientLine();
        out.println(printable(line));
    }

    public void log(String line) {
        eraseTransientLine();
        err.println(printable(line));
    }

    /** A line that the next one replaces. */
    void transientLine(String line) {
        err.append(ERASE_LINE).append(printable(line)).flush();
        showsTransientLine = true;
    }

    private void eraseTransientLine() {
        if (showsTransientLine) {
            err.append(ERASE_LINE).flush();
            showsTransientLine = false;
        }
    }

    /**
     * Keeps a file's content from steering a terminal or passing for a log line of its own. The escapes are JSON's and
     * YAML's too, so a line of either keeps its meaning.
     */
    static String printable(String text) {
        var shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(c) || breaksOrReordersLine(c)) {
                        shown.append("\\u%04x".formatted((int) c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    private static boolean breaksOrReordersLine(char c) {
        return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
