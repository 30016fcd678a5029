package dev.loadjob.loader.format.excel;

import static dev.loadjob.loader.format.excel.Parts.attribute;
import static dev.loadjob.loader.format.excel.Parts.nextIn;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.format.text.FormatLimits;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordError;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * A sheet as text: a line for each row, so that its number is the row's, with COPY's tabs and escapes. Blank cells at the
 * end of a row are left out.
 */
final class SheetText extends InputStream {
    /** Sixteen times what Excel has. */
    private static final int MOST_ROWS = 1 << 24;

    private static final String ESCAPED = "\\\t\n\r";
    private static final String ESCAPE_LETTERS = "\\tnr";
    private static final int LETTERS = 26;

    /** What is wrong with a row. */
    record RowError(long row, RecordError error) {}

    private final XMLStreamReader xml;
    private final SharedStrings strings;
    private final List<NumberStyle> styles;
    private final DayNumbers days;
    private final FormatSpec spec;
    private final Deque<RowError> errors = new ArrayDeque<>();

    private byte[] text = new byte[1024];
    private int next;
    private int length;
    private int row;
    private int column;
    private int tabs;
    private boolean ended;

    SheetText(XMLStreamReader xml, SharedStrings strings, List<NumberStyle> styles, DayNumbers days, FormatSpec spec) {
        this.xml = xml;
        this.strings = strings;
        this.styles = styles;
        this.days = days;
        this.spec = spec;
    }

    /** Those of the rows that have been read, in order, for the caller to take. */
    Deque<RowError> errors() {
        return errors;
    }

    /** The values of one of the lines. A blank cell is null. */
    static List<@Nullable String> valuesOf(byte[] line) {
        List<@Nullable String> values = new ArrayList<>();
        for (String field : new String(line, UTF_8).split("\t", -1)) {
            values.add(field.isEmpty() ? null : field.translateEscapes());
        }
        return values;
    }

    @Override
    public int read() throws IOException {
        return hasText() ? text[next++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int at, int wanted) throws IOException {
        if (!hasText()) {
            return -1;
        }
        int count = Math.min(wanted, length - next);
        System.arraycopy(text, next, into, at, count);
        next += count;
        return count;
    }

    private boolean hasText() {
        try {
            if (next == length && !ended) {
                next = 0;
                length = 0;
                ended = !Parts.find(xml, "row", "sheetData");
                if (!ended) {
                    addRow();
                }
            }
            return next < length;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw ExcelFile.asLoadException(e);
        }
    }

    private void addRow() throws IOException, XMLStreamException {
        String given = attribute(xml, "r");
        int number = given.isEmpty() ? row + 1 : Integer.parseInt(given);
        if (number <= row || number > MOST_ROWS) {
            throw new IOException("its rows are out of order");
        }
        while (++row < number) {
            add('\n');
        }
        column = -1;
        tabs = 0;
        while (Parts.find(xml, "c", "row")) {
            addCell();
        }
        add('\n');
    }

    private void addCell() throws IOException, XMLStreamException {
        String type = attribute(xml, "t");
        String style = attribute(xml, "s");
        moveTo(attribute(xml, "r"));
        String value = null;
        boolean formula = false;
        for (String name = nextIn(xml, "c"); !name.isEmpty(); name = nextIn(xml, "c")) {
            switch (name) {
                case "v" -> value = xml.getElementText();
                case "is" -> value = SharedStrings.richText(xml, "is");
                default -> formula |= name.equals("f");
            }
        }
        if (type.equals("e") && value != null && !value.isEmpty()) {
            addError(value);
        } else if (value != null && !value.isEmpty()) {
            addValue(
                    type.equals("s")
                            ? strings.get(Integer.parseInt(value))
                            : spell(type, style, value).getBytes(UTF_8));
        } else if (formula && !type.equals("str")) {
            refuse("a formula with no stored result; open the workbook in a spreadsheet, and save it");
            addValue(new byte[] {'='});
        }
    }

    /** Its # is escaped, or it could start a comment. */
    private void addError(String value) {
        if (!spec.nullIfOrDefault().contains(value)) {
            refuse("the error " + Names.cut(value, LETTERS) + "; correct it, or list it in format.nullIf");
        }
        addTabs();
        if (value.startsWith("#")) {
            "\\043".chars().forEach(this::add);
        }
        addValue(value.replaceFirst("^#", "").getBytes(UTF_8));
    }

    private String spell(String type, String style, String value) {
        return switch (type) {
            case "", "n" -> spellNumber(style.isEmpty() ? 0 : Integer.parseInt(style), value.strip());
            case "b" -> Boolean.toString(value.equals("1") || value.equals("true"));
            case "str" -> SharedStrings.unescape(value);
            default -> value;
        };
    }

    private String spellNumber(int index, String stored) {
        NumberStyle style = index < styles.size() ? styles.get(index) : NumberStyle.GENERAL;
        String value = style.spell(stored, days);
        if (value == null) {
            refuse("a date that is no day of the calendar; correct it, or the cell's format");
            return stored;
        }
        if (style.meaning() == NumberStyle.Meaning.NUMBER
                && spec.decimalSeparatorOrDefault().equals(",")
                && value.contains(".")) {
            refuse("a number with a fraction, which no decimal comma applies to; remove format.decimalSeparator");
        }
        return value;
    }

    /** @param reference such as {@code AB12}, or empty for the next column */
    private void moveTo(String reference) throws IOException {
        int number = 0;
        for (int at = 0;
                at < reference.length() && reference.charAt(at) >= 'A' && number <= FormatLimits.FIELDS;
                at++) {
            number = LETTERS * number + reference.charAt(at) - 'A' + 1;
        }
        int wanted = number == 0 ? column + 1 : number - 1;
        if (wanted >= FormatLimits.FIELDS) {
            throw FormatLimits.tooManyFields();
        }
        if (wanted <= column) {
            throw new IOException("its cells are out of order");
        }
        column = wanted;
    }

    private void refuse(String what) {
        if (errors.isEmpty() || errors.getLast().row() != row) {
            errors.add(new RowError(row, RecordError.format("has in cell " + letters(column) + row + " " + what)));
        }
    }

    private static String letters(int column) {
        return (column < LETTERS ? "" : letters(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    private void addValue(byte[] value) {
        if (value.length > 0) {
            addTabs();
        }
        for (byte each : value) {
            int escape = each > '\r' && each != '\\' ? -1 : ESCAPED.indexOf(each);
            if (escape >= 0) {
                add('\\');
            }
            add(escape >= 0 ? ESCAPE_LETTERS.charAt(escape) : each);
        }
    }

    private void addTabs() {
        for (; tabs < column; tabs++) {
            add('\t');
        }
    }

    private void add(int oneByte) {
        if (length == text.length) {
            if (length > FormatLimits.RECORD_BYTES) {
                throw FormatLimits.recordTooLarge(row);
            }
            text = Arrays.copyOf(text, Math.min(2 * length, FormatLimits.RECORD_BYTES + 1));
        }
        text[length++] = (byte) oneByte;
    }
}
