package dev.loadjob.loader.pack;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random spellings for each family of types: mostly ordinary ones, and the edges of what the server accepts. */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
enum Samples {
    INTEGERS(
            Samples::integer,
            "-9999999|-99999999|9999999999999999|1/|1:|12345678:"
                    + "|0x1F|0o17|0b11|1_000|-0|+|-|1e3|1.0|1,234|٣|99999999999999999999x|32768x|2147483648x"),
    DECIMALS(
            Samples::decimal,
            "NaN|-nan|nan(1)|inf|-Infinity|+INF|infinit|.|-.5|5.|-0|-0.00|0e999|1e|1e 5|1e+|0x1p3|1_0.5|1d|1f|1e-400"
                    + "|1e309|4.9e-324|2e-324|1.4e-45|7e-46|3.4028235e38|3.4028236e38|1e39x|999.995|999.994|0.005"
                    + "|9007199254740993|16777217|1.00000017881393432617187499|1e1000|0000000000000000000000001.5"),
    BOOLEANS(
            random -> pick(random, "t|true|TRUE|f|False|y|yes|n|No|on|off|of|1|0|tru|fa"),
            "o|10|01|truee|2|ja|\u0011|T\u0012"),
    TEXTS(
            random -> repeat(random, 8, "", each -> pick(each, "a|Z| | |é|€|😀|\\|\t|\n|\r|\"|,")),
            "\\N|\\.|abc  |abcd|ééé |a\0b|long enough to be searched by words\0 for a zero"),
    UUIDS(
            random -> new UUID(random.nextLong(), random.nextLong()).toString(),
            "A0EEBC999C0B4EF8BB6D6BB9BD380A11|{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}|{}"
                    + "|A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1g"
                    + "|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1`|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1:|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1\u0011"
                    + "|a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11-"),
    TIMES(
            Samples::time,
            "24:00:00|23:59:60|23:59:59.9999995|12:00 AM|12:30 pm|13:00 PM|0:10 AM|1:02.5|allballs|04:05:06.|040506"
                    + "|00:00:00.0000005|00:00:00.0000015|00:00:00.0000025|10:00+16|10:00 PM+01|10:00 PM -01"),
    TIMESTAMPS(
            random -> date(random) + (random.nextInt(5) == 0 ? "" : pick(random, " | |T") + time(random)),
            "infinity|-Infinity|+infinity|epoch|n/a|NULL|-|?|Feb|am|t|allballs|0000-01-01|0000-00-00 00:00:00"
                    + "|0001-01-01|0044-03-15 BC|0001-02-29 BC|9999-12-31 23:59:59.9999999|10000-01-01|1900-02-29"
                    + "|2000-02-29|2018-02-03 24:00|2016-12-31 23:59:60|2018-02-03 10:00 Europe/Paris|20180203"
                    + "|2018-03-25 02:30|2018-10-28 02:30|2018-03-25 02:00|2018-10-28 03:00|2018-10-28 02:00"
                    + "|2100-03-28 02:30|1890-01-01 12:00|1999-12-31 23:59:59.5|2018-02-03T4:05 PM|2018-02-03T"),
    JSON(
            random -> "{\"a\": " + integer(random) + ", \"b\": [\"é\\n\", null], \"a\": 1.50}",
            "null|1e400|\"\\u0000\"|{|[1,]| [ ] |\"a\tb\""),
    BYTES(
            random -> "\\x" + repeat(random, 6, "", each -> pick(each, "00|ff|A0|5c|7e")),
            "\\x|\\|\\\\|\\x0|\\X00|\\x00 ff|\\001|plain é|\\xgg"),
    MOODS(random -> pick(random, "sad|ok|très bien|a,b"), "OK|NULL"),
    ADDRESSES(
            random -> address(random) + pick(random, "|||/0|/8|/24|/32|/33|/64|/128"),
            "::|:::|::1|1::|:1|1:|1::2::3|1:2:3:4:5:6:7::|::2:3:4:5:6:7:8|1:2:3:4::5:6:7:8|::ffff:1.2.3.4|::1.2.3|1.2.3.4::"
                    + "|1:2:3:4:5:6:1.2.3.4|1:2:3:4:5:6::1.2.3.4|12345::|fe80::1%eth0|10/8|10.1/16|010.1.2.3|1.2.3.4/08|1.2.3.4."
                    + "|1.2.3.256|1.2.3.4/|/8|::/129|0x0a010203|1:2:3:4:5:6:7:8:|:"),
    NETWORKS(
            random -> random.nextBoolean()
                    ? address(random) + pick(random, "|/31|/32|/127")
                    : random.nextInt(256)
                            + pick(random, ".0.0.0/7|.0.0.0/8|.128.0.0/9|.1.2.0/24|::/16|:8000::/17|::/12"),
            "224.0.0.0|10.0.0.0|0.0.0.0/0|::/0|10|10.1.2.3/8|::ffff:1.2.3.0/120"),
    POINTS(
            random -> pick(random, "(%s,%s)|(%s,%s)|(%s, %s)|%s,%s").formatted(decimal(random), decimal(random)),
            "(NaN,inf)|(-0,0)|()|(,)|(1,)|(1,2|1,2)|((1,2))|(1,2,3)|( 1 , 2 )|(1e999,1)|(1 2)"),
    INTERVALS(
            Samples::interval,
            "1|1 2:03:04|4:05|1-2|P|PT|P1DT|P1D2D|P1.5D|PT1.S|P00010203|P1W2D|1 day ago|@ 1 day|1 day 1 day|infinity"
                    + "|-1 days 02:03:04|-00:00:00.5|-0.5 secs|00:60:00|00:00:60|1.5 days|1 second 1 millisecond"
                    + "|14 months 3 days 86399999 milliseconds|99999999 years 99999999 mons|99999999:59:59.999999"
                    + "|99999999 weeks 99999999 days|PT99999999H99999999M99999999.999999S|0.0000005 seconds"),
    VECTORS(
            random -> "["
                    + Stream.generate(() -> decimal(random))
                            .limit(random.nextInt(10) == 0 ? 2 : 3)
                            .collect(Collectors.joining(pick(random, ",|, ")))
                    + "]",
            "[]|[1,2,]|[,1,2]|[1,2,NaN]|[1,2,inf]|[1,2,1e39]|[1,2,1e-46]|[1,2,1e-40]|[ 1 , 2 , -0 ]|{1,2,3}|[1,2,3] "),
    GEOMETRIES(
            Samples::geometry,
            "POINT EMPTY|POINT(1)|POINT(1 2 3)|POINT Z (1 2 3)|POINTM(1 2 3)|POINT(+1 2)|POINT(1. .5)|POINT(1-2)|POINT(nan 1)"
                    + "|POINT(1e999 1)|SRID=0;POINT(1 2)|SRID=;POINT(1 2)|SRID=4326; POINT(1 2)|MULTIPOINT(1 2,(3 4))"
                    + "|LINESTRING(1 2)|POLYGON((0 0,1 0,1 1,-0 0))|GEOMETRYCOLLECTION(POINT(1 2))|0|01|0101000000"
                    + "|{\"type\":\"Point\",\"coordinates\":[1,2]}");

