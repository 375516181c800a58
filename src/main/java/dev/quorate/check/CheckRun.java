package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Parallel;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the {@link Checker}: pairs objects with their baseline, reads both, and asks every rule. */
final class CheckRun {
    private final Readers readers;
    private final FindingAssessor assessor;
    private final List<ManifestFile> files;
    private final boolean hasBaseline;
    private final KustomizePatches patches;
    private final KustomizePatches oldPatches;
    private final UnreadableInputCheck breakage;
    private final Baseline baseline;
    private final List<Manifest> objects;
    private final DeletionCheck deletions;
    private final ChangeSides sides;
    private final SchemaCheck schemas;

    /** What one object gave, with its reading if it is an operation, and whether the baseline held that already. */
    private record Outcome(
            List<Finding> findings,
            List<Verdict.CheckedEnsemble> ensembles,
            Optional<Reading> operation,
            boolean happened) {}

    /**
     * Prepares the run.
     *
     * @param cluster asked for whatever neither side holds
     * @param definitions the CRDs that are known apart from the input
     */
    CheckRun(
            Readers readers,
            FindingAssessor assessor,
            List<ManifestFile> files,
            @Nullable Baseline baseline,
            @Nullable ObjectLookup cluster,
            ObjectLookup definitions) {
        this.readers = readers;
        this.assessor = assessor;
        this.files = files;
        this.hasBaseline = baseline != null;
        this.baseline = baseline == null ? Baseline.of(List.of()) : baseline;
        this.patches = new KustomizePatches(files);
        this.oldPatches = new KustomizePatches(this.baseline.files());
        this.breakage = new UnreadableInputCheck(this.baseline.files());
        this.objects = patches.wholeObjects().stream().filter(readers::reads).toList();
        this.deletions = new DeletionCheck(assessor, files, this.baseline);
        this.sides = new ChangeSides(
                readers, oldPatches.wholeObjects(), patches.wholeObjects(), cluster, deletions::isInView);
        this.schemas = new SchemaCheck(oldPatches.wholeObjects(), patches.wholeObjects(), definitions);
    }

    Verdict verdict() {
        List<Outcome> outcomes = Parallel.map(objects, this::judge);
        List<Finding> findings = new ArrayList<>();
        outcomes.forEach(outcome -> findings.addAll(outcome.findings));
        List<Reading> pending = outcomes.stream()
                .filter(it -> !it.happened)
                .flatMap(it -> it.operation.stream())
                .toList();
        List<Reading> happened = outcomes.stream()
                .filter(Outcome::happened)
                .flatMap(it -> it.operation.stream())
                .toList();
        findings.addAll(new OperationCheck(readers, assessor, sides, hasBaseline, happened).judge(pending));
        findings.addAll(deletions.judge(sides, oldPatches.wholeObjects(), pending, this::newcomersLike));
        findings.addAll(patches.findings(oldPatches, hasBaseline, this::declaresEnsemble, assessor));
        List<Finding> broken = breakage.findings(files);
        findings.addAll(broken);
        findings.sort(Finding.ORDER);
        return new Verdict(
                List.copyOf(findings),
                new Verdict.Coverage(
                        files.size(),
                        files.stream().mapToInt(ManifestFile::objects).sum(),
                        outcomes.stream().flatMap(it -> it.ensembles.stream()).toList(),
                        broken.stream().map(this::unchecked).toList(),
                        count(ManifestFile.Content.OTHER) + count(ManifestFile.Content.EMPTY),
                        count(ManifestFile.Content.TEMPLATE),
                        (int) broken.stream()
                                .filter(it -> it.severity() == Severity.ERROR)
                                .count(),
                        hasBaseline,
                        Verdict.Renderings.NONE,
                        List.of()));
    }

