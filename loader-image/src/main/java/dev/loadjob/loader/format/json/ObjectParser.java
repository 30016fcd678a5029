package dev.loadjob.loader.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.format.text.ArrayLiteral;
import dev.loadjob.loader.format.text.FormatLimits;
import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record of one JSON object. Jackson judges the syntax, and most cells just point at the value's own bytes, so
 * that a number keeps every digit and a nested value its text.
 */
final class ObjectParser {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(FormatLimits.DEPTH)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();
    private static final int END_OF_OBJECT = -2;
    private static final long QUOTES = Words.pattern('"');
    private static final long BACKSLASHES = Words.pattern('\\');

    private final Keys keys;
    private final KeyPaths paths;
    private final @Nullable PlainObjects plain;
    private final boolean byPosition;
    private final boolean decimalComma;
    private final List<Rewritten> rewritten = new ArrayList<>();

    /** For each field, the number of the last object that had it. */
    private final long[] lastSeenIn;

    private long objects;
    private int origin;
    private @Nullable String problem;

    private record Rewritten(int cell, String text) {}

    ObjectParser(Keys keys, KeyPaths paths, FormatSpec spec) {
        this.paths = paths;
        this.byPosition = !spec.fieldsOrDefault().isEmpty();
        this.keys = keys;
        this.decimalComma = spec.decimalSeparatorOrDefault().equals(",");
        this.lastSeenIn = new long[keys.count()];
        this.plain = paths.isEmpty() && !decimalComma && keys.count() > 0 ? new PlainObjects(keys) : null;
    }

    /** Jackson's complaint, without its advice to programmers. */
    static String describe(JsonProcessingException e) {
        if (e instanceof JsonEOFException || e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
            return "it ends too early";
        }
        return e.getOriginalMessage().replaceFirst("(?s) \\((for |not recognized).*|: enable `.*", "");
    }

    /** Reads a record if it is {@linkplain PlainObjects plain}, and returns where it ends or -1. */
    int parsePlain(RecordBatch batch, int record, int from, int to) {
        return plain == null ? PlainObjects.NOT_PLAIN : plain.read(batch, record, from, to);
    }

    /** How many lines the plain object that was read last goes past. */
    int plainLineBreaks() {
        return plain == null ? 0 : plain.lineBreaks();
    }

    /**
     * Reads one value into a record, which it rejects unless that is a usable object.
     *
     * @return where the value ends
     * @throws JsonProcessingException if the bytes don't start with a whole JSON value
     */
    int parse(RecordBatch batch, int record, int from, int to) throws IOException {
        int rewrittenBefore = rewritten.size();
        origin = from;
        problem = null;
        try (JsonParser parser = FACTORY.createParser(batch.bytes(), from, to - from)) {
            JsonToken first = parser.nextToken();
            objects++;
            if (first == JsonToken.START_OBJECT && paths.isEmpty()) {
                readObject(parser, batch, record);
            } else if (first == JsonToken.START_OBJECT) {
                readPaths(parser, batch, record, "", false);
                markAbsent(batch, batch.cell(record, 0));
            } else if (first == JsonToken.START_ARRAY && byPosition) {
                readArray(parser, batch, record);
            } else {
                parser.skipChildren().finishToken();
                problem = "is not a JSON object; write each record as {\"column\": value, ...}";
            }
            if (problem != null) {
                batch.reject(record, RecordError.format(problem));
            }
            return afterToken(parser);
        } catch (StreamConstraintsException e) {
            throw FormatLimits.tooDeep("The record at line " + batch.line(record));
        } catch (JsonProcessingException e) {
            rewritten.subList(rewrittenBefore, rewritten.size()).clear();
            throw e;
        }
    }

    void finish(RecordBatch batch) {
        if (plain != null) {
            plain.finish(batch);
        }
        for (Rewritten value : rewritten) {
            byte[] text = value.text().getBytes(UTF_8);
            int start = batch.append(text, 0, text.length);
            batch.setCell(value.cell(), start, batch.length(), false);
        }
        rewritten.clear();
    }

    private void readObject(JsonParser parser, RecordBatch batch, int record) throws IOException {
        int firstCell = batch.cell(record, 0);
        int previous = -1;
        while (true) {
            int field = nextField(parser, previous + 1, batch.line(record));
            if (field == END_OF_OBJECT) {
                markAbsent(batch, firstCell);
                return;
            }
            JsonToken token = parser.nextToken();
            if (field == Keys.IGNORED) {
                parser.skipChildren();
                continue;
            }
            previous = field;
            readField(parser, token, batch, firstCell, field);
        }
    }

    private void readField(JsonParser parser, JsonToken token, RecordBatch batch, int firstCell, int field)
            throws IOException {
        begin(field);
        batch.setNull(firstCell + field);
        if (token == JsonToken.START_ARRAY && keys.goesToArray(field)) {
            rewrite(firstCell + field, ArrayLiteral.of(elements(parser, batch.bytes())));
        } else if (token != JsonToken.VALUE_NULL) {
            readValue(parser, token, batch, firstCell + field);
        }
    }

