package dev.quorate.scan;

import dev.quorate.check.Checker;
import dev.quorate.check.InputVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.lookup.Environments;
import dev.quorate.check.lookup.ManifestIndex;
import dev.quorate.check.lookup.SideLookup;
import dev.quorate.check.reader.AdoptionReader;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.availability.LiveQuorum;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.EnsembleId;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Parallel;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.report.ScanResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what runs in a cluster as it stands. It only reads, and never asks for a Secret. */
public final class ClusterScan {
    private static final GroupKind QUORUM_OPERATION = new GroupKind("quorate.dev", "QuorumOperation");

    private final Checker checker;
    private final Readers readers;
    private final InputVerdicts verdicts;
    private final ClusterReads reads;
    private final Map<ObjectId, ObjectId> scaled = new ConcurrentHashMap<>();

    /** One that scans once. */
    public ClusterScan(Checker checker, ClusterView cluster) {
        this.checker = checker;
        this.readers = checker.readers();
        this.verdicts = new InputVerdicts(checker);
        this.reads = new ClusterReads(cluster);
    }

    /** The kinds that may hold an ensemble or set its size. An operation or a backup is a request, and no state. */
    static List<GroupKind> listedKinds(Readers readers) {
        return Stream.of(Reader.Role.DECLARES, Reader.Role.LINT_ONLY, Reader.Role.AUTOSCALES)
                .flatMap(role -> readers.kinds(role).stream())
                .filter(kind -> !kind.equals(QUORUM_OPERATION) && !kind.equals(GroupKind.QUORUM_BACKUP))
                .sorted(Comparator.comparing(GroupKind::toString))
                .toList();
    }

    /** Every kind that a scan may get or list. */
    public static Set<GroupKind> readKinds(Readers readers) {
        Set<GroupKind> kinds = new HashSet<>(listedKinds(readers));
        kinds.addAll(readers.consultedKinds());
        kinds.addAll(Set.of(LiveLookup.POD, LiveLookup.CLAIM));
        return kinds;
    }

    /** Whether the cluster shows that it has no such namespace. Its lists would only be empty. */
    public static boolean lacks(ClusterView cluster, String namespace) {
        List<Manifest> found = new ArrayList<>();
        return new ClusterReads(cluster).get(ClusterView.NAMESPACE.named("", namespace), found::add) && found.isEmpty();
    }

    /**
     * Scans some namespaces.
     *
     * @param namespaces their names, or only {@link ClusterView#EVERYWHERE}
     * @param own the namespace to scan in place of the cluster, if the account may see no others
     */
    public ScanResult of(List<String> namespaces, String own) {
        List<Manifest> objects = withoutAdopted(new EnsembleFinder(reads, readers).find(namespaces, own));
        Snapshot snapshot = new Snapshot(reads, readKinds(readers), namespaces.contains(ClusterView.EVERYWHERE));
        List<RunningEnsemble> running = snapshot.settle(() -> observe(objects, snapshot));
        // With these among the objects, a finding can point at the Service, budget or policy that is its cause.
        List<Manifest> related = snapshot.held(kind -> RelatedKind.of(kind).isPresent());
        Verdict verdict = verdicts.ofRunning(
                Stream.concat(objects.stream(), related.stream()).toList(), new LiveLookup(snapshot, readers));

        Set<EnsembleId> judged = verdict.coverage().checked().stream()
                .map(it -> new EnsembleId(it.object().id(), it.part()))
                .collect(Collectors.toSet());
        Set<String> occupied =
                running.stream().map(it -> it.id().object().namespace()).collect(Collectors.toSet());
        Map<EnsembleId, ScanResult.Health> health = new HashMap<>();
        UnreadLists unread = new UnreadLists(reads.failures(), readers, occupied);
        List<Finding> observed = new ArrayList<>(unread.findings(verdicts));
        for (RunningEnsemble ensemble :
                running.stream().filter(it -> judged.contains(it.id())).toList()) {
            ensemble.health()
                    .ifPresentOrElse(
                            it -> health.put(ensemble.id(), it),
                            () -> unknownHealth(ensemble).ifPresent(observed::add));
            ensemble.concern()
                    .flatMap(it -> verdicts.ofObserved(Rule.idOf(LiveQuorum.class), it.severity(), it.text()))
                    .ifPresent(observed::add);
        }
        return new ScanResult(
                checker.withWaivers(
                        verdicts.withObserved(verdict, observed, unread.entries()),
                        List.of(ManifestFile.of(objects)),
                        Optional.empty(),
                        false),
                String.join(", ", namespaces),
                health);
    }

    /** The object whose ensemble a finding of this scan is about. */
    ObjectId ensembleOf(Finding finding) {
        return scaled.getOrDefault(finding.holder().id(), finding.holder().id());
    }

    /** The rules that the policy does not turn off for the object. */
    List<String> rulesFor(Manifest object) {
        Reading.InputError anything = new Reading.InputError(object.read(), "", "");
        return checker.policy().ruleIds().stream()
                .filter(rule ->
                        verdicts.ofObserved(rule, Severity.INFO, anything).isPresent())
                .toList();
    }

    /** Whether every object of its kind in its namespace was seen. */
    boolean hasListed(ObjectId id) {
        return Stream.of(id.namespace(), ClusterView.EVERYWHERE)
                .noneMatch(namespace -> reads.failures().containsKey(new Listing(GroupKind.of(id), namespace)));
    }

    /** Why some of what the ensembles of a namespace may lean on was not read. */
    List<String> unreadIn(String namespace) {
        return reads.failures().entrySet().stream()
                .filter(it -> it.getKey().namespace().isEmpty()
                        || it.getKey().namespace().equals(namespace))
                .filter(it -> !readers.kinds(Reader.Role.DECLARES)
                                .contains(it.getKey().kind())
                        && !readers.kinds(Reader.Role.LINT_ONLY)
                                .contains(it.getKey().kind()))
                .map(it -> UnreadLists.reason(it.getKey(), it.getValue()))
                .toList();
    }

    /** Once its adoption has begun, a StatefulSet's voters count as the cluster's, and its other pods are retired. */
    private List<Manifest> withoutAdopted(List<Manifest> objects) {
        ObjectLookup lookup = new SideLookup(new ManifestIndex(objects, Environments.ONE), null);
        return objects.stream()
                .filter(it -> !GroupKind.STATEFUL_SET.isKindOf(it) || !AdoptionReader.hasBegun(it, lookup))
                .toList();
    }

    private List<RunningEnsemble> observe(List<Manifest> objects, Snapshot snapshot) {
        LiveLookup lookup = new LiveLookup(snapshot, readers);
        return Parallel.flatMap(objects, object -> {
            Reading reading = readers.read(object, lookup);
            reading.autoscaling().stream()
                    .flatMap(it -> it.ensembles().stream())
                    .forEach(it -> scaled.put(object.id(), it.id().object()));
            return reading.ensembles().stream()
                    .map(it -> RunningEnsemble.of(it, lookup, snapshot))
                    .toList();
        });
    }

    private Optional<Finding> unknownHealth(RunningEnsemble ensemble) {
        String part = ensemble.id().part();
        return verdicts.ofObserved(
                NotChecked.ID,
                Severity.INFO,
                new Reading.InputError(
                        ensemble.size(),
                        "Quorate could not find the pod of every voter%s, so it cannot tell how many are healthy."
                                .formatted(part.isEmpty() ? "" : " of the " + part),
                        "Ask the engine or its operator."));
    }
}