    private Verdict.Unchecked unchecked(Finding broken) {
        SourceText file = broken.place().source();
        EnsembleHints hints = new EnsembleHints(assessor.policy(), readers);
        return new Verdict.Unchecked(
                file,
                broken.message(),
                hints.inTemplate(file.name(), file.text())
                        .or(() -> hints.inName(PosixPaths.name(file.name())))
                        .isPresent());
    }

    List<ObjectTransition> transitions() {
        return Stream.concat(
                        objects.stream()
                                .map(now ->
                                        new ObjectTransition(sides.baselineOf(now), Optional.of(sides.readAfter(now)))),
                        oldPatches.wholeObjects().stream()
                                .filter(old -> readers.reads(old) && isDeleted(old))
                                .map(old -> new ObjectTransition(Optional.of(sides.readBefore(old)), Optional.empty())))
                .toList();
    }

    List<ObjectId> deleted() {
        return oldPatches.wholeObjects().stream()
                .filter(old -> readers.reads(old) ? isDeleted(old) : sides.deletes(old))
                .map(Manifest::id)
                .distinct()
                .toList();
    }

    private boolean isDeleted(Manifest old) {
        return !sides.pairing().hasSuccessor(old) && deletions.isInView(old) && !sides.isPatch(old);
    }

    /** The ensembles of new objects that share the old one's kind, and its file or else its name. */
    private Stream<Ensemble> newcomersLike(Manifest old) {
        return sides.pairing().newcomers().stream()
                .filter(it -> GroupKind.of(it.id()).equals(GroupKind.of(old.id()))
                        && (it.source().path().equals(old.source().path())
                                || it.id().name().equals(old.id().name())))
                // Its namesake in another stage is no new name for it.
                .filter(it -> !it.id().equals(old.id()))
                .flatMap(it -> sides.readAfter(it).ensembles().stream());
    }

    private Outcome judge(Manifest manifest) {
        try {
            return compare(manifest);
        } catch (ClusterUnavailableException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "checking %s in %s failed: %s"
                            .formatted(manifest, manifest.source().name(), e),
                    e);
        }
    }

    private Outcome compare(Manifest manifest) {
        List<ChangeSides.Comparison> comparisons = sides.compare(manifest);
        List<Finding> findings = new ArrayList<>();
        for (int at = 0; at < comparisons.size(); at++) {
            ObjectCheck review = new ObjectCheck(sides, assessor, breakage, manifest, comparisons.get(at));
            if (review.isOptedOut()) {
                return new Outcome(List.of(), List.of(), Optional.empty(), false);
            }
            findings.addAll(at == 0 ? review.findingsWithSecrets(schemas) : review.findings(schemas));
        }
        Reading now = comparisons.get(0).after().reading();
        boolean happened = Optional.ofNullable(comparisons.get(0).before())
                .flatMap(old -> old.reading().operation())
                .flatMap(earlier -> now.operation().filter(it -> it.repeats(earlier)))
                .isPresent();
        return new Outcome(
                comparisons.size() == 1 ? findings : Finding.distinct(findings),
                now.ensembles().stream()
                        .map(it -> checked(it, manifest, comparisons))
                        .toList(),
                Optional.of(now).filter(it -> it.operation().isPresent()),
                happened);
    }

    private static Verdict.CheckedEnsemble checked(
            Ensemble ensemble, Manifest object, List<ChangeSides.Comparison> comparisons) {
        OptionalInt voters = ensemble.membership().state() == Membership.State.UNKNOWN
                ? OptionalInt.empty()
                : OptionalInt.of(ensemble.voters());
        return new Verdict.CheckedEnsemble(
                ensemble.engine(),
                object,
                ensemble.part(),
                voters,
                comparisons.stream().anyMatch(ChangeSides.Comparison::differs));
    }

    private boolean declaresEnsemble(Manifest manifest) {
        return readers.reads(manifest) && !sides.readAfter(manifest).ensembles().isEmpty();
    }

    private int count(ManifestFile.Content content) {
        return (int) files.stream().filter(file -> file.content() == content).count();
    }
}