    private void begin(int field) {
        if (lastSeenIn[field] == objects) {
            problem = "has the key \"" + keys.name(field) + "\" twice; remove one";
        }
        lastSeenIn[field] = objects;
    }

    /** @param kept whether an object around this one is a field */
    private void readPaths(JsonParser parser, RecordBatch batch, int record, String prefix, boolean kept)
            throws IOException {
        int firstCell = batch.cell(record, 0);
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String path = prefix + parser.currentName();
            JsonToken token = parser.nextToken();
            KeyPaths.Use use = paths.useOf(path);
            boolean replaced = use.opened() && (token == JsonToken.START_OBJECT || token == JsonToken.VALUE_NULL);
            int field = use.named() || !(kept || replaced) ? keys.field(path, batch.line(record)) : Keys.IGNORED;
            if (use.opened() && token == JsonToken.START_OBJECT) {
                int start = tokenStart(parser);
                readPaths(parser, batch, record, path + ".", kept || use.named());
                if (field != Keys.IGNORED) {
                    begin(field);
                    batch.setCell(firstCell + field, start, afterToken(parser), true);
                }
            } else if (field == Keys.IGNORED) {
                parser.skipChildren();
            } else {
                readField(parser, token, batch, firstCell, field);
            }
            if (use.opened() && token == JsonToken.VALUE_NULL) {
                setNullBelow(path + ".", batch, firstCell);
            }
        }
    }

    private void setNullBelow(String prefix, RecordBatch batch, int firstCell) {
        for (int field = 0; field < lastSeenIn.length; field++) {
            if (keys.name(field).getValue().startsWith(prefix)) {
                begin(field);
                batch.setNull(firstCell + field);
            }
        }
    }

    /** Its values are the fields, in order. */
    private void readArray(JsonParser parser, RecordBatch batch, int record) throws IOException {
        int count = 0;
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (count < lastSeenIn.length) {
                readField(parser, token, batch, batch.cell(record, 0), count);
            } else {
                parser.skipChildren();
            }
            count++;
        }
        if (count != lastSeenIn.length) {
            problem = "has " + count + " values instead of " + lastSeenIn.length + "; correct it, or format.fields";
        }
    }

    /** Whether a record may be an array. */
    boolean readsArrays() {
        return byPosition;
    }

    private void markAbsent(RecordBatch batch, int firstCell) {
        for (int field = 0; field < lastSeenIn.length; field++) {
            if (lastSeenIn[field] != objects) {
                batch.setAbsent(firstCell + field);
            }
        }
    }

    /** Keys mostly come in the same order, and Jackson checks for an expected one faster than it looks one up. */
    private int nextField(JsonParser parser, int likely, long line) throws IOException {
        if (likely >= lastSeenIn.length) {
            parser.nextToken();
        } else if (parser.nextFieldName(keys.name(likely))) {
            return likely;
        }
        return parser.hasToken(JsonToken.END_OBJECT) ? END_OF_OBJECT : keys.field(parser.currentName(), line);
    }

    private void readValue(JsonParser parser, JsonToken token, RecordBatch batch, int cell) throws IOException {
        int start = tokenStart(parser);
        if (token == JsonToken.VALUE_STRING) {
            int end = Lines.find(batch.bytes(), start + 1, QUOTES, BACKSLASHES);
            if (batch.bytes()[end] == '"') {
                setString(batch, cell, start + 1, end);
            } else {
                rewrite(cell, parser.getText());
            }
        } else if (token.isStructStart()) {
            batch.setCell(cell, start, afterToken(parser.skipChildren()), true);
        } else {
            batch.setCell(cell, start, start + parser.getTextLength(), false);
            if (decimalComma && token == JsonToken.VALUE_NUMBER_FLOAT) {
                problem = "has a JSON number with a fraction, which no decimal comma applies to;"
                        + " remove format.decimalSeparator";
            }
        }
    }

    /** Unquoted, so that nullIf applies to it. But JSON has its own null, so an empty string stays one. */
    static void setString(RecordBatch batch, int cell, int start, int end) {
        batch.setCell(cell, start, end, end == start);
    }

    private List<@Nullable Object> elements(JsonParser parser, byte[] bytes) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (token == JsonToken.START_ARRAY) {
                elements.add(elements(parser, bytes));
            } else if (token == JsonToken.START_OBJECT) {
                int start = tokenStart(parser);
                elements.add(new String(bytes, start, afterToken(parser.skipChildren()) - start, UTF_8));
            } else {
                elements.add(token == JsonToken.VALUE_NULL ? null : parser.getText());
            }
        }
        return elements;
    }

    private void rewrite(int cell, String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
                problem = "has a \\u escape that is half of a surrogate pair; write the whole character";
            }
        }
        rewritten.add(new Rewritten(cell, text));
    }

    private int tokenStart(JsonParser parser) {
        return origin + (int) parser.currentTokenLocation().getByteOffset();
    }

    private int afterToken(JsonParser parser) {
        return origin + (int) parser.currentLocation().getByteOffset();
    }
}
