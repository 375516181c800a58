package dev.quorate.policy;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Change;
import dev.quorate.model.Context;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Reading;
import dev.quorate.reader.Readers;
import dev.quorate.rule.Finding;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Rule;
import dev.quorate.rule.Rules;
import dev.quorate.rule.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the {@link Checker}: pairs objects with their baseline, reads both, and asks every rule. */
final class Review {
    private final Readers readers;
    private final Assessor assessor;
    private final List<ManifestFile> files;
    private final boolean hasBaseline;
    private final Patches patches;
    private final Patches oldPatches;
    private final Breakage breakage;
    private final ManifestIndex before;
    private final ManifestIndex after;
    private final Baseline baseline;
    private final List<Manifest> objects;
    private final List<Manifest> oldObjects;
    private final Map<Manifest, Manifest> predecessors;

    /** What one object gave, with its reading if that is an operation still to be applied. */
    private record Outcome(List<Finding> findings, int ensembles, Optional<Reading> pending) {}

    /**
     * Prepares the run.
     *
     * @param cluster asked for whatever neither side holds
     */
    Review(
            Readers readers,
            Assessor assessor,
            List<ManifestFile> files,
            @Nullable Baseline baseline,
            @Nullable Context cluster) {
        this.readers = readers;
        this.assessor = assessor;
        this.files = files;
        this.hasBaseline = baseline != null;
        this.baseline = baseline == null ? Baseline.of(List.of()) : baseline;
        this.patches = new Patches(files);
        this.oldPatches = new Patches(this.baseline.files());
        this.breakage = new Breakage(this.baseline.files());
        this.before = new ManifestIndex(oldPatches.wholeObjects(), cluster);
        this.after = new ManifestIndex(patches.wholeObjects(), before);
        this.objects = patches.wholeObjects().stream().filter(readers::reads).toList();
        this.oldObjects =
                oldPatches.wholeObjects().stream().filter(readers::reads).toList();
        this.predecessors = Pairing.pair(oldObjects, objects);
    }

    Verdict verdict() {
        List<Outcome> outcomes = objects.parallelStream().map(this::judge).toList();
        List<Finding> findings = new ArrayList<>();
        outcomes.forEach(outcome -> findings.addAll(outcome.findings));
        List<Reading> pending =
                outcomes.stream().flatMap(outcome -> outcome.pending.stream()).toList();
        findings.addAll(new Operations(readers, assessor, after, this::baselineOf, hasBaseline).judge(pending));
        findings.addAll(judgeDeletions(pending));
        findings.addAll(judgePatches());
        List<Finding> broken = breakage.findings(files);
        findings.addAll(broken);
        findings.sort(Finding.ORDER);
        return new Verdict(
                List.copyOf(findings),
                new Verdict.Coverage(
                        files.size(),
                        files.stream().mapToInt(ManifestFile::objects).sum(),
                        outcomes.stream().mapToInt(Outcome::ensembles).sum(),
                        count(ManifestFile.Content.OTHER),
                        count(ManifestFile.Content.TEMPLATE),
                        (int) broken.stream()
                                .filter(it -> it.severity() == Severity.ERROR)
                                .count(),
                        hasBaseline));
    }

    private Optional<Reading> baselineOf(Manifest manifest) {
        return Optional.ofNullable(predecessors.get(manifest)).map(old -> readers.read(old, before));
    }

