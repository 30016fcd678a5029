package dev.loadjob.loader.pack;

import dev.loadjob.loader.testing.TestDatabase;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the server, in one round trip, what it makes of many values for the column {@code t.v}. */
final class TextInput {
    private TextInput() {}

    /** For each value, {@code =} and what the server stores, or its SQLSTATE. */
    static Map<String, String> outcomes(TestDatabase database, List<String> values) throws SQLException {
        // The cast to a row type calls the column's input function with its typmod, as COPY does.
        database.execute("""
                create or replace function text_input(value text) returns text language plpgsql as $$
                begin
                  return format('=%s', (('("' || regexp_replace(value, '["\\\\]', '\\\\\\&', 'g') || '",)')::t).v);
                exception when others then
                  return sqlstate;
                end $$""");
        var outcomes = new HashMap<String, String>();
        values.stream().filter(value -> value.contains("\0")).forEach(value -> outcomes.put(value, "22021"));
        Object[] sendable =
                values.stream().filter(value -> !value.contains("\0")).toArray();
        try (PreparedStatement query =
                database.connection().prepareStatement("select v, text_input(v) from unnest(?) v")) {
            query.setArray(1, database.connection().createArrayOf("text", sendable));
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    outcomes.put(result.getString(1), result.getString(2));
                }
            }
        }
        return outcomes;
    }
}
