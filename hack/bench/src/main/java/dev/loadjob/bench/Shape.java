package dev.loadjob.bench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a table, and how their values are made up. */
record Shape(String name, List<Column> columns) {
    private static final Pattern RANDOM = Pattern.compile("random\\(([0-9]+)\\)");

    private static final Map<String, String> EXTENSIONS = Map.of("geometry", "postgis", "vector", "vector");
    static final Column ID = new Column("id", "bigint", "i");
    private static final String CITY =
            "(array['Oslo','Lisbon','Nairobi','Lima','Toronto','Osaka','Adelaide','Krakow'])[1 + random(8)]";
    private static final String DAY = "date '2020-01-01' + random(1826)";

    /** About 134 bytes a row. */
    static final Shape TYPED = new Shape(
            "typed",
            List.of(
                    ID,
                    new Column("customer_id", "integer", "random(100000)"),
                    new Column("store_id", "integer", "random(1000)"),
                    new Column("quantity", "smallint", "1 + random(9)"),
                    new Column("price", "numeric(12,2)", "random(100000) * 0.01"),
                    new Column("tax", "numeric(4,2)", "random(1000) * 0.01"),
                    new Column("discount", "real", "random(100) / 100::float8"),
                    new Column("weight", "double precision", "random(100000) / 1000::float8"),
                    new Column("paid", "boolean", "random(2) = 0"),
                    new Column("gift", "boolean", "random(10) = 0"),
                    new Column("ordered_on", "date", DAY),
                    new Column("created_at", "timestamptz", "to_timestamp(1577836800 + random(157766400))"),
                    new Column("token", "uuid", "md5((i + v)::text)::uuid"),
                    new Column("country", "varchar(2)", "chr(65 + random(26)) || chr(65 + random(26))"),
                    new Column("status", "text", "(array['new','paid','packed','shipped'])[1 + random(4)]"),
                    new Column("city", "text", CITY)));

    static final Shape NARROW = new Shape("narrow", List.of(ID, new Column("amount", "integer", "random(1000000)")));

    /** Eight of the typed shape's columns, of which the token makes a text of its own for every row. */
    static final Shape SHEET = new Shape(
            "sheet",
            IntStream.of(0, 1, 3, 4, 8, 10, 12, 15).mapToObj(TYPED.columns::get).toList());

    /** 200 columns: the id, and the numbers, booleans and date of the typed shape over and over. */
    static final Shape WIDE = new Shape(
            "wide",
            IntStream.range(0, 200)
                    .mapToObj(n -> n == 0 ? ID : TYPED.columns.get(1 + n % 10).named("c" + n))
                    .toList());

    static final Shape TEXT = new Shape(
            "text",
            List.of(
                    ID,
                    new Column("author", "text", "'Zoë Müller-' || random(100000) || ', ' || " + CITY),
                    new Column("title", "text", "'The \"best\" café, no. ' || random(1000) || ' — 東京'"),
                    new Column(
                            "body",
                            "text",
                            "repeat('Très bien, she said: \"' || random(100000) || ' times\". Это правда. ', 1 + random(6))"
                                    + " || chr(10) || md5(i::text)")));

    static final Shape DOCUMENTS = new Shape(
            "documents",
            List.of(
                    ID,
                    new Column(
                            "attributes",
                            "jsonb",
                            "json_build_object('city', " + CITY + ", 'score', random(1000) * 0.1, 'new', random(2) = 0,"
                                    + " 'sizes', array[random(50), random(50)])"),
                    new Column(
                            "readings", "integer[]", "array[random(1000), random(1000), random(1000), random(1000)]"),
                    new Column("tags", "text[]", "array[" + CITY + ", 'tag ' || random(100)]")));

    /** Four values in five are NULL. */
    static final Shape SPARSE = TYPED.with(
            "sparse",
            column -> column.equals(ID) ? ID : column.from("case when random(5) = 0 then " + column.sql + " end"));

    static final Shape INET =
            typedWith("inet", "concat_ws('.', 1 + random(223), random(256), random(256), random(256))");
    static final Shape INTERVAL = typedWith("interval", "make_interval(days => random(30), secs => random(86400))");
    static final Shape POINT = typedWith("point", "point(random(9000000) / 1e5, random(18000000) / 1e5)");
    static final Shape RANGE = typedWith("daterange", "daterange(date '2019-01-01' + random(365), " + DAY + ")");
    static final Shape GEOMETRY = typedWith(
            "geometry",
            "format('SRID=4326;POINT(%s %s)', random(18000000) / 1e5::float8, random(9000000) / 1e5::float8)");
    static final Shape VECTOR = typedWith("vector", floats(8, "[]"));

    static final Shape EMBEDDINGS =
            new Shape("embeddings", List.of(ID, new Column("embedding", "vector(768)", floats(768, "[]"))));
    static final Shape FLOAT_ARRAYS =
            new Shape("floats", List.of(ID, new Column("embedding", "real[]", floats(768, "{}"))));

    /** One date in a thousand has a spelling that the loader does not parse. */
    static final Shape ODD = TYPED.with(
            "odd",
            column -> column.sql.equals(DAY)
                    ? column.from("to_char(" + DAY
                            + ", case i % 1000 when 0 then 'FMMonth DD, YYYY AD' else 'YYYY-MM-DD' end)")
                    : column);

    /** The date and the timestamp have names of months, as Oracle and HTTP write them. */
    static final Shape NAMED_MONTHS = TYPED.with("named-months", column -> switch (column.type) {
        case "date" -> column.from("to_char(" + column.sql + ", 'DD-MON-YYYY')");
        case "timestamptz" ->
            column.from("to_char(" + column.sql + " at time zone 'UTC', 'Dy, DD Mon YYYY HH24:MI:SS \"GMT\"')");
        default -> column;
    });

    /**
     * One column.
     *
     * @param sql its value, from the key {@code i}, the row's version {@code v} and {@code random(n)}, which is a
     *     number below n that depends only on those two and on where it is written
     */
    record Column(String name, String type, String sql) {
        Column named(String other) {
            return new Column(other, type, sql);
        }

        Column from(String other) {
            return new Column(name, type, other);
        }
    }

    /** The typed shape with a column of another type in place of its last. */
    private static Shape typedWith(String type, String sql) {
        return TYPED.with(type, column -> column.name.equals("city") ? new Column("extra", type, sql) : column);
    }

    /** So many floats between -0.1 and 0.1, in these brackets. */
    private static String floats(int count, String brackets) {
        return "translate(array(select (hashint8(i * %1$d + n) / 2e10)::real from generate_series(1, %1$d) n)::text, '{}', '%2$s')"
                .formatted(count, brackets);
    }

    /** The extension that a column's type comes from. */
    Optional<String> extension() {
        return columns.stream()
                .flatMap(column -> Stream.ofNullable(EXTENSIONS.get(column.type.replaceFirst("[(].*", ""))))
                .findFirst();
    }

    private Shape with(String other, Function<Column, Column> change) {
        return new Shape(other, columns.stream().map(change).toList());
    }

    String join(String separator, Function<Column, String> each) {
        return columns.stream().map(each).collect(Collectors.joining(separator));
    }

    String definition() {
        return "(" + join(", ", column -> column.name + " " + column.type) + ")";
    }

    String selectList() {
        return RANDOM.matcher(join(", ", Column::sql))
                .replaceAll(call -> "(abs(hashint8extended(i, 2 * " + call.start() + " + v) % $1)::int)");
    }
}
