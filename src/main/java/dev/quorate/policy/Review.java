package dev.quorate.policy;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.model.Change;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
    private final List<Manifest> objects;
    private final Map<Manifest, Manifest> predecessors;

    /** What one object gave, with its reading if that is an operation still to be applied. */
    private record Outcome(List<Finding> findings, int ensembles, Optional<Reading> pending) {}

    Review(
            Readers readers,
            Assessor assessor,
            List<ManifestFile> files,
            List<ManifestFile> baseline,
            boolean hasBaseline) {
        this.readers = readers;
        this.assessor = assessor;
        this.files = files;
        this.hasBaseline = hasBaseline;
        this.patches = new Patches(files);
        this.oldPatches = new Patches(baseline);
        this.breakage = new Breakage(baseline);
        this.before = new ManifestIndex(oldPatches.wholeObjects(), null);
        this.after = new ManifestIndex(patches.wholeObjects(), before);
        this.objects = patches.wholeObjects().stream().filter(readers::reads).toList();
        this.predecessors = Pairing.pair(
                oldPatches.wholeObjects().stream().filter(readers::reads).toList(), objects);
    }

    Verdict verdict() {
        List<Outcome> outcomes = objects.parallelStream().map(this::judge).toList();
        List<Finding> findings = new ArrayList<>();
        outcomes.forEach(outcome -> findings.addAll(outcome.findings));
        findings.addAll(new Operations(readers, assessor, after, this::baselineOf, hasBaseline)
                .judge(outcomes.stream()
                        .flatMap(outcome -> outcome.pending.stream())
                        .toList()));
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
        if (Waivers.optsOut(manifest)) {
            if (old == null || old.ensembles().isEmpty() || Waivers.optsOut(old.manifest())) {
                return new Outcome(List.of(), 0, Optional.empty());
            }
            findings.add(assessor.optOut(manifest));
        }
        Subject whole = Subject.of(manifest);
        findings.addAll(ask(whole, old, rule -> rule.checkObject(old, now)));
        for (Ensemble ensemble : now.ensembles()) {
            Change change = new Change(
                    old == null ? null : old.ensemble(ensemble.part()).orElse(null), ensemble, null);
            findings.addAll(
                    ask(whole.part(ensemble.part(), ensemble.declaration()), old, rule -> rule.checkChange(change)));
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
