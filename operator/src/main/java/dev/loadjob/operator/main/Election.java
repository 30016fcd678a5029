package dev.loadjob.operator.main;

import dev.loadjob.operator.pod.PodMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/**
 * Leader election, by Fabric8. The SDK's keeps the lease when it stops, and has a standby watch everything. It only saves
 * work: the budget holds with two leaders as well.
 */
final class Election {
    private Election() {}

    /** Waits until this pod leads. Running the result frees the lease, so that a standby need not wait for it to run out. */
    static Runnable win(KubernetesClient client, Duration lease, Runnable onLoss) throws InterruptedException {
        var won = new CountDownLatch(1);
        var lock = new LeaseLock(client.getNamespace(), PodMetadata.OPERATOR, System.getenv("LOADJOB_POD_NAME"));
        var log = LoggerFactory.getLogger(Election.class);
        var callbacks = new LeaderCallbacks(
                won::countDown,
                () -> {},
                name -> log.info("The leader is {}", name.isEmpty() ? "stepping down" : name));
        Duration renewal = lease.multipliedBy(2).dividedBy(3);
        var config =
                new LeaderElectionConfig(lock, lease, renewal, lease.dividedBy(7), callbacks, true, lock.describe());
        var candidacy = client.leaderElector().withConfig(config).build().start();
        var unused = candidacy.whenComplete((result, failure) -> {
            if (!(failure instanceof CancellationException)) {
                onLoss.run();
            }
        });
        won.await();
        return () -> candidacy.cancel(true);
    }
}
