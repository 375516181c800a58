package dev.quorate.kube.live;

import dev.quorate.check.reader.AdoptionReader;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.ensemble.EnsembleId;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.LabelSelector;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The cluster as one review sees it. Each thing is read at most once, so both sides of a change see the same. */
public final class LiveLookup implements ObjectLookup {
    public static final GroupKind POD = new GroupKind("", "Pod");
    public static final GroupKind CLAIM = new GroupKind("", "PersistentVolumeClaim");

    private final ClusterView cluster;
    private final Readers readers;
    private final Predicate<RelatedKind> asksFor;
    private final Map<ObjectId, Optional<Manifest>> found = new ConcurrentHashMap<>();
    private final Map<GroupKind, List<Manifest>> listed = new ConcurrentHashMap<>();
    private final Map<List<Object>, List<Manifest>> selected = new ConcurrentHashMap<>();
    private final Map<EnsembleId, Optional<EnsembleHealth>> observed = new ConcurrentHashMap<>();
    private final Map<GroupKind, Boolean> served = new ConcurrentHashMap<>();
    private final Map<Object, Boolean> lacking = new ConcurrentHashMap<>();
    private final Map<Object, Object> remembered = new ConcurrentHashMap<>();

    public LiveLookup(ClusterView cluster, Readers readers) {
        this(cluster, readers, kind -> true);
    }

    /**
     * One that saves some reads.
     *
     * @param asksFor the related kinds that are read. Of any other, no object is found
     */
    public LiveLookup(ClusterView cluster, Readers readers, Predicate<RelatedKind> asksFor) {
        this.cluster = cluster;
        this.readers = readers;
        this.asksFor = asksFor.and(kind -> RelatedKind.accessTo(kind.kind()) != RelatedKind.Access.FILES_ONLY);
    }

    /** An operation's target is always read afresh: it may have been created, or given a waiver, a moment ago. */
    @Override
    public LookupResult find(ObjectId id, Manifest asker) {
        GroupKind kind = GroupKind.of(id);
        if (RelatedKind.of(kind).filter(asksFor.negate()).isPresent()) {
            return LookupResult.Missing.UNKNOWN;
        }
        Optional<Manifest> object = found.computeIfAbsent(
                id,
                key -> readers.kinds(Reader.Role.DECLARES).contains(kind)
                        ? cluster.read(id)
                        : cluster.cached(id).or(() -> cluster.read(id)));
        return object.isEmpty() && cluster.isGone(id)
                ? LookupResult.Missing.DELETED
                : LookupResult.of(object.stream().toList());
    }

    @Override
    public boolean clusterLacks(ObjectId id, Manifest asker) {
        if (RelatedKind.NAMED_BY_PODS.contains(GroupKind.of(id))) {
            return isLacking(id, () -> cluster.lacks(id));
        }
        return cluster.isWhole()
                && RelatedKind.of(id).filter(asksFor).isPresent()
                && find(id, asker).copies().isEmpty();
    }

    @Override
    public boolean clusterLacksNode(String selector) {
        return isLacking(selector, () -> cluster.lacksNode(selector));
    }

    /** The answer leads to a warning at most, so no review fails for want of it. */
    private boolean isLacking(Object wanted, BooleanSupplier question) {
        return lacking.computeIfAbsent(wanted, key -> {
            try {
                return question.getAsBoolean();
            } catch (ClusterUnavailableException e) {
                return false;
            }
        });
    }

    @Override
    public boolean clusterMayServe(GroupKind kind) {
        return served.computeIfAbsent(kind, cluster::mayServe);
    }

    @Override
    public List<String> names(GroupKind kind, Predicate<String> wanted) {
        List<String> names = namesOf(cluster.cached(kind, ClusterView.EVERYWHERE), wanted);
        if (!names.isEmpty()) {
            return names;
        }
        List<Manifest> all = listed.computeIfAbsent(kind, key -> cluster.read(kind, ClusterView.EVERYWHERE, Map.of()));
        all.forEach(manifest -> found.putIfAbsent(manifest.id(), Optional.of(manifest)));
        return namesOf(all, wanted);
    }

    private static List<String> namesOf(List<Manifest> manifests, Predicate<String> wanted) {
        return manifests.stream()
                .map(it -> it.id().name())
                .filter(wanted)
                .sorted()
                .toList();
    }

    @Override
    public List<Manifest> selecting(RelatedKind kind, Map<String, String> podLabels, Manifest asker) {
        return !asksFor.test(kind)
                ? List.of()
                : cluster.maySelect(kind, asker.id().namespace(), podLabels).stream()
                        .filter(it -> kind.selectorOf(it).selects(podLabels))
                        .toList();
    }

