package dev.loadjob.e2e.harness;

import static dev.loadjob.e2e.harness.Cluster.client;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * One test's world: a namespace that enforces {@code restricted}, a database with its Secret {@code database}, a
 * volume with its claim {@code files}, and a budget of 4 sessions. Namespace, database and budget share a name.
 */
public final class Sandbox implements AutoCloseable {
    private final String name = "test" + UUID.randomUUID().toString().substring(0, 8);
    private final Database database = new Database(name);
    private final Path volume = Cluster.STATE.resolve("volumes").resolve(name);
    private boolean namespaceDeleted;

    /** For a second sandbox. A test's first is a parameter; see {@link ClusterTest}. */
    public Sandbox() {
        apply("""
                apiVersion: v1
                kind: Namespace
                metadata:
                  name: %s
                  labels: {pod-security.kubernetes.io/enforce: restricted}
                """.formatted(name));
        secret("database", database.secretData());
        budget("maxSessions: 4");
        await("the namespace's service account")
                .until(() -> client().serviceAccounts()
                                .inNamespace(name)
                                .withName("default")
                                .get()
                        != null);
    }

    public String name() {
        return name;
    }

    public Database database() {
        return database;
    }

    /** Applies a LoadJob, server-side. It draws on the sandbox's budget unless the spec names one. */
    public Job job(String jobName, String spec) {
        String budget = spec.contains("budgetName:") ? "" : "  budgetName: " + name + "\n";
        apply("apiVersion: loadjob.dev/v1alpha1\nkind: LoadJob\nmetadata: {name: " + jobName + "}\nspec:\n" + budget
                + spec.indent(2));
        return job(jobName);
    }

    /** A job that was applied some other way. */
    public Job job(String jobName) {
        return new Job(name, jobName);
    }

    /** Replaces the spec of the sandbox's budget. */
    public void budget(String spec) {
        apply("apiVersion: loadjob.dev/v1alpha1\nkind: SessionBudget\nmetadata: {name: " + name + "}\nspec:\n"
                + spec.indent(2));
    }

    public Resource<SessionBudget> budget() {
        return client().resources(SessionBudget.class).withName(name);
    }

    public void secret(String secretName, Map<String, String> data) {
        var secret = new SecretBuilder()
                .withNewMetadata()
                .withName(secretName)
                .endMetadata()
                .withStringData(data)
                .build();
        client().secrets().inNamespace(name).resource(secret).serverSideApply();
    }

    public void configMap(String mapName, String key, String content) {
        var map = new ConfigMapBuilder()
                .withNewMetadata()
                .withName(mapName)
                .endMetadata()
                .addToData(key, content)
                .build();
        client().configMaps().inNamespace(name).resource(map).serverSideApply();
    }

    /** Puts a file on the claim {@code files}, whole or not at all. The first file creates the claim. */
    public void file(String path, String content) {
        try {
            if (!Files.exists(volume)) {
                createVolume();
            }
            Path draft = Files.writeString(volume.resolveSibling(name + ".draft"), content);
            Path file = volume.resolve(path);
            Files.createDirectories(file.getParent());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where the claim {@code files} is on the node. */
    public Path volume() {
        return volume;
    }

    /** Applies manifests, server-side, in the namespace. */
    public void apply(String yaml) {
        client().resourceList(yaml).inNamespace(name).forceConflicts().serverSideApply();
    }

    public List<Pod> pods() {
        return client().pods().inNamespace(name).list().getItems();
    }

    public List<Event> events() {
        return client().v1().events().inNamespace(name).list().getItems();
    }

    /** Starts the deletion, and does not wait for it. */
    public void deleteNamespace() {
        client().namespaces().withName(name).delete();
        namespaceDeleted = true;
    }

    /** Leaves the namespace idle. Deleting it would take the cluster a request or two for each kind of resource. */
    @Override
    public void close() {
        if (!namespaceDeleted) {
            client().resources(LoadJob.class).inNamespace(name).delete();
        }
        budget().delete();
        database.drop();
    }

    private void createVolume() throws IOException {
        Files.createDirectories(volume);
        apply("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: %1$s}
                spec:
                  capacity: {storage: 1Gi}
                  accessModes: [ReadOnlyMany]
                  hostPath: {path: "%2$s"}
                  claimRef: {namespace: %1$s, name: files}
                ---
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: files}
                spec:
                  accessModes: [ReadOnlyMany]
                  resources: {requests: {storage: 1Gi}}
                  volumeName: %1$s
                """.formatted(name, volume));
        var claim = client().persistentVolumeClaims().inNamespace(name).withName("files");
        await("the claim to be bound")
                .until(() -> "Bound".equals(claim.require().getStatus().getPhase()));
    }
}
