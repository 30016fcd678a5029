package dev.loadjob.e2e.harness;

import static dev.loadjob.e2e.harness.Cluster.client;

import dev.loadjob.api.LoadJob;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;

/** Everything that a person would look at to learn what happened in a namespace. */
public final class Evidence {
    private Evidence() {}

    /** The jobs' statuses, the events, the loaders' logs and the operator's lines about the namespace. */
    public static String of(String namespace) {
        var text = new StringBuilder("In namespace " + namespace + ":\n");
        for (LoadJob job :
                client().resources(LoadJob.class).inNamespace(namespace).list().getItems()) {
            section(text, "LoadJob " + job.getMetadata().getName(), Cluster.toYaml(job.getStatus()));
        }
        List<Event> events =
                client().v1().events().inNamespace(namespace).list().getItems();
        section(
                text,
                "Events",
                String.join("\n", events.stream().map(Evidence::line).toList()));
        for (Pod pod : client().pods().inNamespace(namespace).list().getItems()) {
            String title = "Pod " + pod.getMetadata().getName() + ", "
                    + pod.getStatus().getPhase();
            section(text, title, Cluster.log(pod));
        }
        for (Pod pod : Release.operatorPods()) {
            List<String> lines = Cluster.log(pod)
                    .lines()
                    .filter(line -> line.contains(namespace) || line.contains("ERROR") || line.contains("WARN"))
                    .toList();
            section(text, "Operator " + pod.getMetadata().getName(), String.join("\n", lines));
        }
        return text.toString();
    }

    private static String line(Event event) {
        return event.getInvolvedObject().getName() + " " + event.getReason() + ": " + event.getMessage();
    }

    private static void section(StringBuilder text, String title, String body) {
        text.append("--- ").append(title).append('\n').append(body.indent(2));
    }
}
