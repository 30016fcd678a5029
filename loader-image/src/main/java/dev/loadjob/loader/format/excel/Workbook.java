package dev.loadjob.loader.format.excel;

import static dev.loadjob.loader.format.excel.Parts.attribute;
import static dev.loadjob.loader.format.excel.Parts.nextIn;
import static java.util.stream.Collectors.joining;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** What a workbook says about its sheets. */
final class Workbook {
    private static final int MOST_PARTS = 100_000;
    private static final int MOST_SHOWN = 30;

    /** @param type the last word of its kind, such as {@code worksheet} */
    private record Relationship(String type, String part) {}

    private final Parts parts;
    private final Map<String, Relationship> relations;

    /** Each sheet's part, by its name. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private DayNumbers days = DayNumbers.EXCEL_1900;

    Workbook(Parts parts) throws IOException, XMLStreamException {
        this.parts = parts;
        String main =
                partOf(relationsOf(""), "officeDocument").orElseThrow(() -> new IOException("it has no workbook"));
        this.relations = relationsOf(main);
        XMLStreamReader xml = parts.open(main);
        for (String name = nextIn(xml, "sheets"); !name.isEmpty(); name = nextIn(xml, "sheets")) {
            Relationship sheet = name.equals("sheet") ? relations.get(attribute(xml, "id")) : null;
            if (sheet != null && sheet.type().equals("worksheet") && sheets.size() < MOST_PARTS) {
                sheets.put(attribute(xml, "name"), sheet.part());
            } else if (name.equals("fileVersion") && attribute(xml, "appName").equals("Calc")) {
                days = DayNumbers.LIBREOFFICE_1900;
            } else if (name.equals("workbookPr") && attribute(xml, "date1904").matches("1|true")) {
                days = DayNumbers.FROM_1904;
            }
        }
    }

    DayNumbers days() {
        return days;
    }

    /** The part of that kind, such as {@code styles}. */
    Optional<String> part(String type) {
        return partOf(relations, type);
    }

    /** The part of the sheet with that name, or else of the only one with data. */
    String sheet(@Nullable String wanted) throws IOException, XMLStreamException {
        if (wanted != null) {
            return sheets.entrySet().stream()
                    .filter(sheet -> sheet.getKey().equalsIgnoreCase(wanted))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseThrow(() -> choose("no sheet called \"" + wanted + "\"", sheets.keySet()));
        }
        var filled = new LinkedHashMap<String, String>();
        for (Map.Entry<String, String> sheet : sheets.entrySet()) {
            if (sheets.size() == 1 || hasData(sheet.getValue())) {
                filled.put(sheet.getKey(), sheet.getValue());
            }
        }
        if (filled.size() > 1) {
            throw choose("several sheets with data", filled.keySet());
        }
        return (filled.isEmpty() ? sheets : filled)
                .values().stream().findFirst().orElseThrow(() -> new IOException("it has no sheet"));
    }

    private boolean hasData(String part) throws IOException, XMLStreamException {
        XMLStreamReader xml = parts.glance(part);
        String name;
        do {
            name = nextIn(xml, "sheetData");
        } while (!List.of("", "v", "is", "f").contains(name));
        return !name.isEmpty();
    }

    private static LoadException choose(String problem, Set<String> names) {
        return new LoadException(
                LoadReason.InvalidFormat,
                "The workbook has %s. Set format.sheet to one of %s."
                        .formatted(problem, names.stream().limit(MOST_SHOWN).collect(joining("\", \"", "\"", "\""))));
    }

    private Map<String, Relationship> relationsOf(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        XMLStreamReader xml = parts.open(folder + "_rels/" + part.substring(folder.length()) + ".rels");
        var found = new HashMap<String, Relationship>();
        while (found.size() < MOST_PARTS && Parts.find(xml, "Relationship", "Relationships")) {
            String type = attribute(xml, "Type");
            String target = attribute(xml, "Target");
            found.put(
                    attribute(xml, "Id"),
                    new Relationship(
                            type.substring(type.lastIndexOf('/') + 1),
                            target.startsWith("/") ? target.substring(1) : folder + target));
        }
        return found;
    }

    private static Optional<String> partOf(Map<String, Relationship> relations, String type) {
        return relations.values().stream()
                .filter(relation -> relation.type().equals(type))
                .map(Relationship::part)
                .findFirst();
    }
}
