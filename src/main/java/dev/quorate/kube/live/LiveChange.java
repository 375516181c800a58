package dev.quorate.kube.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Manifests as a change to a cluster: its objects are the baseline, and each manifest is applied to its own. */
public record LiveChange(List<ManifestFile> files, Baseline baseline) {
    private static final String NAME = "<live>";

    /**
     * Reads the baseline.
     *
     * @param deleted the objects that go. Nothing else in the cluster counts as deleted
     * @param apply from a live object and its manifest to what it becomes; nothing if it is made anew
     */
    public static LiveChange of(
            List<ManifestFile> files,
            Collection<ObjectId> deleted,
            ClusterView cluster,
            Readers readers,
            BiFunction<Manifest, Manifest, Optional<Manifest>> apply) {
        List<Manifest> declared =
                ManifestFile.manifestsIn(files).stream().filter(readers::reads).toList();
        Map<ObjectId, Optional<Manifest>> live = new ConcurrentHashMap<>();
        declared.stream().map(Manifest::id).distinct().toList().parallelStream()
                .forEach(id -> live.put(id, cluster.read(id)));
        List<Manifest> before = new ArrayList<>();
        List<ManifestFile> after = new ArrayList<>();
        for (ManifestFile file : files) {
            List<Manifest> applied = new ArrayList<>();
            for (Manifest manifest : file.manifests()) {
                Optional<Manifest> old = live.getOrDefault(manifest.id(), Optional.empty());
                Optional<Manifest> result = old.flatMap(it -> apply.apply(it, manifest));
                result.ifPresent(it -> before.add(shown(old.orElseThrow(), file.path())));
                applied.add(result.orElse(manifest));
            }
            after.add(file.holding(applied));
        }
        // An edit to a definition reaches ensembles that the manifests do not hold.
        List<Manifest> users = declared.stream()
                .map(Manifest::id)
                .filter(id -> readers.kinds(Role.DEFINES).contains(GroupKind.of(id)))
                .flatMap(id -> Dependents.declaringEnsembles(id, readers).stream())
                .distinct()
                .flatMap(scope -> objects(cluster, Set.of(scope.kind()), scope.namespace()))
                .filter(it -> !live.containsKey(it.id()) && !deleted.contains(it.id()))
                .toList();
        if (!users.isEmpty()) {
            after.add(ManifestFile.of(users));
            before.addAll(users);
        }
        deleted.forEach(id ->
                before.addAll(goingWith(id, cluster, readers, it -> live.containsKey(it) || deleted.contains(it))));
        return new LiveChange(after, Baseline.of(List.of(ManifestFile.of(before))));
    }

    /** What the deletion of one object takes out of the cluster. */
    public static Baseline ofDeletion(ObjectId id, ClusterView cluster, Readers readers) {
        return Baseline.of(List.of(ManifestFile.of(goingWith(id, cluster, readers, id::equals))));
    }

    /** The object and, of a namespace, the ensembles in it that are not accounted for elsewhere. */
    private static List<Manifest> goingWith(
            ObjectId id, ClusterView cluster, Readers readers, Predicate<ObjectId> elsewhere) {
        Set<GroupKind> held = id.kind().equals("Namespace") ? readers.kinds(Role.DECLARES) : Set.of();
        return Stream.concat(
                        cluster.read(id).stream()
                                .filter(it -> !it.isTerminating())
                                .map(it -> shown(it, SourceText.NO_PATH)),
                        objects(cluster, held, id.name()).filter(it -> !elsewhere.test(it.id())))
                .toList();
    }

    /** The cluster's CRDs for the objects in the files. Few users may read them, so a refusal only leaves one out. */
    public List<Manifest> definitions(ClusterView cluster, Readers readers) {
        return ManifestFile.manifestsIn(files).stream()
                .map(it -> GroupKind.of(it.id()))
                .distinct()
                .filter(kind -> kind.group().contains(".") && readers.kinds().contains(kind))
                .flatMap(kind -> {
                    try {
                        return cluster.read(kind.definition()).stream();
                    } catch (KubernetesClientException e) {
                        if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                            throw e;
                        }
                        return Stream.<Manifest>empty();
                    }
                })
                .toList();
    }

    /** Every object that declares or defines an ensemble. */
    public static List<Manifest> everything(ClusterView cluster, Readers readers, String namespace) {
        return objects(cluster, readers.kinds(Role.DECLARES), namespace)
                .sorted(Comparator.comparing(Manifest::toString))
                .toList();
    }

    /** The items of a list leave their kind to it. */
    private static Stream<Manifest> objects(ClusterView cluster, Set<GroupKind> kinds, String namespace) {
        return cluster.lasting(kinds, namespace)
                .map(it -> it.with(List.of("kind"), Nodes.nodeOf(it.id().kind()))
                        .with(List.of("apiVersion"), Nodes.nodeOf(it.apiVersion())))
                .map(it -> shown(it, SourceText.NO_PATH));
    }

    /** As YAML, so that a finding can quote one line. */
    private static Manifest shown(Manifest live, String path) {
        byte[] yaml = YamlWriter.of(live.withoutManagedFields().read().plain().orElseThrow())
                .getBytes(UTF_8);
        return ManifestParser.parse(SourceText.decode(NAME, path, yaml), null)
                .manifests()
                .get(0);
    }
}