    private final Function<Random, String> ordinary;
    private final String edges;

    Samples(Function<Random, String> ordinary, String edges) {
        this.ordinary = ordinary;
        this.edges = edges;
    }

    String[] edges() {
        return edges.split("\\|", -1);
    }

    /** An ordinary value, a third of the time with a typing error or with spaces around it. */
    String next(Random random) {
        String value = ordinary.apply(random);
        return random.nextInt(3) == 0 ? mistype(random, value) : value;
    }

    String nextArray(Random random) {
        String elements = repeat(random, 4, pick(random, ",|,|, "), each -> switch (each.nextInt(8)) {
            case 0 -> pick(each, "NULL|null|\"NULL\"|\"\"|{1}");
            case 1, 2, 3 -> '"' + ordinary.apply(each).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            default -> ordinary.apply(each);
        });
        return random.nextInt(4) == 0 ? mistype(random, "{" + elements + "}") : "{" + elements + "}";
    }

    String nextRange(Random random) {
        Supplier<String> bound = () -> pick(random, "%s|%s|%s|\"%s\"|").formatted(ordinary.apply(random));
        String range = pick(random, "[|(") + bound.get() + pick(random, ",|,|,|, ") + bound.get() + pick(random, "]|)");
        return random.nextInt(4) == 0 ? mistype(random, range) : range;
    }

    static String mistype(Random random, String value) {
        int[] characters = value.codePoints().toArray();
        int at = random.nextInt(characters.length + 1);
        int rest = Math.min(characters.length, at + random.nextInt(2));
        if (random.nextInt(4) == 0) {
            return pick(random, " |\t|\n|\u000b|\f|") + value + pick(random, " |\r|\u00a0|");
        }
        return new String(characters, 0, at)
                + pick(random, "|||0|1|6|9|-|+|.|:|/|,| |e|E|x|_|T|Z|{|}|\"|\\|é")
                + new String(characters, rest, characters.length - rest);
    }

    private static String integer(Random random) {
        BigInteger value = random.nextBoolean()
                ? new BigInteger(random.nextInt(70), random)
                : BigInteger.TWO
                        .pow(Integer.parseInt(pick(random, "15|31|60|63|64")))
                        .add(BigInteger.valueOf(random.nextInt(5) - 2L));
        return pick(random, "|||-|-|+|00") + value;
    }

