package dev.loadjob.operator.job;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import dev.loadjob.api.LoadJob;
import dev.loadjob.operator.lifecycle.JobEvent;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kubernetes events. An event's name comes from its key, so that not even a new leader records it twice. */
public final class EventLog implements KubernetesEvents {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
    private static final int REMEMBERED = 10_000;

    private final KubernetesClient client;
    private final Clock clock;
    private final Set<String> recorded = ConcurrentHashMap.newKeySet();

    public EventLog(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    @Override
    public void record(LoadJob job, JobEvent what) {
        ObjectMeta meta = job.getMetadata();
        String digest = Digest.of(meta.getUid() + what.key());
        if (recorded.size() > REMEMBERED) {
            recorded.clear();
        }
        if (!recorded.add(digest)) {
            return;
        }
        String name = meta.getNamespace() + "/" + meta.getName();
        LOG.info("{} {}: {}", name, what.reason(), what.message().replaceAll("\\R", " "));
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withNamespace(meta.getNamespace())
                .withName(PodMetadata.cut(meta.getName(), 200) + "." + digest)
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(job.getApiVersion())
                .withKind(job.getKind())
                .withNamespace(meta.getNamespace())
                .withName(meta.getName())
                .withUid(meta.getUid())
                .endInvolvedObject()
                .withNewSource(PodMetadata.OPERATOR, null)
                .withType(what.warning() ? "Warning" : "Normal")
                .withReason(what.reason())
                .withMessage(what.message())
                .withCount(1)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .build();
        try {
            client.resource(event).create();
        } catch (KubernetesClientException e) {
            if (e.getCode() != HTTP_CONFLICT && !namespaceIsGoing(e)) {
                LOG.warn("{} could not record the event {}: {}", name, what.reason(), e.getMessage());
            }
        }
    }

    private static boolean namespaceIsGoing(KubernetesClientException refusal) {
        return Stream.ofNullable(refusal.getStatus())
                .flatMap(status -> Stream.ofNullable(status.getDetails()))
                .flatMap(details -> details.getCauses().stream())
                .anyMatch(cause -> "NamespaceTerminating".equals(cause.getReason()));
    }

    /** The kubelet names what holds a pod up FailedMount, FailedCreatePodSandBox and so on; other warnings do not. */
    @Override
    public Optional<String> warning(PodFacts pod) {
        return client
                .v1()
                .events()
                .inNamespace(pod.grant().namespace())
                .withFields(Map.of("involvedObject.uid", pod.uid(), "type", "Warning"))
                .list()
                .getItems()
                .stream()
                .filter(event -> String.valueOf(event.getReason()).startsWith("Failed"))
                .max(Comparator.comparing(Event::getLastTimestamp, Comparator.nullsFirst(Comparator.naturalOrder())))
                .map(Event::getMessage);
    }
}
