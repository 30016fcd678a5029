package dev.loadjob.loader.journal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters, which has yet to be sent. */
record Request(String sql, List<@Nullable Object> parameters) {

    static Request of(String sql, @Nullable Object... parameters) {
        return new Request(sql, Arrays.asList(parameters));
    }

    /** One statement that also makes another's change, to save a round trip. */
    Request along(Request change) {
        List<@Nullable Object> both = new ArrayList<>(change.parameters);
        both.addAll(parameters);
        return new Request("WITH change AS (" + change.sql + ") " + sql, both);
    }
}
