package dev.loadjob.loader.cli;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.format.text.Encoding;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.StoredReject;
import dev.loadjob.loader.source.Sources;
import dev.loadjob.protocol.Json;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rejected records as their file had them, under its header and in its encoding. */
final class RejectFile {
    private final FormatSpec format;
    private final OutputStream out;
    private @Nullable StoredReject first;
    private byte[] lineEnd = {};
    private byte[] separator = {};
    private byte[] ending = {};

    RejectFile(OutputStream out, FormatSpec format) {
        this.format = format;
        this.out = new BufferedOutputStream(out);
    }

    void add(StoredReject reject) {
        try {
            if (first == null) {
                first = reject;
                lineEnd = lineEndUnder(reject.header());
                out.write(reject.header());
                openWrapper(reject.header());
            } else if (!Arrays.equals(first.header(), reject.header())) {
                throw new LoadException(
                        LoadReason.InvalidSpec,
                        "%s and %s have different headers, so their rejects don't make one file: choose one with --file."
                                .formatted(first.file(), reject.file()));
            } else {
                out.write(separator);
            }
            out.write(bytesOf(reject));
            out.write(lineEnd);
        } catch (IOException e) {
            throw Commands.unusable("The --output", e);
        }
    }

    /** Puts the records where the job looks for them. */
    private void openWrapper(byte[] header) throws IOException {
        if (format.recordsAt() != null) {
            Charset charset = charsetUnder(header, format);
            out.write(("{" + Json.write(format.recordsAt()) + ":[\n").getBytes(charset));
            separator = ",".getBytes(charset);
            ending = "]}\n".getBytes(charset);
        }
    }

    /** The elements of a JSON array become JSON lines, so the line breaks inside one become the blanks that they are. */
    private byte[] bytesOf(StoredReject reject) throws IOException {
        boolean isJson = Formats.typeOf(Sources.plainName(reject.file()), format) == FormatSpec.Type.JSON;
        byte[] record = reject.record();
        if (isJson) {
            Charset charset = charsetUnder(reject.header(), format);
            record = withBlanksFor("\r", withBlanksFor("\n", record.clone(), charset), charset);
        }
        return record;
    }

    /** Works on the bytes, which may be no text at all. */
    private static byte[] withBlanksFor(String character, byte[] record, Charset charset) {
        byte[] unit = character.getBytes(charset);
        for (int at = 0; at + unit.length <= record.length; at += unit.length) {
            if (Arrays.equals(record, at, at + unit.length, unit, 0, unit.length)) {
                System.arraycopy(" ".getBytes(charset), 0, record, at, unit.length);
            }
        }
        return record;
    }

    private byte[] lineEndUnder(byte[] header) throws IOException {
        return format.recordLength() != null ? new byte[0] : "\n".getBytes(charsetUnder(header, format));
    }

    /** The record as text, for a person to read. */
    static String textOf(StoredReject reject, FormatSpec format) {
        try {
            return new String(reject.record(), charsetUnder(reject.header(), format));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Charset charsetUnder(byte[] header, FormatSpec format) throws IOException {
        var start = new PushbackInputStream(new ByteArrayInputStream(header), Encoding.LONGEST_MARK);
        return Encoding.read(start, format.encodingOrDefault()).charset();
    }

    void finish() {
        try {
            out.write(ending);
            out.flush();
        } catch (IOException e) {
            throw Commands.unusable("The --output", e);
        }
    }
}
