package dev.loadjob.e2e.operator;

import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.Processes;
import dev.loadjob.e2e.harness.Release;

/** The operator replica that holds the lease. */
final class Leader {
    private Leader() {}

    static String podName() {
        return Cluster.client()
                .leases()
                .inNamespace(Release.NAMESPACE)
                .withName("loadjob-operator")
                .require()
                .getSpec()
                .getHolderIdentity();
    }

    static ProcessHandle process() {
        String mark = "LOADJOB_POD_NAME=" + podName() + "\0";
        return ProcessHandle.allProcesses()
                .filter(process -> Processes.file(process, "environ").contains(mark)
                        && Processes.file(process, "comm").startsWith("java"))
                .findAny()
                .orElseThrow();
    }

    static boolean isAtWork() {
        return Cluster.log(Cluster.client()
                        .pods()
                        .inNamespace(Release.NAMESPACE)
                        .withName(podName())
                        .require())
                .contains("Running the jobs of");
    }
}
