package dev.loadjob.loader.format.excel;

import static dev.loadjob.loader.format.excel.Parts.attribute;
import static dev.loadjob.loader.format.excel.Parts.nextIn;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says that its number means. How it would be shown plays no other part.
 *
 * @param digits how many a code has, leading zeros included
 */
record NumberStyle(Meaning meaning, int digits) {
    enum Meaning {
        NUMBER,
        DATE,
        TIME,
        DURATION
    }

    static final NumberStyle GENERAL = new NumberStyle(Meaning.NUMBER, 0);

    /** A spreadsheet shows no more. Further digits come from binary fractions, as in 0.30000000000000004. */
    private static final MathContext PRECISION = new MathContext(15);

    private static final int LARGEST_EXPONENT = 400;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int MOST_STYLES = 1 << 20;

    /** Quoted and escaped text, and colours, conditions and locales. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p|e[-+]");

    /** The style of each cell format in a workbook's part, by its number. */
    static List<NumberStyle> allIn(XMLStreamReader xml) throws XMLStreamException {
        var custom = new HashMap<String, NumberStyle>();
        var styles = new ArrayList<NumberStyle>();
        boolean ofCells = false;
        for (String name = nextIn(xml, "cellXfs"); !name.isEmpty(); name = nextIn(xml, "cellXfs")) {
            ofCells |= name.equals("cellXfs");
            String id = attribute(xml, "numFmtId");
            if (name.equals("numFmt")) {
                custom.put(id, ofCode(attribute(xml, "formatCode")));
            } else if (name.equals("xf") && ofCells) {
                styles.add(custom.getOrDefault(id, builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
            }
            if (custom.size() + styles.size() > MOST_STYLES) {
                throw new XMLStreamException("it has more styles than any spreadsheet can");
            }
        }
        return styles;
    }

    private static NumberStyle builtIn(int id) {
        return switch (id) {
            case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58 ->
                new NumberStyle(Meaning.DATE, 0);
            case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56 -> new NumberStyle(Meaning.TIME, 0);
            case 46 -> new NumberStyle(Meaning.DURATION, 0);
            default -> GENERAL;
        };
    }

    private static NumberStyle ofCode(String code) {
        String letters =
                DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").replaceFirst("(?s);.*", "");
        boolean hasTime = letters.contains("h") || letters.contains("s");
        if (letters.contains("[")) {
            return new NumberStyle(Meaning.DURATION, 0);
        }
        if (letters.contains("y") || letters.contains("d") || (letters.contains("m") && !hasTime)) {
            return new NumberStyle(Meaning.DATE, 0);
        }
        return new NumberStyle(hasTime ? Meaning.TIME : Meaning.NUMBER, code.matches("0{2,40}") ? code.length() : 0);
    }

    /**
     * A stored number's value as the server reads it.
     *
     * @return null if it stands for a day that doesn't exist
     * @throws NumberFormatException if it is no number
     */
    @Nullable
    String spell(String stored, DayNumbers days) {
        if (meaning == Meaning.NUMBER) {
            String number = plain(stored);
            boolean isCode = number.length() < digits && number.chars().allMatch(Character::isDigit);
            return isCode ? "0".repeat(digits - number.length()) + number : number;
        }
        long millis = Math.round(Double.parseDouble(stored) * MILLIS_PER_DAY);
        long day = Math.floorDiv(millis, MILLIS_PER_DAY);
        long ofDay = Math.floorMod(millis, MILLIS_PER_DAY);
        if (day != (int) day) {
            return null;
        }
        if (meaning == Meaning.DURATION || (meaning == Meaning.TIME && day == 0)) {
            return (millis < 0 ? "-" : "") + clock(Math.abs(millis));
        }
        return days.date((int) day)
                .map(date -> ofDay == 0 ? date.toString() : date + " " + clock(ofDay))
                .orElse(null);
    }

    /** A whole number keeps all its digits, since a program that wrote the file may have meant them. */
    private static String plain(String stored) {
        boolean hasExponent = stored.indexOf('E') >= 0 || stored.indexOf('e') >= 0;
        boolean isWhole = stored.indexOf('.') < 0;
        if (!hasExponent && (isWhole || (stored.length() <= PRECISION.getPrecision() && !stored.endsWith("0")))) {
            return stored;
        }
        if (stored.length() > LARGEST_EXPONENT) {
            throw new NumberFormatException("a number is too long");
        }
        BigDecimal number = new BigDecimal(stored, PRECISION).stripTrailingZeros();
        return Math.abs((long) number.scale()) > LARGEST_EXPONENT ? number.toString() : number.toPlainString();
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        String clock = twoDigits(seconds / 3600) + ":" + twoDigits(seconds / 60 % 60) + ":" + twoDigits(seconds % 60);
        return millis % 1000 == 0
                ? clock
                : clock + "." + Long.toString(1000 + millis % 1000).substring(1);
    }

    private static String twoDigits(long number) {
        return number < 10 ? "0" + number : Long.toString(number);
    }
}
