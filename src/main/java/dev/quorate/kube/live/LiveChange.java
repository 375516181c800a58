package dev.quorate.kube.live;

import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.reading.Dependencies;
import dev.quorate.model.reading.Parallel;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RecordingLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
        Map<ObjectId, Optional<Manifest>> live = new HashMap<>();
        Parallel.map(declared.stream().map(Manifest::id).distinct().toList(), id -> Map.entry(id, cluster.read(id)))
                .forEach(read -> live.put(read.getKey(), read.getValue()));
        List<Manifest> before = new ArrayList<>();
        List<ManifestFile> after = new ArrayList<>();
        for (ManifestFile file : files) {
            List<Manifest> applied = new ArrayList<>();
            for (Manifest manifest : file.manifests()) {
                Optional<Manifest> old = live.getOrDefault(manifest.id(), Optional.empty());
                Optional<Manifest> result = old.flatMap(it -> apply.apply(it, manifest));
                result.ifPresent(it -> before.add(LiveYaml.of(old.orElseThrow(), NAME, file.path())));
                // No cluster is asked what it holds of these, so they count as unchanged.
                if (RelatedKind.accessTo(GroupKind.of(manifest.id())) == RelatedKind.Access.FILES_ONLY) {
                    before.add(manifest);
                }
                applied.add(result.orElse(manifest));
            }
            after.add(file.holding(applied));
        }
        List<ObjectId> edited = Stream.concat(
                        ManifestFile.manifestsIn(files).stream().map(Manifest::id),
                        deleted.stream().filter(id -> RelatedKind.of(id).isPresent()))
                .toList();
        List<Manifest> users = usersOf(edited, cluster, readers, id -> live.containsKey(id) || deleted.contains(id));
        if (!users.isEmpty()) {
            after.add(ManifestFile.of(users));
            before.addAll(users);
        }
        deleted.forEach(id ->
                before.addAll(goingWith(id, cluster, readers, it -> live.containsKey(it) || deleted.contains(it))));
        return new LiveChange(after, Baseline.of(List.of(ManifestFile.of(before))));
    }

    /** The ensembles that the manifests do not hold, and that an edit to a definition or a related object reaches. */
    private static List<Manifest> usersOf(
            List<ObjectId> edited, ClusterView cluster, Readers readers, Predicate<ObjectId> elsewhere) {
        Dependencies.Edits edits = new Dependencies.Edits();
        Map<Dependents.Scope, Set<String>> scopes = new LinkedHashMap<>();
        for (ObjectId id : edited) {
            GroupKind kind = GroupKind.of(id);
            if (readers.kinds(Role.DEFINES).contains(kind)
                    || (RelatedKind.of(kind).isPresent()
                            && readers.consultedKinds().contains(kind))) {
                edits.add(id);
                Dependents.declaringEnsembles(id, readers)
                        .forEach(scope -> scopes.computeIfAbsent(scope, key -> new TreeSet<>())
                                .add(id.namespace()));
            }
        }
        Map<ObjectId, Manifest> candidates = new LinkedHashMap<>();
        scopes.forEach((scope, origins) -> within(scope, origins, cluster).forEach(it -> candidates.put(it.id(), it)));
        LiveLookup live = new LiveLookup(cluster, readers);
        return candidates.values().stream()
                .filter(it -> !elsewhere.test(it.id()))
                .filter(it -> {
                    RecordingLookup lookup = new RecordingLookup(live);
                    // An edit to a definition may also make an ensemble of what is none now.
                    boolean matters = !readers.read(it, lookup).ensembles().isEmpty()
                            || Dependents.usesDefinitions(GroupKind.of(it.id()), readers);
                    return matters && lookup.dependencies().areAmong(edits);
                })
                .toList();
    }

    /** A user with rights in only some namespaces is shown the objects beside those that are edited. */
    private static List<Manifest> within(Dependents.Scope scope, Set<String> origins, ClusterView cluster) {
        try {
            return objects(cluster, Set.of(scope.kind()), scope.namespace()).toList();
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN || origins.contains(scope.namespace())) {
                throw e;
            }
            return origins.stream()
                    .flatMap(namespace -> objects(cluster, Set.of(scope.kind()), namespace))
                    .toList();
        }
    }

    /** With each object of the baseline edited so. One that the change leaves as it is stays the same on both sides. */
    public LiveChange withBaseline(UnaryOperator<Manifest> edit) {
        Map<Manifest, Manifest> edited = new HashMap<>();
        ManifestFile.manifestsIn(baseline.files()).forEach(it -> edited.put(it, edit.apply(it)));
        UnaryOperator<List<ManifestFile>> replace = side -> side.stream()
                .map(file -> file.holding(file.manifests().stream()
                        .map(it -> edited.getOrDefault(it, it))
                        .toList()))
                .toList();
        return new LiveChange(replace.apply(files), Baseline.of(replace.apply(baseline.files())));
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
                                .map(it -> LiveYaml.of(it, NAME, SourceText.NO_PATH)),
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

    private static Stream<Manifest> objects(ClusterView cluster, Set<GroupKind> kinds, String namespace) {
        return cluster.lasting(kinds, namespace).map(it -> LiveYaml.of(it, NAME, SourceText.NO_PATH));
    }
}
