package dev.loadjob.loader.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.record.LoadException;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fast path for plain objects reads what Jackson reads, and takes nothing that it refuses. */
class PlainJsonTest {
    private static final String[] VALUES = {
        "0",
        "-0",
        "12345678901234567890",
        "-1.50",
        "1e5",
        "2.5E-3",
        "true",
        "false",
        "null",
        "\"\"",
        "\"x\"",
        "\"more than a word, é\"",
        "\"a\\\"b\"",
        "\"\\\\\\/\\b\\f\\n\\r\\t\"",
        "\"Zo\\u00eB \\u6771\\u0041\\u0000\"",
        "\"\\ud83d\\ude00\"",
        "\"\\ude00\\ud83d\"",
        "[1]",
        "{\"a\":1}",
        "NaN"
    };
    private static final String TYPOS = "\"\\{}[],:.-+e01 \t\n\r\u0001\u001fnx\u00e9";

    private static String object(Random random) {
        String space = random.nextBoolean() ? "" : random.nextBoolean() ? " " : "\r\n\t";
        var members = new StringJoiner("," + space, "{" + space, space + "}");
        for (String key : List.of("id", "a", "a_much_longer_key")) {
            if (random.nextInt(6) > 0) {
                members.add('"' + key + "\":" + space + VALUES[random.nextInt(VALUES.length)]);
            }
        }
        return members.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s\n%s\n", "[%s,\n%s]"})
    void agreesWithJackson(String file) {
        var random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            byte[] text = file.formatted(
                            "{\"id\":1}", object(random) + (file.startsWith("[") ? "," : "\n") + object(random))
                    .getBytes(UTF_8);
            if (random.nextInt(3) > 0) {
                text[random.nextInt(10, text.length)] = (byte) TYPOS.charAt(random.nextInt(TYPOS.length()));
            }
            int batchBytes = random.nextInt(1, 200);

            // A path into an object sends every record to Jackson.
            assertThat(outcome(text, batchBytes, "id"))
                    .as(new String(text, UTF_8))
                    .isEqualTo(outcome(text, batchBytes, "unused.path"));
        }
    }

    private static String outcome(byte[] text, int batchBytes, String column) {
        try {
            return new Reading("t.json", text)
                            .columns(column)
                            .format("extraFields: Ignore, fields: [{name: id}, {name: a}, {name: a_much_longer_key}]")
                            .inBatchesOf(1000, batchBytes)
                            .entries()
                            .stream()
                            .map(entry -> entry + " " + entry.original())
                            .collect(joining("\n"));
        } catch (LoadException fault) {
            return fault.reason().name();
        }
    }
}