    private static String decimal(Random random) {
        return switch (random.nextInt(9)) {
            case 6, 7, 8 -> pick(random, "||-") + digits(random) + pick(random, ".|.|.|") + digits(random);
            case 0 -> Double.toString(Double.longBitsToDouble(random.nextLong()));
            case 1 -> Float.toString(Float.intBitsToFloat(random.nextInt()));
            case 2 -> integer(random) + pick(random, "e|E|e-|e+|.5e-") + random.nextInt(45);
            default ->
                pick(random, "||-|+|0")
                        + new BigDecimal(new BigInteger(random.nextInt(1, 80), random), random.nextInt(24))
                                .toPlainString();
        };
    }

    private static String address(Random random) {
        if (random.nextBoolean()) {
            return random.ints(4, 0, 260).mapToObj(Integer::toString).collect(Collectors.joining("."));
        }
        Function<Random, String> group =
                each -> pick(each, "%x|%X|%04x").formatted(each.nextInt(1 << each.nextInt(17)));
        return random.nextInt(3) == 0
                ? Stream.generate(() -> group.apply(random)).limit(8).collect(Collectors.joining(":"))
                : repeat(random, 4, ":", group) + "::" + repeat(random, 4, ":", group) + pick(random, "|||:1.2.3.4");
    }

    private static String interval(Random random) {
        boolean iso = random.nextInt(3) == 0;
        String units = iso
                ? "Y,M,W,D,T,H,M,S"
                : " year| years, mon| mons| Months, weeks, day| days, hours, min| minutes, secs| second, milliseconds, microseconds";
        var parts = new StringJoiner(iso ? "" : " ", iso ? "P" : "", "");
        for (String unit : units.split(",", -1)) {
            if (unit.equals("T")) {
                parts.add(unit);
            } else if (random.nextInt(3) == 0) {
                String fraction = unit.matches("S| secs.*") ? pick(random, "|.5|.000001|.999999|.25") : "";
                parts.add(pick(random, iso ? "|||-" : "||||-|+")
                        + random.nextInt(1 << random.nextInt(28))
                        + fraction
                        + pick(random, unit));
            }
            if (unit.startsWith(" day") && random.nextBoolean()) {
                return parts.add(pick(random, "||-|+") + time(random).replaceFirst("[^0-9:.].*", ""))
                        .toString();
            }
        }
        return parts.toString();
    }

    private static String geometry(Random random) {
        Supplier<String> point = () -> pick(random, "1|-0.5|12.345678901234567|1e-3|2E+2") + " " + random.nextInt(90);
        Supplier<String> line =
                () -> "(" + point.get() + pick(random, ",|, ") + repeat(random, 3, ",", each -> point.get()) + ")";
        Supplier<String> polygon =
                () -> "((0 0," + point.get() + "," + point.get() + pick(random, ",0 0|,0 0|,0 0|,0 1|") + "))";
        return pick(random, "||SRID=4326;|srid=3857;")
                + switch (random.nextInt(7)) {
                    case 0, 1 -> pick(random, "POINT(|POINT (|Point( ") + point.get() + ")";
                    case 2 -> "LINESTRING" + line.get();
                    case 3 -> "POLYGON" + polygon.get();
                    case 4 ->
                        pick(random, "MULTIPOINT(%s, %s)|MULTIPOINT((%s),(%s))").formatted(point.get(), point.get());
                    case 5 -> "MULTILINESTRING (" + line.get() + ")";
                    default -> "MULTIPOLYGON(" + polygon.get() + ", " + polygon.get() + ")";
                };
    }

    private static String digits(Random random) {
        return repeat(random, 9, "", each -> pick(each, "0|0|1|2|3|4|5|6|7|8|9|9"));
    }

    private static String date(Random random) {
        int year = random.nextInt(4) == 0 ? random.nextInt(10_000) : random.nextInt(1960, 2050);
        String pattern = pick(random, "%04d-%02d-%02d|%04d-%02d-%02d|%04d-%02d-%02d|%04d/%02d/%02d|%04d-%d-%d");
        return String.format(Locale.ROOT, pattern, year, random.nextInt(1, 14), random.nextInt(1, 32));
    }

    static String time(Random random) {
        String pattern = pick(random, "%02d:%02d:%02d|%02d:%02d:%02d|%02d:%02d:%02d.%d|%02d:%02d|%d:%02d:%02d");
        int fraction = random.nextInt((int) Math.pow(10, random.nextInt(1, 10)));
        return String.format(Locale.ROOT, pattern, random.nextInt(24), random.nextInt(60), random.nextInt(60), fraction)
                + pick(
                        random,
                        "||||||Z|z| UTC| GMT|gmt|+00|-08|+05:30|-0330| +01:00|+15:59|-00:30|+01:02:03| AM| pm| PM -05");
    }

    static String pick(Random random, String choices) {
        String[] each = choices.split("\\|", -1);
        return each[random.nextInt(each.length)];
    }

    private static String repeat(Random random, int most, String separator, Function<Random, String> part) {
        return IntStream.range(0, random.nextInt(most + 1))
                .mapToObj(i -> part.apply(random))
                .collect(Collectors.joining(separator));
    }
}
