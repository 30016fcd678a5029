package dev.loadjob.loader.pack.spelling;

import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.Verdict.Invalid;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arrays and ranges of dates in a job with no {@code format.dateOrder}: none of their dates may need one. */
final class NestedDateSpelling implements Spelling {
    /** The comma of {@code Feb 3, 2018} is part of its date. */
    private static final Pattern COMMA_IN_DATE =
            Pattern.compile("(" + DateAmbiguity.MONTH_NAME + "[a-z]{0,6}(?: [0-9]{1,2})?),");

    private static final Pattern DATE_WITHOUT_YEAR_FIRST =
            Pattern.compile("(?<=[{\\[(,\"])(?! *[0-9]{4}-)[^{}\\[\\](),\"]+");

    @Override
    public boolean keepsOrdinaryValues() {
        return true;
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        String value = COMMA_IN_DATE.matcher(Ascii.lowerCase(text, start, end)).replaceAll("$1 ");
        for (Matcher date = DATE_WITHOUT_YEAR_FIRST.matcher(value); date.find(); ) {
            Invalid ambiguity = DateAmbiguity.of(date.group(), false);
            if (ambiguity != null) {
                return ambiguity;
            }
        }
        return null;
    }
}
