package dev.quorate.policy;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Change;
import dev.quorate.model.Context;
import dev.quorate.model.Disruption;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Health;
import dev.quorate.model.Reader;
import dev.quorate.policy.lookup.Environments;
import dev.quorate.policy.lookup.ManifestIndex;
import dev.quorate.policy.lookup.SideContext;
import dev.quorate.reader.Readers;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Rules;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
                new Readers(policy.engines(), policy.forbiddenInAnnotations().isEmpty()),
                List.of());
    }

    private Checker(Policy policy, Policy former, Clock clock, Readers readers, List<List<Manifest>> definitions) {
        this.readers = readers;
        this.definitions = definitions;
        this.definitionIds =
                readers.kinds().stream().map(Reader.Kind::definition).collect(Collectors.toSet());
        this.policy = policy;
        this.former = former;
        this.clock = clock;
    }

    /** One that also knows these CRDs. Those in the input come first, and then those that it knew before. */
    public Checker knowing(List<Manifest> crds) {
        return new Checker(
                policy,
                former,
                clock,
                readers,
                Stream.concat(Stream.of(crds), definitions.stream()).toList());
    }

    /** One that knows the policy of the baseline, whose waivers show what was let through on purpose. */
    public Checker succeeding(Policy earlier) {
        return new Checker(policy, earlier, clock, readers, definitions);
    }

    /**
     * The verdict on a change that also edits the policy, with what the baseline's policy would not excuse.
     *
     * @param former the same change under that policy
     * @param baseline as that policy sees it
     */
    public Verdict withoutLoosening(Verdict verdict, Verdict former, Baseline baseline) {
        Context old = new SideContext(
                new ManifestIndex(
                        baseline.files().stream()
                                .flatMap(it -> it.manifests().stream())
                                .toList(),
                        Environments.ONE),
                null);
        Predicate<String> heldEnsemble = path -> baseline.files().stream()
                .filter(file -> file.path().equals(path))
                .flatMap(file -> file.manifests().stream())
                .anyMatch(it ->
                        readers.reads(it) && !readers.read(it, old).ensembles().isEmpty());
        return new Loosening(assessor(), heldEnsemble).undo(verdict, former);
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
                || Patches.listsPatches(manifest)
                || isNamespace(manifest)
                || isDefinition(manifest);
    }

    public static boolean isNamespace(Manifest manifest) {
        return manifest.id().group().isEmpty() && manifest.id().kind().equals("Namespace");
    }

    /** With no baseline: everything counts as being created, and each operation is applied on its own. */
    public Verdict check(List<ManifestFile> files) {
        return review(files, null, null).verdict();
    }

    public Verdict check(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).verdict();
    }

    /** With a cluster to ask for related objects and for the health of members. */
    public Verdict check(List<ManifestFile> files, Baseline baseline, Context cluster) {
        return review(files, baseline, cluster).verdict();
    }

    /** Each object that a reader reads, with its earlier self, and then those that the change deletes. */
    public List<Transition> transitions(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).transitions();
    }

    public List<Transition> transitions(List<ManifestFile> files, Baseline baseline, Context cluster) {
        return review(files, baseline, cluster).transitions();
    }

    /** The objects of the baseline that the change deletes, among those that are read or looked up. */
    public List<ObjectId> deleted(List<ManifestFile> files, Baseline baseline) {
        return review(files, baseline, null).deleted();
    }

    /** A problem that no rule found, as the policy and the waivers have it. */
    public Optional<Finding> weigh(String rule, Problem problem) {
        return assessor()
                .assess(rule, problem, Subject.of(problem.fields().get(0).manifest()));
    }

    /** What it means to take one member down, by evicting it or deleting its claim. */
    public List<Finding> checkDisruption(Ensemble ensemble, Disruption disruption, Health health) {
        Assessor assessor = assessor();
        Manifest object = ensemble.declaration().manifest();
        if (assessor.optsOut(object)) {
            return List.of();
        }
        Subject subject = Subject.of(object).part(ensemble.part(), ensemble.declaration());
        Change change = Change.disrupting(ensemble, disruption, health);
        return Rules.ALL.stream()
                .flatMap(rule -> rule.checkChange(change).stream()
                        .filter(problem -> !problem.standing())
                        .flatMap(problem -> assessor.assess(rule.id(), problem, subject).stream()))
                .toList();
    }

    public Readers readers() {
        return readers;
    }

    public Policy policy() {
        return policy;
    }

    private Assessor assessor() {
        return new Assessor(policy, former, LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
    }

    private Review review(List<ManifestFile> files, @Nullable Baseline baseline, @Nullable Context cluster) {
        Context known = Schemas.among(List.of(), null);
        for (List<Manifest> crds : definitions) {
            known = Schemas.among(crds, known);
        }
        return new Review(readers, assessor(), files, baseline, cluster, known);
    }
}
