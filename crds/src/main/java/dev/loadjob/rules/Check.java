package dev.loadjob.rules;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A condition on an object of the spec. It knows both its CEL, for the CRDs, and its meaning, for the command, which
 * would start far slower with a CEL library.
 */
public record Check(String cel, Predicate<JsonNode> holds) {
    Check or(Check other) {
        return new Check(cel + " || " + other.cel, holds.or(other.holds));
    }

    Check not() {
        return new Check("!(" + cel + ")", holds.negate());
    }

    Check needs(Check other) {
        return not().or(other);
    }

    Check excludes(Check other) {
        return needs(other.not());
    }

    /** The field may lie within others, as in {@code target.table}. */
    static Check has(String field) {
        int dot = field.lastIndexOf('.');
        String pointer = "/" + field.replace('.', '/');
        return new Check(
                (dot < 0 ? "" : has(field.substring(0, dot)).cel() + " && ") + "has(self." + field + ")",
                self -> !self.at(pointer).isMissingNode() && !self.at(pointer).isNull());
    }

    /** With tables, each entry's mode counts, which the loader checks. */
    static Check onlyIn(String field, String... modes) {
        return has(field).needs(has("tables").or(isOneOf("mode", modes)));
    }

    static Check hasOne(String... fields) {
        return new Check(
                "[" + each(fields, field -> has(field).cel(), ", ") + "].exists_one(given, given)",
                self -> Stream.of(fields).filter(self::hasNonNull).count() == 1);
    }

    static Check isOneOf(String field, String... values) {
        return new Check(
                has(field).cel() + " && self." + field + " in [" + each(values, value -> "'" + value + "'", ", ") + "]",
                self -> List.of(values).contains(self.path(field).asText()));
    }

    static Check allHave(String list, String... fields) {
        return new Check(
                has(list).cel() + " && self." + list + ".all(f, "
                        + each(fields, field -> "has(f." + field + ")", " && ") + ")",
                self -> self.hasNonNull(list)
                        && self.get(list)
                                .valueStream()
                                .allMatch(item -> Stream.of(fields).allMatch(item::hasNonNull)));
    }

    static Check contains(String field, String regex) {
        return new Check(
                "self." + field + ".matches('" + regex + "')",
                self -> Pattern.compile(regex)
                        .matcher(self.path(field).asText())
                        .find());
    }

    static Check above(String field, int bound) {
        return new Check(
                has(field).cel() + " && self." + field + " > " + bound,
                self -> self.path(field).asLong() > bound);
    }

    static Check ordered(String low, String high) {
        return has(low).needs(has(high)
                .needs(new Check(
                        "self." + low + " <= self." + high,
                        self -> self.path(low).asLong() <= self.path(high).asLong())));
    }

    /** What is no duration is left to the field's pattern. */
    static Check atLeast(String field, String least) {
        return has(field).needs(new Check("duration(self." + field + ") >= duration('" + least + "')", self -> {
            String text = self.path(field).asText();
            return !Durations.isValid(text) || Durations.parse(text).compareTo(Durations.parse(least)) >= 0;
        }));
    }

    private static String each(String[] items, Function<String, String> cel, String separator) {
        return Stream.of(items).map(cel).collect(joining(separator));
    }
}
