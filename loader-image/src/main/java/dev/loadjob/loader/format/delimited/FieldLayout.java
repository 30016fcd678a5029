package dev.loadjob.loader.format.delimited;

import dev.loadjob.loader.format.text.FormatLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** How many fields a record has, and the cell that each goes to. A field with no name has no cell. */
final class FieldLayout {
    static final int NO_CELL = -1;

    /** For looking at rows before the file's layout is known. */
    static final FieldLayout ANY = new FieldLayout(identity(FormatLimits.FIELDS), Widths.ANY, true, List.of());

    /** How many fields a record may have. */
    enum Widths {
        EXACT,
        /** Those that it lacks at its end are NULL. */
        PADDED,
        /** Padded, and any beyond the header's are fields with no name. */
        RAGGED,
        ANY
    }

    private final int[] cells;
    private final Widths widths;
    private final boolean exact;
    private final boolean ignoresUnnamed;
    private final List<String> header;

    private FieldLayout(int[] cells, Widths widths, boolean ignoresUnnamed, List<String> header) {
        this.cells = cells;
        this.widths = widths;
        this.exact = widths != Widths.ANY;
        this.ignoresUnnamed = ignoresUnnamed;
        this.header = header;
    }

    /** @param header the values of the header line, if there is one */
    static FieldLayout of(List<String> names, int width, Widths widths, boolean ignoresUnnamed, List<String> header) {
        int[] cells = new int[width];
        int named = 0;
        var headerOfCells = new ArrayList<String>();
        for (int field = 0; field < width; field++) {
            cells[field] = field < names.size() && !names.get(field).isEmpty() ? named++ : NO_CELL;
            if (cells[field] != NO_CELL && field < header.size()) {
                headerOfCells.add(header.get(field));
            }
        }
        return new FieldLayout(cells, widths, ignoresUnnamed, headerOfCells);
    }

    /** What the header line has in each cell. */
    List<String> header() {
        return header;
    }

    /** Whether a record of that many fields, which doesn't fit, is made to. */
    boolean adjusts(int fields) {
        return widths == Widths.RAGGED || (widths == Widths.PADDED && fields < cells.length);
    }

    int width() {
        return cells.length;
    }

    boolean namesEveryField() {
        return exact && cells.length > 0 && cells[cells.length - 1] == cells.length - 1;
    }

    boolean fits(int fields) {
        return fields == cells.length || !exact;
    }

    int cell(int field) {
        return field < cells.length ? cells[field] : NO_CELL;
    }

    boolean ignoresUnnamed() {
        return ignoresUnnamed;
    }

    private static int[] identity(int width) {
        return IntStream.range(0, width).toArray();
    }
}
