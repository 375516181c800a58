package dev.quorate.check;

import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.baseline.Wholes;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.lookup.Environments;
import dev.quorate.check.lookup.ManifestIndex;
import dev.quorate.check.lookup.SideLookup;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.policy.Policy;
import dev.quorate.check.policy.WaiverAudit;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.reader.statefulset.BitnamiRemovalJob;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Disruption;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RecordingLookup;
import dev.quorate.model.value.GroupKind;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on a change. It keeps nothing between calls, and may be called from several threads. */
public final class Checker {
    private final Readers readers;
    private final Set<ObjectId> definitionIds;
    private final List<List<Manifest>> definitions;
    private final Policy policy;
    private final Policy former;
    private final Clock clock;

    public Checker(Policy policy, Clock clock) {
        this(
                policy,
                policy,
                clock,
                new Readers(
                        policy.engines(),
                        policy.apis(),
                        policy.forbiddenInAnnotations().isEmpty()),
                List.of());
    }

    private Checker(Policy policy, Policy former, Clock clock, Readers readers, List<List<Manifest>> definitions) {
        this.readers = readers;
        this.definitions = definitions;
        this.definitionIds = readers.kinds().stream().map(GroupKind::definition).collect(Collectors.toSet());
        this.policy = policy;
        this.former = former;
        this.clock = clock;
    }

    /** One that also knows these CRDs. Those in the input come first, and then those that it knew before. */
    public Checker withCrds(List<Manifest> crds) {
        return new Checker(
                policy,
                former,
                clock,
                readers,
                Stream.concat(Stream.of(crds), definitions.stream()).toList());
    }

    /** One that knows the policy of the baseline, whose waivers show what was let through on purpose. */
    public Checker withBaselinePolicy(Policy earlier) {
        return new Checker(policy, earlier, clock, readers, definitions);
    }

    /**
     * The verdict on a change that also edits the policy, with what the baseline's policy would not excuse.
     *
     * @param former the same change under that policy
     * @param baseline as that policy sees it
     */
    public Verdict withoutLoosening(Verdict verdict, Verdict former, Baseline baseline) {
        ObjectLookup old =
                new SideLookup(new ManifestIndex(ManifestFile.manifestsIn(baseline.files()), Environments.ONE), null);
        Predicate<String> heldEnsemble = path -> baseline.files().stream()
                .filter(file -> file.path().equals(path))
                .flatMap(file -> file.manifests().stream())
                .anyMatch(it ->
                        readers.reads(it) && !readers.read(it, old).ensembles().isEmpty());
        return new PolicyLoosening(assessor(), heldEnsemble).undo(verdict, former);
    }

    /**
     * The verdict on these files with their waivers and the policy's listed.
     *
     * @param whole whether they are all that the policy is for
     */
    public Verdict withWaivers(Verdict verdict, List<ManifestFile> files, Optional<Baseline> baseline, boolean whole) {
        WaiverAudit audit = new WaiverAudit(
                policy,
                today(),
                files,
                baseline.map(Baseline::files).orElse(List.of()),
                () -> baseline.map(it -> transitions(files, it)).orElse(List.of()));
        return new Verdict(
                verdict.findings(),
                verdict.coverage()
                        .listing(audit.waivers(whole && verdict.coverage().isComplete())));
    }

    /** Whether it is the CRD of a kind that is read. */
    public boolean isDefinition(Manifest manifest) {
        return definitionIds.contains(manifest.id());
    }

    /** Whether the object can bear on a verdict. A caller may drop all others before it checks. */
    public boolean wants(Manifest manifest) {
        return readers.reads(manifest)
                || readers.consults(manifest)
                || Readers.runsPods(manifest)
                || BitnamiRemovalJob.read(manifest).isPresent()
                || KustomizePatches.listsPatches(manifest)
                || isNamespace(manifest)
                || isDefinition(manifest);
    }

    public static boolean isNamespace(Manifest manifest) {
        return manifest.id().group().isEmpty() && manifest.id().kind().equals("Namespace");
    }

