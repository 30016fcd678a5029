package dev.loadjob.operator.cluster;

import static io.javaoperatorsdk.operator.api.reconciler.Constants.WATCH_ALL_NAMESPACES;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import dev.loadjob.protocol.Json;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@link ApiServer} over Fabric8. A namespace that is not watched looks empty, as the operator has no rights there. */
final class KubernetesApi implements ApiServer {
    private static final Logger LOG = LoggerFactory.getLogger(KubernetesApi.class);
    private static final int HTTP_UNPROCESSABLE = 422;

    private final KubernetesClient client;
    private final InformerCaches caches;

    KubernetesApi(KubernetesClient client, InformerCaches caches) {
        this.client = client;
        this.caches = caches;
    }

    static @Nullable String selector(Class<?> type) {
        return type == Pod.class ? PodMetadata.MANAGED_BY + "=" + PodMetadata.OPERATOR : null;
    }

    /** A ConfigMap comes whole, and may hold 1 MiB. */
    static long pageSize(Class<?> type) {
        return type == ConfigMap.class ? 10 : 100;
    }

    /** What a watch of this namespace would show. */
    private <T extends HasMetadata> FilterWatchListDeletable<T, KubernetesResourceList<T>, ?> all(
            Class<T> type, String namespace) {
        var anywhere = client.resources(type);
        return (namespace.equals(WATCH_ALL_NAMESPACES) ? anywhere.inAnyNamespace() : anywhere.inNamespace(namespace))
                .withLabelSelector(selector(type));
    }

    KubernetesResourceList<?> page(Class<? extends HasMetadata> type, String namespace, @Nullable String token) {
        var options = new ListOptionsBuilder().withLimit(pageSize(type)).withContinue(token);
        return all(type, namespace).list(options.build());
    }

    boolean isForbidden(String namespace) {
        try {
            all(LoadJob.class, namespace)
                    .list(new ListOptionsBuilder().withLimit(1L).build());
            return false;
        } catch (KubernetesClientException e) {
            if (e.getCode() != HTTP_FORBIDDEN || caches.watchesAll()) {
                throw e;
            }
            String remedy = "Take it out of watchNamespaces, or restore it and its Role and restart the operator.";
            LOG.warn("Not watching the namespace {}, where LoadJobs may not be listed. {}", namespace, remedy);
            return true;
        }
    }

    @Override
    public Optional<LoadJob> job(String namespace, String name) {
        return read(LoadJob.class, namespace, name);
    }

    @Override
    public Optional<SessionBudget> budget(String name) {
        return Optional.ofNullable(
                client.resources(SessionBudget.class).withName(name).get());
    }

    @Override
    public Optional<PodFacts> pod(String namespace, String name) {
        return read(Pod.class, namespace, name).flatMap(PodFacts::of);
    }

    private <T extends HasMetadata> Optional<T> read(Class<T> type, String namespace, String name) {
        var resource = client.resources(type).inNamespace(namespace).withName(name);
        return caches.watches(namespace) ? Optional.ofNullable(resource.get()) : Optional.empty();
    }

    @Override
    public List<PodFacts> pods() {
        return caches.watched.stream()
                .flatMap(namespace -> facts(all(Pod.class, namespace).list()))
                .toList();
    }

    @Override
    public List<PodFacts> pods(Holder grant) {
        var ofJob = client.pods().inNamespace(grant.namespace()).withLabel(PodMetadata.JOB_UID, grant.uid());
        return facts(ofJob.list()).filter(pod -> pod.grant().isFor(grant)).toList();
    }

    private static Stream<PodFacts> facts(KubernetesResourceList<Pod> pods) {
        return pods.getItems().stream().flatMap(pod -> PodFacts.of(pod).stream());
    }

    @Override
    public boolean namespaceExists(String name) {
        return client.namespaces().withName(name).get() != null;
    }

    @Override
    public boolean writeStatus(LoadJob job, LoadJobStatus status) {
        return swapStatus(job, new LoadJob(), status, LoadJob.class);
    }

