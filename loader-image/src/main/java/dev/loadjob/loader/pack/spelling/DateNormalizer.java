package dev.loadjob.loader.pack.spelling;

import dev.loadjob.api.FormatSpec.DateOrder;
import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Dates and timestamps under {@code format.dateOrder}. The session has the same order, so a date that is not turned
 * into ISO here is still read rightly, only more slowly.
 */
final class DateNormalizer implements Normalizer {
    private static final int LONGEST_DATE = "30 September 2018".length();
    private static final int LONGEST_SHAPE = 64;
    private static final int MOST_SHAPES = 1024;

    private final UsualDates usual;
    /** Values that the server needs no guess for, with 0 for each digit. A file has few of these. */
    private final Set<String> clearShapes = new HashSet<>();

    DateNormalizer(@Nullable DateOrder order) {
        this.usual = new UsualDates(order);
    }

    @Override
    public boolean keepsOrdinaryValues() {
        return true;
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        start = Ascii.trimStart(text, start, end);
        end = Ascii.trimEnd(text, start, end);
        Invalid time = end - start > LONGEST_DATE ? TimeNormalizer.problemOf(text, start, end) : null;
        if (time != null) {
            return time;
        }
        boolean yearFirst = Ascii.skipDigits(text, start, end) - start == 4;
        return usual.putAsIso(text, start, end, out) || yearFirst ? null : ambiguity(shape(text, start, end));
    }

    private @Nullable Invalid ambiguity(String shape) {
        if (clearShapes.contains(shape)) {
            return null;
        }
        Invalid found = DateAmbiguity.of(shape, usual.order() != null);
        if (found == null && shape.length() <= LONGEST_SHAPE && clearShapes.size() < MOST_SHAPES) {
            clearShapes.add(shape);
        }
        return found;
    }

    private static String shape(byte[] text, int start, int end) {
        byte[] shape = Arrays.copyOfRange(text, start, end);
        for (int at = 0; at < shape.length; at++) {
            shape[at] = Ascii.isDigit(shape[at]) ? (byte) '0' : shape[at];
        }
        return Ascii.lowerCase(shape, 0, shape.length);
    }
}
