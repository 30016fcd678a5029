package dev.loadjob.loader.infer;

import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordBatch;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the files so far say about one field: the type that they declare, or the kinds that every value fits. */
final class FieldProfile {
    private final String name;
    private final String looseName;
    private final List<String> nullIf;
    private final Set<ValueKind> kinds = EnumSet.allOf(ValueKind.class);
    private final Set<Optional<String>> declaredTypes = new HashSet<>();
    private boolean hasValues;
    private int files;

    FieldProfile(String name, List<String> nullIf) {
        this.name = name;
        this.looseName = Names.loose(name);
        this.nullIf = nullIf;
    }

    String name() {
        return name;
    }

    String looseName() {
        return looseName;
    }

    /** How many files have the field. */
    int files() {
        return files;
    }

    /** The type that every file gives it, if they agree. */
    Optional<String> declaredType() {
        return declaredTypes.size() == 1 ? declaredTypes.iterator().next() : Optional.empty();
    }

    /** Narrowest first. None fits a field that is text, that never has a value, or whose type is declared. */
    Set<ValueKind> kinds() {
        return hasValues && declaredType().isEmpty() ? kinds : Set.of();
    }

    void beginFile(@Nullable String declaredType) {
        files++;
        declaredTypes.add(Optional.ofNullable(declaredType));
    }

    void observe(RecordBatch batch, int cell) {
        String value = kinds.isEmpty() ? null : batch.text(cell);
        if (value != null && !value.isEmpty() && !nullIf.contains(value)) {
            // The kinds that one whole number has left fit every other.
            if (!(hasValues && kinds.contains(ValueKind.BIGINT) && ValueKind.BIGINT.fits(value))) {
                kinds.removeIf(kind -> !kind.fits(value));
            }
            hasValues = true;
        }
    }
}
