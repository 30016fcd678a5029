package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordError;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** A file's character set, and whether it begins with a byte order mark. */
public record Encoding(Charset charset, boolean marked) {
    public static final int LONGEST_MARK = 3;

    /** Takes a byte order mark off the stream. A mark is the file's own word, so it wins over the job's setting. */
    public static Encoding read(PushbackInputStream stream, String configured) throws IOException {
        Charset named = charsetNamed(configured);
        byte[] first = stream.readNBytes(LONGEST_MARK);
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            var encoding = new Encoding(charset, true);
            byte[] mark = encoding.mark();
            if (Arrays.equals(mark, Arrays.copyOf(first, mark.length))) {
                stream.unread(first, mark.length, first.length - mark.length);
                return encoding;
            }
        }
        stream.unread(first);
        return new Encoding(named.equals(UTF_16) ? UTF_16BE : named, false);
    }

    /** For a file that starts with no mark, whatever its first bytes are. */
    public static Encoding named(String name) {
        return new Encoding(charsetNamed(name), false);
    }

    byte[] mark() {
        return marked ? "\uFEFF".getBytes(charset) : new byte[0];
    }

    public boolean isUtf8() {
        return charset.equals(UTF_8);
    }

    public RecordError undecodable() {
        return new RecordError(
                RecordError.Kind.Format,
                null,
                "22021",
                "has bytes that are not " + charset.name() + "; set format.encoding to the file's encoding"
                        + (isUtf8() ? ", such as windows-1252" : ""));
    }

    InputStream toUtf8(InputStream stream) {
        return isUtf8() ? stream : new Transcoder(stream, charset);
    }

    /** Text that {@link #toUtf8} gave, as the file has it. */
    public byte[] restore(byte[] text) {
        return isUtf8() ? text : Transcoder.restore(text, charset);
    }

    private static Charset charsetNamed(String name) {
        if (!isKnown(name)) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "format.encoding \"" + name + "\" is not a known encoding."
                            + " Use a name such as UTF-8, windows-1252, ISO-8859-1, UTF-16LE or IBM037.");
        }
        return Charset.forName(name);
    }

    private static boolean isKnown(String name) {
        try {
            return Charset.forName(name).canEncode();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
