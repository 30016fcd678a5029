package dev.loadjob.operator.progress;

import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Report;
import java.util.Optional;

/** What loader pods say in their logs. */
public interface Reports {
    /** The latest report of a running pod. The first call starts following its log; none blocks. */
    Optional<Report> latest(PodFacts pod);

    /** The final report of a pod that has ended, read now. */
    Optional<Report> last(PodFacts pod);
}
