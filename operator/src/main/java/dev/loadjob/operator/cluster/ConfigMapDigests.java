package dev.loadjob.operator.cluster;

import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.HashMap;
import java.util.Map;

/** Stores each ConfigMap with digests in place of its values, so that memory does not grow with what they hold. */
final class ConfigMapDigests extends BasicItemStore<ConfigMap> {
    ConfigMapDigests() {
        super(Cache::metaNamespaceKeyFunc);
    }

    @Override
    public ConfigMap put(String key, ConfigMap full) {
        Map<String, String> digests = new HashMap<>();
        full.getData().forEach((file, text) -> digests.put(file, Digest.of(text)));
        full.getBinaryData().forEach((file, base64) -> digests.put(file, Digest.of(base64)));
        ObjectMeta meta = full.getMetadata();
        return super.put(
                key,
                new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(meta.getNamespace())
                        .withName(meta.getName())
                        .withResourceVersion(meta.getResourceVersion())
                        .endMetadata()
                        .withData(digests)
                        .build());
    }
}
