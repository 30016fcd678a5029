package dev.loadjob.loader.postgres;

import static java.util.Objects.requireNonNull;

import dev.loadjob.loader.plan.ColumnType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The types of a table's columns, which take one query, and of what those are built on, which take one each. */
final class ColumnTypes {
    private static final String TYPES = """
            SELECT oid, typname, typnamespace = 'pg_catalog'::regnamespace AS built_in, typcategory, typbasetype, typtypmod,
              typreceive::text AS receiver,
              CASE WHEN typcategory = 'A' AND typlen = -1 AND typname LIKE '\\_%%' THEN typelem END AS element,
              ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid) AS labels,
              ARRAY(SELECT atttypid::text FROM pg_attribute
                    WHERE attrelid = typrelid AND attnum > 0 AND NOT attisdropped ORDER BY attnum)
                || ARRAY(SELECT rngsubtype::text FROM pg_range WHERE t.oid IN (rngtypid, rngmultitypid)) AS members
            FROM pg_type t WHERE oid = ANY (%s)""";

    private final Session session;
    private final Map<Long, Definition> definitions = new HashMap<>();

    /** @param base the type that a domain is over, and else 0 */
    private record Definition(
            String name,
            boolean builtIn,
            char category,
            long base,
            int baseTypmod,
            List<String> labels,
            long element,
            List<String> members,
            String receiver) {}

    ColumnTypes(Session session, String table) {
        this.session = session;
        read("ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0)", table);
    }

    ColumnType of(long oid, int typmod) {
        if (!definitions.containsKey(oid)) {
            read("ARRAY[?::bigint::oid]", oid);
        }
        Definition type = requireNonNull(definitions.get(oid));
        if (type.base() != 0) {
            return of(type.base(), type.baseTypmod());
        }
        return new ColumnType(
                (int) oid,
                type.name(),
                type.builtIn(),
                type.category(),
                typmod,
                type.labels(),
                type.element() == 0 ? null : of(type.element(), typmod).withOid((int) type.element()),
                type.members().stream()
                        .map(member -> of(Long.parseLong(member), -1))
                        .toList(),
                type.receiver());
    }

    private void read(String oids, Object parameter) {
        session.query(TYPES.formatted(oids), row -> Map.entry(row.getLong("oid"), definition(row)), parameter)
                .forEach(type -> definitions.put(type.getKey(), type.getValue()));
    }

    private static Definition definition(ResultSet row) throws SQLException {
        String receiver = row.getString("receiver");
        return new Definition(
                row.getString("typname"),
                row.getBoolean("built_in"),
                row.getString("typcategory").charAt(0),
                row.getLong("typbasetype"),
                row.getInt("typtypmod"),
                Catalog.strings(row, "labels"),
                row.getLong("element"),
                Catalog.strings(row, "members"),
                receiver.substring(receiver.lastIndexOf('.') + 1));
    }
}
