package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Kubernetes label selector. */
public record NamespaceSelector(
        @JsonPropertyDescription("Labels that the namespace must have.") @Size(max = 64) @Nullable
        Map<String, String> matchLabels,

        @JsonPropertyDescription("Requirements that its labels must all meet.") @Size(max = 64) @Nullable
        List<Requirement> matchExpressions) {

    public boolean matches(Map<String, String> labels) {
        return (matchLabels == null || labels.entrySet().containsAll(matchLabels.entrySet()))
                && (matchExpressions == null || matchExpressions.stream().allMatch(each -> each.matches(labels)));
    }

    public enum Operator {
        In,
        NotIn,
        Exists,
        DoesNotExist
    }

    @ValidationRule(
            value = "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)",
            message = "In and NotIn need values; Exists and DoesNotExist take none")
    public record Requirement(
            @JsonPropertyDescription("The label's key.") @Required @Size(min = 1, max = 317)
            String key,

            @JsonPropertyDescription("In, NotIn, Exists or DoesNotExist.") @Required
            Operator operator,

            @JsonPropertyDescription("The values for In and NotIn.") @Size(max = 256) @Nullable
            List<String> values) {

        boolean matches(Map<String, String> labels) {
            String value = labels.get(key);
            boolean listed = value != null && values != null && values.contains(value);
            return switch (operator) {
                case In -> listed;
                case NotIn -> !listed;
                case Exists -> value != null;
                case DoesNotExist -> value == null;
            };
        }
    }
}