    /** Read afresh, since a policy that allows is typically created a moment before the one that denies. */
    @Override
    public List<Manifest> beside(RelatedKind kind, Manifest asker) {
        String namespace = asker.id().namespace();
        return !asksFor.test(kind)
                ? List.of()
                : selected.computeIfAbsent(
                        List.of(kind, namespace), key -> cluster.read(kind.kind(), namespace, Map.of()));
    }

    @Override
    public int otherPods(LabelSelector selector, Map<String, String> podLabels, Manifest asker) {
        String namespace = asker.id().namespace();
        boolean ownsItsPods = GroupKind.STATEFUL_SET.isKindOf(asker);
        return (int) pods(namespace, selector.required()).stream()
                .filter(pod -> selector.selects(pod.labels()) && !pod.isTerminating())
                .filter(pod -> pod.metadata("ownerReferences").items().stream()
                        .anyMatch(owner -> !owner.get("kind").is("Job")
                                && (ownsItsPods
                                        ? !owner.get("name").is(asker.id().name())
                                        : !pod.labels().entrySet().containsAll(podLabels.entrySet()))))
                .count();
    }

    /** The cache has only their status, so one that is too new for that is found by the StatefulSet's consent. */
    @Override
    public List<Manifest> adopters(String statefulSet, Manifest asker) {
        String namespace = asker.id().namespace();
        Predicate<Manifest> adopts = it -> AdoptionReader.statefulSetOf(it).equals(Optional.of(statefulSet));
        return selected
                .computeIfAbsent(List.of(GroupKind.QUORUM_CLUSTER, namespace), key -> clustersIn(namespace))
                .stream()
                .filter(it -> adopts.test(it)
                        || it.read().get("status", "adoption", "statefulSet").is(statefulSet)
                        || asker.annotation(QuorateAnnotations.ADOPTED_BY)
                                .equals(Optional.of(it.id().name())))
                .flatMap(it -> find(it.id(), asker).copies().stream())
                .filter(adopts)
                .toList();
    }

    @Override
    public List<Manifest> labelled(GroupKind kind, Map<String, String> labels, Manifest asker) {
        String namespace = asker.id().namespace();
        return selected
                .computeIfAbsent(List.of(kind, namespace, labels), key -> cluster.read(kind, namespace, labels))
                .stream()
                .filter(it -> !it.isTerminating() && !it.id().equals(asker.id()))
                .sorted(Comparator.comparing(it -> it.id().name()))
                .toList();
    }

    /** Whoever checks a StatefulSet needs no right to QuorumClusters. */
    private List<Manifest> clustersIn(String namespace) {
        try {
            return cluster.cached(GroupKind.QUORUM_CLUSTER, namespace);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            return List.of();
        }
    }

    private List<Manifest> pods(String namespace, Map<String, String> labels) {
        return selected.computeIfAbsent(List.of(namespace, labels), key -> cluster.read(POD, namespace, labels));
    }

    @Override
    public Optional<Boolean> hasClaim(Ensemble ensemble, Member member) {
        String namespace = ensemble.id().object().namespace();
        return Optional.of(ensemble.claimsOf(member).stream()
                .flatMap(name -> cluster.read(CLAIM.named(namespace, name)).stream())
                .anyMatch(claim -> !claim.isTerminating()));
    }

    @Override
    public <T> T once(Object key, Class<T> type, Supplier<T> work) {
        return type.cast(remembered.computeIfAbsent(key, it -> work.get()));
    }

    @Override
    public Optional<EnsembleHealth> health(Ensemble ensemble) {
        return observed.computeIfAbsent(ensemble.id(), key -> observe(ensemble));
    }

