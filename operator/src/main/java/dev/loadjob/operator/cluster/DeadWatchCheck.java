package dev.loadjob.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells a dead watch from a quiet one, which the SDK does not: it is dead when it stands still although a live list has
 * something newer. Each look reads one page of that list.
 */
final class DeadWatchCheck {
    private static final Duration TOLERATED = Duration.ofMinutes(1);

    private final Function<@Nullable String, KubernetesResourceList<?>> pages;
    private final AtomicLong newestHeard = new AtomicLong();
    private long heardByLastLook;
    private @Nullable Instant behindSince;
    private @Nullable String nextPage;

    /** @param pages gives the page for a continue token, and the first for null */
    DeadWatchCheck(Function<@Nullable String, KubernetesResourceList<?>> pages) {
        this.pages = pages;
    }

    void heard(HasMetadata resource) {
        newestHeard.accumulateAndGet(version(resource), Math::max);
    }

    /** Call it at intervals, from one thread. */
    boolean keepsUp(Instant now) {
        long heard = newestHeard.get();
        if (heard != heardByLastLook) {
            heardByLastLook = heard;
            behindSince = null;
        } else if (behindSince == null && nextPageIsNewerThan(heard)) {
            behindSince = now;
        }
        return behindSince == null || now.isBefore(behindSince.plus(TOLERATED));
    }

    private boolean nextPageIsNewerThan(long heard) {
        try {
            KubernetesResourceList<?> page = pages.apply(nextPage);
            String token = page.getMetadata().getContinue();
            nextPage = token == null || token.isEmpty() ? null : token;
            return page.getItems().stream().anyMatch(item -> version(item) > heard);
        } catch (KubernetesClientException expiredOrUnreachable) {
            nextPage = null;
            return false;
        }
    }

    private static long version(HasMetadata resource) {
        return Long.parseLong(resource.getMetadata().getResourceVersion());
    }
}
