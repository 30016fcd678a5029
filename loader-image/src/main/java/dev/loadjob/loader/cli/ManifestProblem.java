package dev.loadjob.loader.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.loadjob.loader.record.Names;
import java.util.Arrays;
import java.util.List;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** The parser's complaints in a manifest's own terms. None quotes the file, which may hold a Secret. */
final class ManifestProblem {
    private ManifestProblem() {}

    static String inSyntax(JacksonException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
                return "line %d is not YAML: %s".formatted(yaml.getProblemMark().getLine() + 1, yaml.getProblem());
            }
        }
        String line = failure.getLocation() == null
                ? ""
                : "line " + failure.getLocation().getLineNr() + ": ";
        return line + failure.getOriginalMessage();
    }

    static String inSpec(JacksonException failure) {
        if (!(failure instanceof JsonMappingException mapping)) {
            return failure.getOriginalMessage();
        }
        String path = mapping.getPath().stream()
                .map(step -> step.getFieldName() != null ? "." + step.getFieldName() : "[" + step.getIndex() + "]")
                .collect(joining("", "spec", ""));
        if (mapping instanceof UnrecognizedPropertyException unknown) {
            return path + " is not a field; " + alternatives(unknown);
        }
        if (mapping instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return path + " must be " + describe(mismatch.getTargetType());
        }
        return path + " is out of range";
    }

    private static String alternatives(UnrecognizedPropertyException unknown) {
        List<String> fields = unknown.getKnownPropertyIds().stream()
                .map(String::valueOf)
                .sorted()
                .toList();
        String given = Names.loose(unknown.getPropertyName());
        return fields.stream()
                .filter(field -> Names.loose(field).startsWith(given) || given.startsWith(Names.loose(field)))
                .findFirst()
                .map(field -> "the nearest is " + field)
                .orElseGet(() -> "those here are " + String.join(", ", fields));
    }

    private static String describe(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants()).map(String::valueOf).collect(joining(", ", "one of ", ""));
        }
        if (type == String.class) {
            return "text (put a number, or a word like yes, in quotes)";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a whole number";
        }
        return List.class.isAssignableFrom(type) ? "a list, such as [a, b]" : "a mapping, such as {name: value}";
    }
}