    /** False only if no change to this has a safe fix, which takes one reading to tell. */
    public boolean mayHaveSafeFix(Manifest object, ObjectLookup cluster) {
        if (!readers.kinds(Reader.Role.DECLARES).contains(GroupKind.of(object.id()))
                || readers.wholeOf(object).isPresent()) {
            return true;
        }
        Reading reading = readers.read(object, cluster);
        return !reading.otherParts().isEmpty()
                || reading.ensembles().stream()
                        .anyMatch(ensemble -> RuleCatalogue.ALL.stream().anyMatch(rule -> rule.mayFixSafely(ensemble)));
    }

    /** With no baseline: everything counts as being created, and each operation is applied on its own. */
    public Verdict check(List<ManifestFile> files) {
        return review(files, null, null).verdict();
    }

    public Verdict check(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).verdict();
    }

    /** With a cluster to ask for related objects and for the health of members. */
    public Verdict check(List<ManifestFile> files, Baseline baseline, ObjectLookup cluster) {
        return review(files, baseline, cluster).verdict();
    }

    /** Each object that a reader reads, with its earlier self, and then those that the change deletes. */
    public List<ObjectTransition> transitions(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).transitions();
    }

    public List<ObjectTransition> transitions(List<ManifestFile> files, Baseline baseline, ObjectLookup cluster) {
        return review(files, baseline, cluster).transitions();
    }

    /** The objects of the baseline that the change deletes, among those that are read or looked up. */
    public List<ObjectId> deleted(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).deleted();
    }

    /** A problem that no rule found, as the policy and the waivers have it. */
    public Optional<Finding> assess(String rule, Problem problem, Supplier<String> change) {
        return assessor()
                .assess(
                        rule,
                        problem,
                        FindingSubject.of(problem.fields().get(0).manifest()).naming((id, it) -> change.get()));
    }

    /** What it means to take one member down, by evicting it or deleting its claim. */
    public List<Finding> checkDisruption(Ensemble ensemble, Disruption disruption, EnsembleHealth health) {
        FindingAssessor assessor = assessor();
        Manifest object = ensemble.declaration().manifest();
        if (assessor.optsOut(object)) {
            return List.of();
        }
        FindingSubject subject = FindingSubject.of(object).part(ensemble.part(), ensemble.declaration());
        Change change = Change.disrupting(ensemble, disruption, health);
        if (change.isMoot()) {
            return List.of();
        }
        return RuleCatalogue.ALL.stream()
                .flatMap(rule -> rule.checkChange(change).stream()
                        .filter(problem -> !problem.standing())
                        .flatMap(problem -> assessor.assess(rule.id(), problem, subject.in(change)).stream()))
                .toList();
    }

    public Readers readers() {
        return readers;
    }

    public Policy policy() {
        return policy;
    }

    private FindingAssessor assessor() {
        return new FindingAssessor(policy, former, clock.instant());
    }

    private LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    }

    private CheckRun review(List<ManifestFile> files, @Nullable Baseline baseline, @Nullable ObjectLookup cluster) {
        ObjectLookup known = SchemaCheck.among(List.of(), null);
        for (List<Manifest> crds : definitions) {
            known = SchemaCheck.among(crds, known);
        }
        Wholes change = Wholes.of(files, baseline, readers, cluster);
        return new CheckRun(readers, assessor(), change.files(), change.baseline(), cluster, known);
    }

    /**
     * The names by which an ensemble may have more to it than these objects show: its own, and each that its reader asks for in vain. None if the
     * object declares no ensemble.
     */
    public Set<String> namesMissingFor(Manifest object, List<Manifest> beside) {
        RecordingLookup lookup = new RecordingLookup(new SideLookup(new ManifestIndex(beside, Environments.ONE), null));
        return readers.read(object, lookup).ensembles().isEmpty()
                ? Set.of()
                : Stream.concat(Stream.of(object.id()), lookup.dependencies().missing().stream())
                        .map(ObjectId::name)
                        .collect(Collectors.toSet());
    }
}