    @Override
    public boolean writeLedger(SessionBudget budget, SessionBudgetStatus ledger) {
        return swapStatus(budget, new SessionBudget(), ledger, SessionBudget.class);
    }

    @Override
    public void setFinalizer(LoadJob job, boolean present) {
        var others = job.getFinalizers().stream().filter(name -> !name.equals(LoadJob.FINALIZER));
        var finalizers = (present ? Stream.concat(others, Stream.of(LoadJob.FINALIZER)) : others).toList();
        var metadata = Map.of("resourceVersion", job.getMetadata().getResourceVersion(), "finalizers", finalizers);
        String patch = Json.write(Map.of("metadata", metadata));
        unlessConflict(() -> client.resource(job).patch(PatchContext.of(PatchType.JSON_MERGE), patch));
    }

    /** The status endpoint needs no spec. Through the SDK, its cache shows the result at once, and no pass comes of it. */
    private <S, T extends CustomResource<?, S>> boolean swapStatus(T read, T update, S status, Class<T> type) {
        update.setMetadata(read.getMetadata());
        update.setStatus(status);
        var source = caches.source(type).orElseThrow();
        return unlessConflict(() -> source.eventFilteringUpdateAndCacheResource(
                update, body -> client.resource(body).updateStatus()));
    }

    @Override
    public Optional<PodFacts> create(Pod pod) throws PodRefusedException {
        try {
            return PodFacts.of(client.resource(pod).create());
        } catch (KubernetesClientException e) {
            if (e.getStatus() == null) {
                throw e;
            }
            // A webhook that is down gives a 500. Should the pod exist after all, it stays gated and is deleted.
            String cause = requireNonNullElse(e.getStatus().getMessage(), "HTTP " + e.getCode());
            return switch (e.getCode()) {
                case HTTP_CONFLICT ->
                    pod(pod.getMetadata().getNamespace(), pod.getMetadata().getName());
                case HTTP_BAD_REQUEST, HTTP_UNPROCESSABLE -> throw new PodRefusedException(cause, true);
                default -> throw new PodRefusedException(cause, false);
            };
        }
    }

    @Override
    public void openGate(PodFacts pod) {
        patchSpec(pod, Map.of("schedulingGates", List.of(Map.of("name", PodMetadata.GATE, "$patch", "delete"))));
    }

    @Override
    public void stopSidecars(PodFacts pod) {
        patchSpec(pod, Map.of("activeDeadlineSeconds", 1));
    }

    /** A UID cannot change, so naming it makes the patch fail on any other pod of this name. */
    private void patchSpec(PodFacts pod, Map<String, ?> spec) {
        patch(pod, Map.of("metadata", Map.of("uid", pod.uid()), "spec", spec));
    }

    @Override
    public void tell(PodFacts pod, Holder grant) {
        patch(pod, PodMetadata.telling(pod, grant));
    }

    /** Not filtered as a status is: a deletion among the events that the SDK holds back would come out as a change. */
    private void patch(PodFacts pod, Map<String, ?> patch) {
        // Given only a name, Fabric8 would read the pod first.
        var name = new PodBuilder().withNewMetadata().withName(pod.name()).endMetadata();
        var target = client.pods().inNamespace(pod.grant().namespace()).resource(name.build());
        unlessConflict(() -> {
            Pod patched = target.patch(PatchContext.of(PatchType.STRATEGIC_MERGE), Json.write(patch));
            caches.source(Pod.class)
                    .orElseThrow()
                    .handleRecentResourceCreate(ResourceID.fromResource(patched), patched);
        });
    }

    @Override
    public void delete(PodFacts pod) {
        // Fabric8's own delete takes no UID precondition.
        String path = "/api/v1/namespaces/" + pod.grant().namespace() + "/pods/" + pod.name();
        var options = new DeleteOptionsBuilder().withNewPreconditions(null, pod.uid());
        unlessConflict(() -> client.raw(path, "DELETE", options.build()));
    }

    /** Someone else has changed or deleted the object; its watch event brings the next pass. */
    private static boolean unlessConflict(Runnable call) {
        try {
            call.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }
}
