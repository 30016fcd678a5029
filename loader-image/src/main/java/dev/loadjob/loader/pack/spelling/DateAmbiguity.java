package dev.loadjob.loader.pack.spelling;

import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the dates that the server would read by guessing which number is the day, the month and the year. */
final class DateAmbiguity {
    /** Not within the name of a zone, such as America/Marigot. */
    private static final String MONTH_NAME = "(?<![a-z])(?<![a-z]/)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";

    private static final Invalid NEEDS_ORDER = new Invalid(
            "22007",
            "does not say which number is the day, the month and the year; set format.dateOrder to DMY or MDY, or give"
                    + " the column a pattern in columns[].format");
    private static final Invalid NEEDS_PATTERN = new Invalid(
            "22007",
            "has six digits in a row, which format.dateOrder can't settle; give the column a pattern such as yyMMdd or"
                    + " ddMMyy in columns[].format");

    private static final Invalid DAY_NUMBER = new Invalid(
            "22007",
            "is a number, such as a spreadsheet keeps for a day; load the workbook itself, or set columns[].expression"
                    + " to date '1899-12-30' + field::numeric * interval '1 day'");
    private static final Invalid COUNT = new Invalid(
            "22007",
            "is a number and not a date; set columns[].format to epochSeconds or epochMillis if it counts from 1970, or"
                    + " to a pattern such as yyyyMMddHHmmss");

    private static final Pattern BARE_NUMBER = Pattern.compile("-?([0-9]+)([.,][0-9]+)?");
    private static final Pattern TIME = Pattern.compile("(?<![0-9./-])[0-9]++:[0-9:.]*+( ?[-+][0-9:]++)?");
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final Pattern MONTH = Pattern.compile(MONTH_NAME);

    private DateAmbiguity() {}

    /** What keeps a date, given in lower case, from being read, or null if nothing does. */
    static @Nullable Invalid of(String value, boolean orderIsSet) {
        Matcher bare = BARE_NUMBER.matcher(value.strip());
        int digits = bare.matches() ? bare.group(1).length() : 0;
        if (digits == 5) {
            return DAY_NUMBER;
        }
        // The server takes all but the last four digits for the year, however many they are.
        if (digits == 7 || digits > 8) {
            return COUNT;
        }
        String date = TIME.matcher(value).replaceAll(" ");
        Matcher number = NUMBER.matcher(date);
        if (!number.find()) {
            return null;
        }
        int firstDigits = number.end() - number.start();
        if (firstDigits == 6 && !date.startsWith("-", number.end()) && !date.startsWith("j")) {
            return NEEDS_PATTERN; // unless it is a distant year or a Julian day
        }
        if (orderIsSet || firstDigits > 2 || !number.find()) {
            return null;
        }
        boolean fullYear = number.end() - number.start() == 4 && !date.startsWith(".", number.end());
        return fullYear && MONTH.matcher(date).find() ? null : NEEDS_ORDER;
    }
}
