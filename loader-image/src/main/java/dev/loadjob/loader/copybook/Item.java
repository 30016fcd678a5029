package dev.loadjob.loader.copybook;

import dev.loadjob.api.Bounds;
import dev.loadjob.api.FormatSpec.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A field or a group of a copybook. A group passes its usage and its kind of sign on to its members. */
final class Item {
    private static final String USAGE = "DISPLAY|BINARY|PACKED-DECIMAL|COMP(UTATIONAL)?(-.)?";
    private static final String CLAUSE =
            USAGE + "|PIC|PICTURE|USAGE|OCCURS|REDEFINES|VALUES?|SIGN|LEADING|TRAILING|SYNC"
                    + "|SYNCHRONIZED|JUST|JUSTIFIED|BLANK|INDEXED|DEPENDING|POINTER|INDEX|NATIONAL";
    private static final int LONGEST_BINARY = 18;

    final Sentence entry;
    final int level;
    final String name;
    final List<Item> members = new ArrayList<>();

    @Nullable
    Picture picture;

    /** 0 unless it is a table. */
    int occurs;

    boolean redefines;

    private FieldType usage;
    private boolean separateSign;

    Item(Sentence entry, int level, @Nullable Item group, List<String> notes) {
        this.entry = entry;
        this.level = level;
        this.name = !entry.hasMore() || entry.at(CLAUSE) ? "FILLER" : entry.next("a name");
        this.usage = group == null ? FieldType.Zoned : group.usage;
        this.separateSign = group != null && group.separateSign;
        while (entry.hasMore()) {
            readClause(entry.next("a clause"), problem -> notes.add("line " + entry.line() + ": " + problem));
        }
    }

    private void readClause(String word, Consumer<String> notes) {
        switch (word.replace("COMPUTATIONAL", "COMP")) {
            case "PIC", "PICTURE" -> {
                entry.accept("IS");
                picture = Picture.of(entry.next("a picture"), entry);
                if (picture.edited()) {
                    notes.accept(name + " is an edited number, and is loaded as text.");
                }
            }
            case "USAGE", "IS", "SIGN", "CHARACTER", "JUST", "JUSTIFIED", "RIGHT" -> {}
            // An item's own SIGN clause overrides its group's.
            case "LEADING", "TRAILING" -> separateSign = false;
            case "SEPARATE" -> separateSign = true;
            case "DISPLAY" -> usage = FieldType.Zoned;
            case "COMP-3", "PACKED-DECIMAL" -> usage = FieldType.Packed;
            case "COMP", "COMP-4", "BINARY" -> usage = FieldType.Binary;
            case "COMP-5" -> {
                usage = FieldType.Binary;
                notes.accept(name
                        + " is COMP-5, and is read big-endian as a mainframe writes it. A PC writes it the other way.");
            }
            case "OCCURS" -> readOccurs();
            case "REDEFINES" -> {
                redefines = true;
                notes.accept(name + " is left out: its bytes are loaded as " + entry.next("a name")
                        + ", which it REDEFINES.");
            }
            case "BLANK" -> {
                skipToClause();
                notes.accept(name + " is BLANK WHEN ZERO, and a blank is loaded as NULL.");
            }
            case "VALUE", "VALUES", "INDEXED" -> skipToClause();
            default -> throw entry.error(word + " can't be converted: describe these bytes as FILLER or X(n).");
        }
    }

    private void readOccurs() {
        occurs = entry.number("the number of its OCCURS");
        if (entry.at("TO") || occurs == 0) {
            throw entry.error("OCCURS DEPENDING ON can't be converted: the records must have one length.");
        }
        entry.accept("TIMES");
        if (entry.at("ASCENDING|DESCENDING")) {
            skipToClause();
        }
    }

    /** Stops at a level number too, which only a missing period puts there. */
    private void skipToClause() {
        entry.accept("IS|ARE|BY");
        entry.next("a value");
        while (entry.hasMore() && !entry.at(CLAUSE + "|[0-9]{1,2}")) {
            entry.next("a value");
        }
    }

    FieldType type() {
        return picture != null && picture.number() ? usage : FieldType.Text;
    }

    boolean isFiller() {
        return name.equals("FILLER");
    }

    /** The bytes of one occurrence. */
    long size() {
        if ((picture == null) == members.isEmpty()) {
            throw entry.error(name + " needs either a PICTURE or members.");
        }
        if (picture == null) {
            return within(members.stream()
                    .filter(member -> !member.redefines)
                    .mapToLong(Item::totalSize)
                    .sum());
        }
        if (usage != FieldType.Zoned
                && (!picture.number() || (usage == FieldType.Binary && picture.size() > LONGEST_BINARY))) {
            throw entry.error("the PICTURE of " + name + " doesn't fit its USAGE.");
        }
        return within(picture.bytes(type()) + (separateSign && picture.signed() && usage == FieldType.Zoned ? 1 : 0));
    }

    long totalSize() {
        return within(size() * Math.max(1, occurs));
    }

    /** Whether any of its bytes are loaded. */
    boolean hasFields() {
        return !redefines && (picture != null ? !isFiller() : members.stream().anyMatch(Item::hasFields));
    }

    private long within(long bytes) {
        if (bytes > Bounds.RECORD_LENGTH) {
            throw entry.error(name + " is larger than 16 MiB, the most that a record may be.");
        }
        return bytes;
    }
}
