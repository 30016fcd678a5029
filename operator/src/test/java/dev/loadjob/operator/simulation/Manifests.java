package dev.loadjob.operator.simulation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.PodSpecOverrides;
import dev.loadjob.api.Rows;
import dev.loadjob.operator.pod.PodSettings;
import dev.loadjob.operator.pod.Sidecars;
import dev.loadjob.protocol.Json;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import java.util.List;
import java.util.Map;

/** API objects from scraps of YAML. */
public final class Manifests {
    public static final PodSettings SETTINGS = new PodSettings(
            "loader:1",
            "IfNotPresent",
            PodSpecOverrides.NONE,
            new PodSecurityContext(),
            List.of(),
            List.of(),
            new Sidecars(Map.of()),
            List.of(),
            "");

    private static final YAMLMapper YAML = new YAMLMapper();
    private static final String MINIMAL =
            "source: {volume: {claimName: drop, path: t.csv}}, target: {secretName: app, table: t}";

    private Manifests() {}

    /** The minimal spec with these fields, written as the inside of a YAML flow mapping. */
    public static LoadJobSpec spec(String fields) {
        return with(read(MINIMAL, LoadJobSpec.class), fields);
    }

    public static LoadJobSpec with(LoadJobSpec spec, String fields) {
        return YAML.convertValue(Json.tree(spec).setAll(read(fields, ObjectNode.class)), LoadJobSpec.class);
    }

    public static <T> T read(String fields, Class<T> type) {
        try {
            return YAML.readValue("{" + fields + "}", type);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static LoadJob job(String namespace, String name, String uid, LoadJobSpec spec) {
        var job = new LoadJob();
        job.setMetadata(new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName(name)
                .withUid(uid)
                .withGeneration(1L)
                .build());
        job.setSpec(spec);
        return job;
    }

    public static Report report(Outcome outcome, LoadReason reason, int sessions, long rows) {
        return report(outcome, reason, sessions, rows, 0, null);
    }

    static Report report(Outcome outcome, LoadReason reason, int sessions, long rows, long run, List<String> dropped) {
        return Report.of(outcome, "The loader's message.")
                .reason(reason)
                .sessions(sessions)
                .rows(new Rows(rows, rows, 0, 0, 0, 0, 0, 0))
                .run(run)
                .deferredIndexes(dropped)
                .build();
    }
}