    /** Reads the pods and claims now. With no pod at all and nothing under way there is nothing to say. */
    public Optional<EnsembleHealth> observe(Ensemble ensemble) {
        ObjectId object = ensemble.id().object();
        Map<String, String> labels = ensemble.workload().podLabels();
        Map<String, Manifest> pods = new HashMap<>();
        if (!labels.isEmpty()) {
            cluster.read(POD, object.namespace(), labels)
                    .forEach(pod -> pods.put(pod.id().name(), pod));
        }
        // The voters of a cluster that adopts include the old members, which lack its labels.
        if (!ensemble.isStatefulSet()) {
            ensemble.adoption()
                    .ifPresent(link -> ensemble.members().stream()
                            .filter(link::isOld)
                            .forEach(old -> cluster.read(POD.named(object.namespace(), old.name()))
                                    .ifPresent(pod -> pods.put(old.name(), pod))));
        }
        Map<String, String> healthy = new HashMap<>();
        Set<List<Object>> revisions = new HashSet<>();
        Set<Integer> templates = new HashSet<>();
        List<Version> versions = new ArrayList<>();
        for (Member member : ensemble.members()) {
            Manifest pod = pods.get(member.name());
            if (pod != null) {
                templates.add(member.template());
                revisions.add(List.of(member.template(), pod.labels().getOrDefault("controller-revision-hash", "")));
                if (isReady(pod) && hasSoundClaims(pod)) {
                    healthy.put(member.name(), pod.metadata("uid").orEmpty());
                    versionOf(pod, ensemble).ifPresent(versions::add);
                }
            }
        }
        Map<String, Boolean> outside = new TreeMap<>();
        outsidePods(ensemble).forEach((name, pod) -> {
            Optional<Manifest> sound = pod.filter(it -> isReady(it) && hasSoundClaims(it));
            sound.ifPresent(it -> healthy.put(name, it.metadata("uid").orEmpty()));
            outside.put(name, sound.isPresent());
        });
        Optional<String> operation = operationOn(object);
        boolean rollingOut = ensemble.workload().rollingOut() || revisions.size() > templates.size();
        return pods.isEmpty() && operation.isEmpty()
                ? Optional.empty()
                : Optional.of(new EnsembleHealth(healthy, rollingOut, operation, Optional.empty(), versions, outside));
    }

    /** By name, the pod of each voter that another StatefulSet of the namespace stands for, if it is there. */
    private Map<String, Optional<Manifest>> outsidePods(Ensemble ensemble) {
        List<String> names = ensemble.outsideNames();
        String namespace = ensemble.id().object().namespace();
        Map<String, Optional<Manifest>> pods = new HashMap<>();
        for (Manifest set : names.isEmpty() ? List.<Manifest>of() : cluster.cached(GroupKind.STATEFUL_SET, namespace)) {
            String own = set.id().name();
            List<String> wanted = names.stream()
                    .map(name -> name.equals(own) ? name + "-0" : name)
                    .filter(name -> name.replaceFirst("-\\d+$", "").equals(own) && !name.equals(own))
                    .toList();
            List<Manifest> running = wanted.isEmpty()
                    ? List.of()
                    : cluster.read(
                            POD,
                            namespace,
                            set.read().get("spec", "selector", "matchLabels").scalars());
            wanted.forEach(name -> pods.put(
                    name,
                    running.stream().filter(it -> it.id().name().equals(name)).findFirst()));
        }
        return pods;
    }

    /** Nothing if its containers disagree, since a sidecar may use another release of the engine's image. */
    private static Optional<Version> versionOf(Manifest pod, Ensemble ensemble) {
        List<Version> versions = pod.read().get("spec", "containers").items().stream()
                .flatMap(container -> container.get("image").scalar().stream())
                .flatMap(image -> ensemble.engine().versions().of(ImageReference.parse(image)).stream())
                .distinct()
                .toList();
        return versions.size() == 1 ? Optional.of(versions.get(0)) : Optional.empty();
    }

    public static boolean isReady(Manifest pod) {
        return !pod.isTerminating()
                && pod.read().get("status", "conditions").items().stream()
                        .anyMatch(it ->
                                it.get("type").is("Ready") && it.get("status").is("True"));
    }

    /** A deleted claim lingers while its pod runs, but that member is as good as gone. So is one with the wrong data. */
    private boolean hasSoundClaims(Manifest pod) {
        return pod.read().get("spec", "volumes").items().stream()
                .flatMap(volume -> volume.get("persistentVolumeClaim", "claimName").scalar().stream())
                .flatMap(name -> cluster.read(CLAIM.named(pod.id().namespace(), name)).stream())
                .noneMatch(claim -> claim.isTerminating()
                        || claim.annotation(QuorateAnnotations.DIVERGED).equals(Optional.of("true")));
    }

    private Optional<String> operationOn(ObjectId target) {
        return readers.kinds(Reader.Role.OPERATES).stream()
                .flatMap(kind -> cluster.cached(kind, target.namespace()).stream())
                .filter(operation -> readers.read(operation, this).actingOn().equals(Optional.of(target)))
                .map(operation -> operation.id().name())
                .sorted()
                .findFirst();
    }
}
