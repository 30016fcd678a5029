package dev.loadjob.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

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

    /** A test runs in the cluster's own process namespace, and so sees the processes of its pods. */
    static ProcessHandle process() {
        String mark = "LOADJOB_POD_NAME=" + podName() + "\0";
        return ProcessHandle.allProcesses()
                .filter(process -> procFile(process, "environ").contains(mark)
                        && procFile(process, "comm").startsWith("java"))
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

    static String procFile(ProcessHandle process, String name) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc", Long.toString(process.pid()), name)), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }
}
