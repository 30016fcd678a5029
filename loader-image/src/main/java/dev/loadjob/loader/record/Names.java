package dev.loadjob.loader.record;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a field's name is matched to a column's. */
public final class Names {
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}_.\\-]+");

    private Names() {}

    /** Equal for names that differ only in letter case and word separators, like {@code Order ID} and order_id. */
    public static String loose(String name) {
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        return SEPARATORS.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
