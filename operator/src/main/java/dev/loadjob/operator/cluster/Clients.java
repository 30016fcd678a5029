package dev.loadjob.operator.cluster;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;

/**
 * Makes a Kubernetes client that drops what would bloat the caches as it reads: managed fields, and a ConfigMap's
 * values, of which it keeps digests. An item store of the SDK's would be shared, and wiped, by each namespace's watch.
 */
public final class Clients {
    private Clients() {}

    @JsonIgnoreProperties("managedFields")
    private interface WithoutManagedFields {}

    interface WithDigests {
        @JsonIgnoreProperties({"annotations", "managedFields"})
        void setMetadata(ObjectMeta metadata);

        @JsonDeserialize(contentConverter = ToDigest.class)
        void setData(Map<String, String> data);

        @JsonDeserialize(contentConverter = ToDigest.class)
        void setBinaryData(Map<String, String> data);
    }

    static final class ToDigest extends StdConverter<String, String> {
        @Override
        public String convert(String value) {
            return Digest.of(value);
        }
    }

    public static KubernetesSerialization serialization() {
        var mapper = new ObjectMapper()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .addMixIn(ObjectMeta.class, WithoutManagedFields.class)
                .addMixIn(ConfigMap.class, WithDigests.class);
        return new KubernetesSerialization(mapper, false);
    }

    public static KubernetesClientBuilder builder() {
        return new KubernetesClientBuilder().withKubernetesSerialization(serialization());
    }
}
