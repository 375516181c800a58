package dev.quorate.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Objects straight from the API server, with no cache. */
public final class UncachedReads implements ClusterView {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{0,252}");

    private static final JsonFactory JSON = new JsonFactory();
    private static final int OBJECTS_IN_A_PAGE = 250;

    /** Each may hold a mebibyte. */
    private static final int CONFIG_MAPS_IN_A_PAGE = 25;

    private final KubernetesClient client;
    private final ApiDiscovery discovery = new ApiDiscovery(this::get);

    public UncachedReads(KubernetesClient client) {
        this.client = client;
    }

    public ApiDiscovery discovery() {
        return discovery;
    }

    @Override
    public boolean isWhole() {
        return true;
    }

    @Override
    public boolean mayServe(GroupKind kind) {
        try {
            return discovery.version(kind).isPresent();
        } catch (KubernetesClientException e) {
            return true;
        }
    }

    @Override
    public boolean lacks(ObjectId id) {
        try {
            return pathOf(id).filter(path -> get(path).isEmpty()).isPresent();
        } catch (KubernetesClientException e) {
            return false;
        }
    }

    /** A cluster may have thousands, so one is all that is fetched. */
    @Override
    public boolean lacksNode(String selector) {
        String path = "/api/v1/nodes?labelSelector=" + URLEncoder.encode(selector, UTF_8) + "&limit=1";
        try {
            return get(path)
                    .filter(page ->
                            parse(path, page).isEmpty() && continuation(page).isEmpty())
                    .isPresent();
        } catch (KubernetesClientException e) {
            return false;
        }
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return pathOf(id).flatMap(path -> parse(path).stream().findFirst());
    }

    /** Names come from users' manifests, and one that no object can have must not become part of a path. */
    private Optional<String> pathOf(ObjectId id) {
        return collection(GroupKind.of(id), id.namespace())
                .filter(path -> NAME.matcher(id.name()).matches())
                .map(path -> path + "/" + id.name());
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return selection(kind, namespace, labels).map(this::parse).orElse(List.of());
    }

    @Override
    public void forEach(GroupKind kind, String namespace, Map<String, String> labels, Consumer<Manifest> action) {
        selection(kind, namespace, labels).ifPresent(selection -> {
            String first = selection + "&limit="
                    + (kind.equals(GroupKind.CONFIG_MAP) ? CONFIG_MAPS_IN_A_PAGE : OBJECTS_IN_A_PAGE);
            String token = "";
            do {
                String path = token.isEmpty() ? first : first + "&continue=" + URLEncoder.encode(token, UTF_8);
                String page = get(path).orElse("");
                parse(path, page).forEach(action);
                token = continuation(page);
            } while (!token.isEmpty());
        });
    }

    /** Empty on the last page. One before that may hold no object. */
    private static String continuation(String page) {
        try (JsonParser json = new FilteringParserDelegate(
                JSON.createParser(page),
                new JsonPointerBasedFilter("/metadata/continue"),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            return json.nextToken() == JsonToken.VALUE_STRING ? json.getText() : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> selection(GroupKind kind, String namespace, Map<String, String> labels) {
        String selector = labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
        return collection(kind, namespace).map(path -> path + "?labelSelector=" + URLEncoder.encode(selector, UTF_8));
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
        return parse(path, get(path).orElse(""));
    }

    private static List<Manifest> parse(String path, String reply) {
        ManifestFile file = ManifestParser.parseReply(reply);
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
