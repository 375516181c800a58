package dev.quorate.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Objects straight from the API server, with no cache. */
public final class UncachedReads implements ClusterView {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{0,252}");

    private final KubernetesClient client;
    private final ApiDiscovery discovery = new ApiDiscovery(this::get);

    public UncachedReads(KubernetesClient client) {
        this.client = client;
    }

    public ApiDiscovery discovery() {
        return discovery;
    }

    /** Names come from users' manifests, and one that no object can have must not become part of a path. */
    @Override
    public Optional<Manifest> read(ObjectId id) {
        return collection(GroupKind.of(id), id.namespace())
                .filter(path -> NAME.matcher(id.name()).matches())
                .flatMap(path -> parse(path + "/" + id.name()).stream().findFirst());
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        String selector = labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
        return collection(kind, namespace)
                .map(path -> parse(path + "?labelSelector=" + URLEncoder.encode(selector, UTF_8)))
                .orElse(List.of());
    }

    private Optional<String> collection(GroupKind kind, String namespace) {
        if (!namespace.isEmpty() && !NAME.matcher(namespace).matches()) {
            return Optional.empty();
        }
        return discovery
                .version(kind)
                .map(version -> (kind.group().isEmpty() ? "/api/" : "/apis/" + kind.group() + "/") + version
                        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + kind.resource());
    }

    private List<Manifest> parse(String path) {
        ManifestFile file = ManifestParser.parseReply(get(path).orElse(""));
        if (!file.broken().isEmpty()) {
            throw new IllegalStateException(
                    "cannot read " + path + ": " + file.broken().get(0).cause());
        }
        return file.manifests();
    }

    private Optional<String> get(String path) {
        return Optional.ofNullable(client.raw(path));
    }
}
