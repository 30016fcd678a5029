package dev.loadjob.loader.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.protocol.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/** Stands for the settings that decide which rows a file's records make. Journals store it. */
public final class Fingerprint {
    private Fingerprint() {}

    /** Taken over JSON that leaves out what is not set, so that a release with more settings gives the same. */
    public static String of(LoadJobSpec spec) {
        List<Map<String, Object>> exits = spec.exitsOrDefault().stream()
                .map(exit -> Map.<String, Object>of(exit.name(), new TreeMap<>(exit.configOrDefault())))
                .toList();
        String settings = Json.write(List.of(
                spec.modeOrDefault(),
                spec.keyColumnsOrDefault(),
                spec.formatOrDefault(),
                spec.columnsOrDefault(),
                Objects.toString(spec.where(), ""),
                spec.recordsOrDefault(),
                exits));
        return UUID.nameUUIDFromBytes(settings.getBytes(UTF_8)).toString();
    }
}
