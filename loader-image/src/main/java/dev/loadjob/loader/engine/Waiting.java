package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.Fault;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waits that end the attempt when they are interrupted. */
final class Waiting {
    private Waiting() {}

    static void pause(Duration duration) {
        try {
            TimeUnit.NANOSECONDS.sleep(duration.toNanos());
        } catch (InterruptedException e) {
            throw stopped();
        }
    }

    static Fault stopped() {
        return new Fault(LoadReason.Stopped, "The load was stopped.");
    }
}
