package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Another encoding as UTF-8. A byte that can't be decoded comes out as three that are not UTF-8 either, so that only
 * its own record is rejected, and {@link #restore} still gives that record as the file has it.
 */
final class Transcoder extends InputStream {
    private static final byte UNDECODED = (byte) 0xFF;
    private static final int CHUNK = 16 << 10;

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK).flip();
    private final CharBuffer chars = CharBuffer.allocate(CHUNK);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean sourceEnded;

    Transcoder(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
    }

    static byte[] restore(byte[] transcoded, Charset charset) {
        var original = new ByteArrayOutputStream(transcoded.length);
        int from = 0;
        for (int at = 0; at < transcoded.length; at++) {
            if (transcoded[at] == UNDECODED && at + 2 < transcoded.length) {
                original.writeBytes(new String(transcoded, from, at - from, UTF_8).getBytes(charset));
                original.write(transcoded[at + 1] << 4 | (transcoded[at + 2] & 0xF));
                from = at + 3;
            }
        }
        original.writeBytes(new String(transcoded, from, transcoded.length - from, UTF_8).getBytes(charset));
        return original.toByteArray();
    }

    @Override
    public int read() throws IOException {
        return decodeUntilReady() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int at, int wanted) throws IOException {
        if (!decodeUntilReady()) {
            return -1;
        }
        int count = Math.min(wanted, ready.remaining());
        ready.get(into, at, count);
        return count;
    }

    private boolean decodeUntilReady() throws IOException {
        while (!ready.hasRemaining()) {
            if (sourceEnded && !undecoded.hasRemaining()) {
                return false;
            }
            CoderResult result = decoder.decode(undecoded, chars.clear(), sourceEnded);
            if (chars.position() > 0) {
                ready = ByteBuffer.wrap(chars.flip().toString().getBytes(UTF_8));
            } else if (result.isError()) {
                ready = markUndecoded(result.length());
            } else if (!sourceEnded) {
                readSource();
            }
        }
        return true;
    }

    private ByteBuffer markUndecoded(int count) {
        ByteBuffer marks = ByteBuffer.allocate(3 * count);
        for (int i = 0; i < count; i++) {
            int b = undecoded.get() & 0xFF;
            marks.put(UNDECODED).put((byte) (0x80 | b >> 4)).put((byte) (0x80 | (b & 0xF)));
        }
        return marks.flip();
    }

    private void readSource() throws IOException {
        byte[] buffer = new byte[CHUNK - undecoded.remaining()];
        int count = source.readNBytes(buffer, 0, buffer.length);
        sourceEnded = count < buffer.length;
        undecoded.compact().put(buffer, 0, count).flip();
    }
}
