package dev.quorate.argocd;

import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.value.GroupKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The part of a cluster that Argo CD shows for one Application. Its list of objects may lag, but each is read afresh. */
final class ApplicationView implements ClusterView {
    private final ArgoApi api;
    private final SyncState sync;
    private final Map<ObjectId, String> versions = new LinkedHashMap<>();
    private final Map<ObjectId, Optional<Manifest>> fetched = new ConcurrentHashMap<>();

    ApplicationView(ArgoApi api, SyncState sync) {
        this.api = api;
        this.sync = sync;
        api.get(sync.path("/resource-tree"), sync.query())
                .path("nodes")
                .valueStream()
                .filter(node -> !node.path("uid").asText().isEmpty())
                .forEach(node ->
                        versions.put(SyncState.idOf(node), node.path("version").asText()));
    }

    /** What the Application manages, and so may prune. */
    List<ObjectId> managed() {
        return Stream.concat(
                        api.items(sync.path("/managed-resources"), sync.query()),
                        sync.application().at("/status/resources").valueStream())
                .filter(item -> !item.path("hook").asBoolean())
                .map(SyncState::idOf)
                .distinct()
                .toList();
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return fetched.computeIfAbsent(
                id, key -> Optional.ofNullable(versions.get(id)).flatMap(version -> fetch(id, version)));
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return versions.keySet().stream()
                .filter(id -> GroupKind.of(id).equals(kind)
                        && (namespace.equals(EVERYWHERE) || id.namespace().equals(namespace)))
                .flatMap(id -> read(id).stream())
                .filter(object -> object.labels().entrySet().containsAll(labels.entrySet()))
                .toList();
    }

    private Optional<Manifest> fetch(ObjectId id, String version) {
        List<Map.Entry<String, String>> query = sync.query();
        query.addAll(List.of(
                Map.entry("group", id.group()),
                Map.entry("version", version),
                Map.entry("kind", id.kind()),
                Map.entry("namespace", id.namespace()),
                Map.entry("resourceName", id.name())));
        return api.find(sync.path("/resource"), query)
                .map(reply -> ManifestParser.parseReply(reply.path("manifest").asText()))
                .map(file -> file.manifests().stream()
                        .findFirst()
                        .orElseThrow(() -> new HookException("Argo CD's reply for " + id + " holds no object")));
    }
}
