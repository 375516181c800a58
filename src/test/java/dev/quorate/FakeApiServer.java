package dev.quorate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An API server on loopback that gets and lists objects in pages, and stores PolicyReports. The kubeconfig names it. */
public final class FakeApiServer implements AutoCloseable {
    public static final String REPORTS = "/apis/wgpolicyk8s.io/v1alpha2/policyreports";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern PATH =
            Pattern.compile("(/api/v1|/apis/[^/]+/[^/]+)(?:/namespaces/([^/]+)(?=/))?/([^/]+)(?:/([^/]+))?");

    /** Each as its method and path. */
    public final List<String> requests = Collections.synchronizedList(new ArrayList<>());

    /** From a path to the status that it is refused with, or to 0. */
    public volatile ToIntFunction<String> refusals = path -> 0;

    /** Sees each object that is about to be stored, as a controller would, and may edit it. */
    public volatile Consumer<ObjectNode> onCreate = object -> {};

    /** By the path of their kind, and then by namespace and name. */
    private final Map<String, NavigableMap<String, ObjectNode>> objects = new ConcurrentHashMap<>();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public FakeApiServer(Path folder) throws IOException {
        server.createContext("/", this::answer);
        server.start();
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"), """
current-context: x
contexts: [{name: x, context: {cluster: c, user: u, namespace: db}}]
clusters: [{name: c, cluster: {server: "http://127.0.0.1:%d"}}]
users: [{name: u, user: {}}]
""".formatted(server.getAddress().getPort()));
        System.setProperty("kubeconfig", kubeconfig.toString());
        add("{apiVersion: v1, kind: Namespace, metadata: {name: db}}");
    }

    public void add(String... texts) {
        for (String text : texts) {
            for (Manifest manifest : Checks.file("live", text).manifests()) {
                ObjectNode object = JSON.valueToTree(manifest.read().plain().orElseThrow());
                ObjectId id = manifest.id();
                ((ObjectNode) object.get("metadata")).put("uid", "uid-" + id.name());
                serve((id.group().isEmpty() ? "/api/" : "/apis/") + manifest.apiVersion() + "/"
                                + GroupKind.of(id).resource())
                        .put(id.namespace() + "/" + id.name(), object);
            }
        }
    }

    /** Pods of a set, labelled as the fixtures' are: one for each state, which is whether it is ready. */
    public void run(String namespace, String set, boolean... ready) {
        for (int ordinal = 0; ordinal < ready.length; ordinal++) {
            add("""
apiVersion: v1
kind: Pod
metadata: {name: %2$s-%3$d, namespace: %1$s, labels: {app: %2$s}}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-%2$s-%3$d}}]}
status: {conditions: [{type: Ready, status: '%4$s'}]}
""".formatted(namespace, set, ordinal, ready[ordinal] ? "True" : "False"));
        }
    }

    /** The objects at the path of a kind, which is served from now on. */
    public NavigableMap<String, ObjectNode> serve(String kind) {
        return objects.computeIfAbsent(kind, key -> new ConcurrentSkipListMap<>());
    }

    public List<String> writes() {
        return List.copyOf(requests).stream()
                .filter(it -> !it.startsWith("GET"))
                .toList();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(exchange.getRequestMethod() + " " + path);
        int refusal = refusals.applyAsInt(path);
        Matcher parts = PATH.matcher(path);
        Optional<?> reply = refusal > 0 ? Optional.empty() : parts.matches() ? act(exchange, parts) : discovery(path);
        int status = reply.isPresent() ? 200 : refusal > 0 ? refusal : 404;
        byte[] body = JSON.writeValueAsBytes(
                reply.isPresent()
                        ? reply.get()
                        : Map.of("apiVersion", "v1", "kind", "Status", "code", status, "message", "refused"));
        // A connection that is kept would wait for a delayed acknowledgement at each request.
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(status, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }

    private Optional<?> discovery(String path) {
        String key = path.chars().filter(it -> it == '/').count() == 2 ? "version" : "name";
        List<Map<String, String>> below = objects.keySet().stream()
                .filter(it -> it.startsWith(path + "/"))
                .map(it -> Map.of(key, it.substring(path.length() + 1).split("/", 2)[0]))
                .distinct()
                .toList();
        return Optional.of(Map.of(key.equals("name") ? "resources" : "versions", below))
                .filter(it -> !below.isEmpty());
    }

    private Optional<?> act(HttpExchange exchange, Matcher parts) throws IOException {
        NavigableMap<String, ObjectNode> stored =
                objects.getOrDefault(parts.group(1) + "/" + parts.group(3), new TreeMap<>());
        String namespace = Objects.requireNonNullElse(parts.group(2), "");
        String key = namespace + "/" + parts.group(4);
        switch (exchange.getRequestMethod()) {
            case "POST" -> {
                ObjectNode object = (ObjectNode) JSON.readTree(exchange.getRequestBody());
                if (!String.valueOf(exchange.getRequestURI().getQuery()).contains("dryRun")) {
                    onCreate.accept(object);
                    stored.put(namespace + "/" + object.at("/metadata/name").asText(), object);
                }
                return Optional.of(object);
            }
            case "PATCH" -> {
                return Optional.of(merge(stored.get(key), JSON.readTree(exchange.getRequestBody())));
            }
            case "DELETE" -> {
                return Optional.ofNullable(stored.remove(key));
            }
            default -> {
                return parts.group(4) != null
                        ? Optional.ofNullable(stored.get(key))
                        : Optional.of(page(
                                namespace.isEmpty()
                                        ? stored
                                        : stored.subMap(namespace + "/", true, namespace + "0", false),
                                Objects.requireNonNullElse(
                                        exchange.getRequestURI().getQuery(), "")));
            }
        }
    }

    private static JsonNode merge(@Nullable JsonNode old, JsonNode patch) {
        if (!(old instanceof ObjectNode object) || !patch.isObject()) {
            return patch;
        }
        patch.properties().forEach(it -> object.set(it.getKey(), merge(object.get(it.getKey()), it.getValue())));
        return object;
    }

    private static Map<String, Object> page(NavigableMap<String, ObjectNode> stored, String query) {
        Map<String, String> options = new HashMap<>();
        Stream.of(query.split("&", -1))
                .map(it -> it.split("=", 2))
                .filter(it -> it.length == 2)
                .forEach(it -> options.put(it[0], it[1]));
        List<String[]> labels = Stream.of(
                        options.getOrDefault("labelSelector", "").split(",", -1))
                .map(it -> it.split("=", 2))
                .filter(it -> it.length == 2)
                .toList();
        int limit = Integer.parseInt(options.getOrDefault("limit", "1000000"));
        List<Map.Entry<String, ObjectNode>> items = (options.containsKey("continue")
                        ? stored.tailMap(options.get("continue"), false)
                        : stored)
                .entrySet().stream()
                        .filter(it -> labels.stream()
                                .allMatch(label -> it.getValue()
                                        .at("/metadata/labels")
                                        .path(label[0])
                                        .asText()
                                        .equals(label[1])))
                        .limit(limit)
                        .toList();
        return Map.of(
                "apiVersion",
                "v1",
                "kind",
                "List",
                "metadata",
                Map.of("continue", items.size() == limit ? items.get(limit - 1).getKey() : ""),
                "items",
                items.stream().map(Map.Entry::getValue).toList());
    }

    @Override
    public void close() {
        System.clearProperty("kubeconfig");
        server.stop(0);
    }
}
