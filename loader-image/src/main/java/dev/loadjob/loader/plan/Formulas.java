package dev.loadjob.loader.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The job's own SQL over a file's fields: {@code where} and the columns' expressions.
 *
 * @param inputs the fields that the SQL mentions, as text, each under the name by which it does
 */
public record Formulas(List<Binding> inputs, @Nullable String where, List<Expression> expressions) {

    /** SQL whose result goes to a binding's cell. */
    public record Expression(Binding result, String sql) {}

    public boolean isEmpty() {
        return where == null && expressions.isEmpty();
    }
}