    private Outcome judge(Manifest manifest) {
        try {
            return compare(manifest);
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "checking %s in %s failed: %s"
                            .formatted(manifest, manifest.source().name(), e),
                    e);
        }
    }

    private Outcome compare(Manifest manifest) {
        Reading now = readers.read(manifest, after);
        Reading old = baselineOf(manifest).orElse(null);
        List<Finding> findings = new ArrayList<>();
        if (assessor.optsOut(manifest)) {
            if (old == null || old.ensembles().isEmpty() || assessor.optsOut(old.manifest())) {
                return new Outcome(List.of(), 0, Optional.empty());
            }
            findings.add(assessor.optOut(manifest));
        }
        Subject whole = Subject.of(manifest);
        findings.addAll(ask(whole, old, rule -> rule.checkObject(old, now)));
        for (Ensemble ensemble : now.ensembles()) {
            Change change = new Change(
                    old == null ? null : old.ensemble(ensemble.part()).orElse(null), ensemble, null, after::health);
            findings.addAll(
                    ask(whole.part(ensemble.part(), ensemble.declaration()), old, rule -> rule.checkChange(change)));
        }
        for (Ensemble gone : old == null ? List.<Ensemble>of() : old.ensembles()) {
            if (!now.hasPart(gone.part()) && now.malformed().isEmpty()) {
                Subject part = whole.part(gone.part(), whole.anchor())
                        .targeting(gone.declaration().manifest());
                findings.addAll(ask(part, old, rule -> rule.checkRemoval(gone)));
            }
        }
        if (old == null && now.concernsQuorum()) {
            breakage.unreadBaseline(manifest)
                    .flatMap(problem -> assessor.assess(NotChecked.ID, problem, whole))
                    .ifPresent(findings::add);
        }
        boolean happened = old != null
                && old.operation()
                        .flatMap(earlier -> now.operation().filter(it -> it.repeats(earlier)))
                        .isPresent();
        return new Outcome(
                findings,
                now.ensembles().size(),
                Optional.of(now).filter(it -> it.operation().isPresent() && !happened));
    }

    private List<Finding> ask(Subject subject, @Nullable Reading old, Function<Rule, List<Problem>> question) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : Rules.ALL) {
            for (Problem problem : question.apply(rule)) {
                boolean standing = old == null && breakage.heldLineOf(subject.locate(problem));
                assessor.assess(rule.id(), standing ? problem.asStanding() : problem, subject)
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** An object is not gone if its file cannot be read, or if an operation still names it. */
    private List<Finding> judgeDeletions(List<Reading> pending) {

        Set<Manifest> paired = new HashSet<>(predecessors.values());
        Set<ObjectId> targets = pending.stream()
                .map(it -> it.operation().orElseThrow().target().value())
                .collect(Collectors.toSet());
        Set<String> unread = files.stream()
                .filter(file -> file.content() == ManifestFile.Content.TEMPLATE
                        || !file.broken().isEmpty())
                .map(ManifestFile::path)
                .collect(Collectors.toSet());
        Predicate<Manifest> inView = old -> !unread.contains(old.source().path())
                && !baseline.mayLiveElsewhere().test(old);
        Set<String> namespaces = namespaces(oldPatches.wholeObjects().stream().filter(inView));
        namespaces.removeAll(namespaces(patches.wholeObjects().stream()));
        List<Finding> findings = new ArrayList<>();
        for (Manifest old : oldObjects) {
            boolean deleted = !paired.contains(old) && !targets.contains(old.id()) && inView.test(old);
            if ((deleted || namespaces.contains(old.id().namespace())) && !assessor.optsOut(old)) {
                Reading reading = readers.read(old, before);
                for (Ensemble gone : reading.ensembles()) {
                    findings.addAll(ask(
                            Subject.of(old).part(gone.part(), gone.declaration()),
                            reading,
                            rule -> rule.checkRemoval(gone)));
                }
            }
        }
        return findings;
    }

    private static Set<String> namespaces(Stream<Manifest> manifests) {
        return manifests
                .filter(Checker::isNamespace)
                .map(it -> it.id().name())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** A patch is half an object. Judged alone it would raise false alarms, and passed in silence it would hide real ones. */
    private List<Finding> judgePatches() {
        Map<Manifest, Manifest> earlier = Pairing.pair(oldPatches.patches(), patches.patches());
        List<Finding> findings = new ArrayList<>();
        for (Manifest patch : patches.patches()) {
            Manifest old = earlier.get(patch);
            if (readers.reads(patch) && (old == null || !old.sameContent(patch)) && patchesEnsemble(patch)) {
                Problem problem = Problem.of(
                        hasBaseline ? Severity.WARNING : Severity.INFO,
                        patch.read().get("spec"),
                        "This is a Kustomize patch to an ensemble, and only the built result can be judged.",
                        "Lint the output of kustomize build, with that of the baseline as --before.");
                assessor.assess(NotChecked.ID, problem, Subject.of(patch)).ifPresent(findings::add);
            }
        }
        return findings;
    }

    private boolean patchesEnsemble(Manifest patch) {
        return !readers.read(patch, after).ensembles().isEmpty()
                || after.inAnyNamespace(patch.id()).stream()
                        .anyMatch(base -> !readers.read(base, after).ensembles().isEmpty());
    }

    private int count(ManifestFile.Content content) {
        return (int) files.stream().filter(file -> file.content() == content).count();
    }
}
