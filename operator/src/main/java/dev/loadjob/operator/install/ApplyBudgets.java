package dev.loadjob.operator.install;

import dev.loadjob.api.SessionBudget;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a release's SessionBudgets those of a file. They are updated in place, so their grants stay on record. */
public final class ApplyBudgets {
    private ApplyBudgets() {}

    /** Takes the file, and the label selector that finds the budgets applied for this release before. */
    public static void main(String[] arguments) throws IOException {
        try (KubernetesClient client = new KubernetesClientBuilder().build();
                InputStream file = Files.newInputStream(Path.of(arguments[0]))) {
            client.getKubernetesSerialization().registerKubernetesResource(SessionBudget.class);
            Set<String> applied = apply(client, client.load(file).items());
            deleteOthers(client, arguments[1], applied);
        } catch (KubernetesClientException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static Set<String> apply(KubernetesClient client, List<HasMetadata> budgets) {
        Set<String> names = new HashSet<>();
        for (HasMetadata budget : budgets) {
            client.resource(budget)
                    .fieldManager("loadjob-chart")
                    .forceConflicts()
                    .serverSideApply();
            names.add(budget.getMetadata().getName());
            System.out.println("Applied SessionBudget " + budget.getMetadata().getName());
        }
        return names;
    }

    private static void deleteOthers(KubernetesClient client, String selector, Set<String> kept) {
        for (SessionBudget budget : client.resources(SessionBudget.class)
                .withLabelSelector(selector)
                .list()
                .getItems()) {
            if (!kept.contains(budget.getMetadata().getName())) {
                client.resource(budget).delete();
                System.out.println(
                        "Deleted SessionBudget " + budget.getMetadata().getName());
            }
        }
    }
}
