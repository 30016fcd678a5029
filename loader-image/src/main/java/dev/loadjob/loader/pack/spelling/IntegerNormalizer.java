package dev.loadjob.loader.pack.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whole numbers that are written with decimals or an exponent, as pandas writes {@code 50.0} and R {@code 1e+05}. */
final class IntegerNormalizer implements Normalizer {
    private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9][0-9]{0,2}[.]000");
    private static final Invalid AMBIGUOUS = new Invalid(
            "22P02",
            "could have decimals or a thousands separator; set format.decimalSeparator to \".\" if they are decimals,"
                    + " or remove the separator with columns[].expression");

    private final char separator;
    private final boolean separatorIsSure;
    private final Pattern decimal;

    IntegerNormalizer(char separator, boolean separatorIsSure) {
        this.separator = separator;
        this.separatorIsSure = separatorIsSure;
        this.decimal = Pattern.compile("[-+]?[0-9]{1,40}([" + separator + "][0-9]{0,40})?(e[-+]?[0-9]{1,2})?");
    }

    @Override
    public boolean keepsOrdinaryValues() {
        return true;
    }

    @Override
    public Normalizer forTypedNumbers() {
        return new IntegerNormalizer('.', true);
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        int digits = start < end && text[start] == '-' ? start + 1 : start;
        int point = Ascii.skipDigits(text, digits, end);
        if (point > digits && hasZeroDecimals(text, point, end)) {
            out.put(text, start, point);
            return null;
        }
        return respell(Ascii.lowerCase(text, start, end).strip(), out);
    }

    /** The usual case. Three zeros could be thousands. */
    private boolean hasZeroDecimals(byte[] text, int point, int end) {
        return (end - point == 2 || end - point == 3)
                && text[point] == separator
                && text[point + 1] == '0'
                && text[end - 1] == '0';
    }

    private @Nullable Invalid respell(String value, Bytes out) {
        if (!decimal.matcher(value).matches()) {
            return null;
        }
        if (!separatorIsSure && THOUSANDS.matcher(value).matches()) {
            return AMBIGUOUS;
        }
        BigDecimal number = new BigDecimal(value.replace(separator, '.')).stripTrailingZeros();
        if (number.scale() <= 0) {
            out.put(number.toPlainString().getBytes(UTF_8));
        }
        return null;
    }
}
