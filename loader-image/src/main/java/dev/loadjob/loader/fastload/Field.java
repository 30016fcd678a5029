package dev.loadjob.loader.fastload;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A field of a DEFINE.
 *
 * @param length its bytes in a record of fixed fields; 0 if its type has no fixed length as text
 */
record Field(String name, int line, long length, @Nullable String nullIf) {
    private static final List<String> FIXED_TEXT = List.of("char", "character", "characters");

    /** {@code name (type [, NULLIF [=] value])} */
    static Field read(Statement statement) {
        int line = statement.line();
        String name = statement.name();
        statement.expect("(");
        String type = statement.name();
        if (type.equals("long")) {
            statement.name();
        }
        List<Long> size = statement.accept("(") ? statement.listOf(statement::number) : List.of(1L);
        statement.accept(",");
        String nullIf = null;
        if (statement.accept("NULLIF")) {
            statement.accept("=");
            nullIf = statement.atText()
                    ? statement.text()
                    : (statement.accept("-") ? "-" : "")
                            + statement.next("a value").text();
        }
        statement.expect(")");
        return new Field(name, line, FIXED_TEXT.contains(type) ? size.get(0) : 0, nullIf);
    }

    boolean isNamed(String other) {
        return name.toLowerCase(Locale.ROOT).equals(other.toLowerCase(Locale.ROOT));
    }
}
