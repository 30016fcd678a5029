package dev.loadjob.loader.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.pack.value.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns rows of text values into columns, each spelled as an array. */
public final class TextArrays {
    private static final byte[] NULL = "NULL".getBytes(UTF_8);

    private TextArrays() {}

    /** An array for each of so many columns, in UTF-8. The records' rows must be binary. */
    public static List<ByteBuffer> of(CopyRows rows, int columns, int[] records) {
        byte[] values = rows.bytes().array();
        int[] cells = new int[records.length];
        Arrays.setAll(cells, index -> rows.start(records[index]) + Short.BYTES);
        var arrays = new ArrayList<ByteBuffer>();
        for (int column = 0; column < columns; column++) {
            var array = new Bytes();
            array.expect(rows.bytes().length() / columns);
            for (int index = 0; index < cells.length; index++) {
                array.putByte(index == 0 ? '{' : ',');
                cells[index] = putElement(values, cells[index], array);
            }
            array.putByte('}');
            arrays.add(ByteBuffer.wrap(array.array(), 0, array.length()));
        }
        return arrays;
    }

    /** Returns where the next cell starts. */
    private static int putElement(byte[] text, int cell, Bytes out) {
        int length = ByteBuffer.wrap(text).getInt(cell);
        int start = cell + Integer.BYTES;
        if (length < 0) {
            out.put(NULL);
            return start;
        }
        int end = start + length;
        out.putByte('"');
        for (int at = start; at < end; at++) {
            if (text[at] == '"' || text[at] == '\\') {
                out.put(text, start, at);
                out.putByte('\\');
                start = at;
            }
        }
        out.put(text, start, end);
        out.putByte('"');
        return end;
    }
}
