package dev.quorate.survey;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Optional;

/** Reads the StatefulSet's namespace. Failures are {@link io.fabric8.kubernetes.client.KubernetesClientException}s with their codes. */
public interface NamespaceView {
    <T extends HasMetadata> Optional<T> get(Class<T> type, String name);

    <T extends HasMetadata> List<T> list(Class<T> type);
}
