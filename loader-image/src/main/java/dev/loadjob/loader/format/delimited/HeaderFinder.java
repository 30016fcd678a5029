package dev.loadjob.loader.format.delimited;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.text.FormatLimits;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which row of which sample is the header: the one that has the most of the names we expect. */
final class HeaderFinder {
    private final Set<String> known = new HashSet<>();
    private final boolean allowsTitles;

    /** @param allowsTitles false when only the first row may be the header */
    HeaderFinder(List<String> knownNames, boolean allowsTitles) {
        for (String name : knownNames) {
            known.add(Names.loose(name));
        }
        this.allowsTitles = allowsTitles;
    }

    /** A row that may be the header. */
    record Candidate(Sample sample, int index, int matches) {
        SampleRow row() {
            return sample.rows().get(index);
        }

        private boolean beats(@Nullable Candidate other) {
            return other == null
                    || matches > other.matches
                    || (matches == other.matches && row().line() == other.row().line() && isWiderThan(other));
        }

        private boolean isWiderThan(Candidate other) {
            return row().filled() > other.row().filled();
        }

        /** Whether most of the rows from here on have this row's shape, and no more rows lie above than below. */
        private boolean setsTheShape() {
            List<SampleRow> below = sample.from(index + 1).rows();
            long alike = below.stream()
                    .filter(other -> other.width() == row().width()
                            || other.canHold(row().trimmedWidth())
                            || (sample.padded() && other.width() < row().width()))
                    .count();
            return row().width() > 1
                    && (index == 0 || (row().filled() > 1 && alike > 0 && 2 * alike >= index))
                    && 2 * alike >= below.size();
        }

        /** Whether this row is names over numbers, and the rows above it are set apart as titles are. */
        private boolean followsTitles() {
            List<SampleRow> above = sample.rows().subList(0, index);
            boolean setApart = above.get(index - 1).nextLine() < row().line()
                    || above.stream().allMatch(title -> title.filled() == 1);
            return setApart
                    && row().values().stream().noneMatch(Sample::isNumeric)
                    && IntStream.range(0, row().width()).anyMatch(sample.from(index + 1)::holdsNumbers);
        }

        /** Whether the row is names rather than values, in a file that need not have a header. */
        boolean isMostlyNames() {
            return 2 * matches > row().filled();
        }

        Header asHeader() {
            SampleRow header = row();
            RecordError recordError = header.recordError();
            if (recordError != null) {
                throw new LoadException(
                        LoadReason.InvalidFormat,
                        "The header at line " + header.line() + " " + recordError.message() + ".");
            }
            if (header.width() > FormatLimits.FIELDS) {
                throw FormatLimits.tooManyFields();
            }
            refuseRecordsAbove();
            return new Header(header.values(), header, header.nextLine(), sample.from(index + 1));
        }

        /** A title is passed over uncounted, so nothing that could be a record may be taken for one. */
        private void refuseRecordsAbove() {
            for (SampleRow above : sample.rows().subList(0, index)) {
                if (above.filled() >= row().filled()) {
                    throw new LoadException(
                            LoadReason.InvalidFormat,
                            "Line " + row().line() + " looks like the header, but line " + above.line()
                                    + " above it could be a record. Set format.skipLines to the number of lines"
                                    + " above the header, or format.header to false if there is none.");
                }
            }
        }
    }

    /** The better of a sample's best row and the best so far. Null while no row has any of the names. */
    @Nullable
    Candidate search(Sample sample, @Nullable Candidate soFar) {
        Candidate best = soFar;
        for (int index = 0; index < searchedRows(sample) && !isBeyondDoubt(best); index++) {
            var candidate =
                    new Candidate(sample, index, sample.rows().get(index).matches(known));
            if (candidate.matches() > 0 && candidate.beats(best)) {
                best = candidate;
            }
        }
        return best;
    }

    boolean isBeyondDoubt(@Nullable Candidate candidate) {
        return candidate != null && candidate.matches() > 1 && 2 * candidate.matches() > known.size();
    }

    /**
     * With no names to go by: the first row of several values whose shape most of the rows below it share. The rows
     * above it would go uncounted, so there must be no doubt that they are titles.
     */
    Candidate byShape(List<Sample> samples) {
        var candidates = new ArrayList<Candidate>();
        for (Sample sample : samples) {
            IntStream.range(0, searchedRows(sample)).forEach(index -> candidates.add(new Candidate(sample, index, 0)));
        }
        Comparator<Candidate> highestThenWidest = Comparator.<Candidate>comparingLong(
                        candidate -> candidate.row().line())
                .thenComparingInt(candidate -> -candidate.row().filled())
                .thenComparingInt(candidate -> -candidate.row().width());
        candidates.sort(highestThenWidest);
        Candidate found =
                candidates.stream().filter(Candidate::setsTheShape).findFirst().orElse(candidates.get(0));
        if (found.index() > 0 && !found.followsTitles()) {
            throw misfit(found.sample().rows().get(0), found.row());
        }
        return found;
    }

    private static LoadException misfit(SampleRow first, SampleRow later) {
        return new LoadException(
                LoadReason.InvalidFormat,
                "Line %d has %d fields, but line %d above it has %d. If the header is line %d, set format.skipLines to %d. If it is line %d, correct it, or name the fields in format.fields and set format.header to true; in a file of one column, set format.delimiter to a character that it lacks."
                        .formatted(
                                later.line(),
                                later.width(),
                                first.line(),
                                first.width(),
                                later.line(),
                                later.line() - 1,
                                first.line()));
    }

    private int searchedRows(Sample sample) {
        return allowsTitles ? sample.rows().size() : Math.min(1, sample.rows().size());
    }
}
