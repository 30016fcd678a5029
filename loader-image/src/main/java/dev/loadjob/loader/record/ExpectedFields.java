package dev.loadjob.loader.record;

import java.util.List;

/**
 * What the table and the job say about a file before it is read.
 *
 * @param known every name that a field may usefully have; they give away the header line and the delimiter. Empty
 *     when there is no table to ask.
 * @param positional the names of the fields of a file that has no header and no {@code format.fields}
 * @param arrays those of the known names that go to an array column, where a list is spelled as PostgreSQL spells
 *     it; elsewhere it is JSON
 * @param intervals those that go to an interval column
 */
public record ExpectedFields(
        List<String> known, List<String> positional, List<String> arrays, List<String> intervals) {}
