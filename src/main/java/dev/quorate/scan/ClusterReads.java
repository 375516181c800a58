package dev.quorate.scan;

import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.kube.live.LiveYaml;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** One scan's reads. What the API server refuses or fails to give is noted, and the scan goes on without it. */
final class ClusterReads {
    static final String FORBIDDEN = "that is forbidden to this account";

    private static final List<Object> LAST_APPLIED =
            List.of("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration");

    private final ClusterView cluster;
    private final Map<Listing, String> failures = new ConcurrentSkipListMap<>(Comparator.comparing(Listing::path));

    ClusterReads(ClusterView cluster) {
        this.cluster = cluster;
    }

    /** Each with its cause, as a clause. */
    Map<Listing, String> failures() {
        return failures;
    }

    /** Says whether the list was read to its end, and notes it if not. */
    boolean list(Listing listing, Map<String, String> labels, Consumer<Manifest> action) {
        return noting(listing, attempt(() -> cluster.forEach(listing.kind(), listing.namespace(), labels, action)));
    }

    /** For a list that narrower ones can stand in for. Gives the cause if it fails. */
    Optional<String> tryList(Listing listing, Consumer<Manifest> action) {
        return attempt(() -> cluster.forEach(listing.kind(), listing.namespace(), Map.of(), action));
    }

    /** Says whether the API server answered, and notes it if not. */
    boolean get(ObjectId id, Consumer<Manifest> action) {
        return noting(
                new Listing(GroupKind.of(id), id.namespace()),
                attempt(() -> cluster.read(id).ifPresent(action)));
    }

    boolean lacks(ObjectId id) {
        return cluster.lacks(id);
    }

    boolean lacksNode(String selector) {
        return cluster.lacksNode(selector);
    }

    boolean mayServe(GroupKind kind) {
        return cluster.mayServe(kind);
    }

    boolean noting(Listing listing, Optional<String> failure) {
        failure.ifPresent(cause -> failures.putIfAbsent(listing, cause));
        return failure.isEmpty();
    }

    /** With no answer at all, or no credentials, there is nothing to go on with. */
    private static Optional<String> attempt(Runnable read) {
        try {
            read.run();
            return Optional.empty();
        } catch (KubernetesClientException e) {
            if (e.getCode() <= 0 || e.getCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw e;
            }
            return Optional.of(
                    e.getCode() == HttpURLConnection.HTTP_FORBIDDEN
                            ? FORBIDDEN
                            : "the API server answers with status " + e.getCode());
        }
    }

    /** A copy that is named for its place in the cluster, and has only what a verdict can depend on. */
    static Manifest kept(Manifest live) {
        GroupKind kind = GroupKind.of(live.id());
        Manifest trimmed = kind.equals(LiveLookup.POD) || kind.equals(LiveLookup.CLAIM)
                ? live.withRoot(Nodes.nodeOf(healthOf(live.read())))
                : live.read().follow(LAST_APPLIED).present() ? live.with(LAST_APPLIED, null) : live;
        return LiveYaml.of(
                trimmed,
                new Listing(kind, live.id().namespace()).path() + "/"
                        + live.id().name(),
                SourceText.NO_PATH);
    }

    /** What {@link LiveLookup} reads of a pod or a claim. */
    private static Map<String, Object> healthOf(Field root) {
        Map<String, Object> metadata =
                only(root.get("metadata"), "name", "namespace", "uid", "labels", "deletionTimestamp");
        metadata.put("annotations", only(root.get("metadata", "annotations"), QuorateAnnotations.DIVERGED));
        metadata.put(
                "ownerReferences", root.get("metadata", "ownerReferences").mapItems(it -> only(it, "kind", "name")));
        return Map.of(
                "metadata", metadata,
                "spec",
                        Map.of(
                                "volumes",
                                root.get("spec", "volumes").items().stream()
                                        .map(it -> only(it, "persistentVolumeClaim"))
                                        .filter(it -> !it.isEmpty())
                                        .toList()),
                "status",
                        Map.of(
                                "conditions",
                                root.get("status", "conditions").items().stream()
                                        .filter(it -> it.get("type").is("Ready"))
                                        .map(it -> only(it, "type", "status"))
                                        .toList()));
    }

    private static Map<String, Object> only(Field holder, String... keys) {
        Map<String, Object> kept = new HashMap<>();
        for (String key : keys) {
            holder.get(key).plain().ifPresent(value -> kept.put(key, value));
        }
        return kept;
    }
}
