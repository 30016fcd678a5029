package dev.loadjob.loader.format.json;

import dev.loadjob.loader.format.text.Lines;

/** What lies between JSON values. */
final class Whitespace {
    private Whitespace() {}

    /** The first byte that is not white space, or {@code to}. */
    static int skip(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t' || Lines.isLineEnd(bytes[at]))) {
            at++;
        }
        return at;
    }

    static int lineBreaks(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return count;
    }
}
