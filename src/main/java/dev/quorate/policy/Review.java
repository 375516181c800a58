package dev.quorate.policy;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Change;
import dev.quorate.model.Context;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import dev.quorate.model.UnavailableException;
import dev.quorate.policy.crd.Definitions;
import dev.quorate.reader.Readers;
import dev.quorate.rule.Finding;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Rule;
import dev.quorate.rule.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    private final Context oldDefinitions;
    private final Context definitions;
    private final Baseline baseline;
    private final List<Manifest> objects;
    private final Pairing pairing;
    private final Set<Reader.Kind> editedKinds;

    /** What one object gave, with its reading if it is an operation, and whether the baseline held that already. */
    private record Outcome(List<Finding> findings, int ensembles, Optional<Reading> operation, boolean happened) {}

    /**
     * Prepares the run.
     *
     * @param cluster asked for whatever neither side holds
     * @param definitions the CRDs that are known apart from the input
     */
    Review(
            Readers readers,
            Assessor assessor,
            List<ManifestFile> files,
            @Nullable Baseline baseline,
            @Nullable Context cluster,
            Context definitions) {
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
        this.oldDefinitions = definitionsAmong(oldPatches, definitions);
        this.definitions = definitionsAmong(patches, definitions);
        this.editedKinds = editedKinds(oldPatches.wholeObjects(), patches.wholeObjects());
        this.objects = patches.wholeObjects().stream().filter(readers::reads).toList();
        this.pairing = Pairing.of(
                oldPatches.wholeObjects().stream().filter(readers::reads).toList(), objects);
    }

    private static Context definitionsAmong(Patches side, Context others) {
        return new ManifestIndex(
                side.wholeObjects().stream()
                        .filter(it -> Reader.Kind.of(it.id()).equals(Reader.Kind.CRD))
                        .toList(),
                others);
    }

    /** A CRD that arrives with the change shows the old object's faults too, and does not make them new. */
    private Reading validatedOld(Reading old) {
        ObjectId crd = Reader.Kind.of(old.manifest().id()).definition();
        return Definitions.check(
                old, oldDefinitions.find(crd, old.manifest()).isEmpty() ? definitions : oldDefinitions);
    }

    Verdict verdict() {
        List<Outcome> outcomes = objects.parallelStream().map(this::judge).toList();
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
        findings.addAll(
                new Operations(readers, assessor, after, this::baselineOf, hasBaseline, happened).judge(pending));
        findings.addAll(deletions().judge(pairing, oldPatches.wholeObjects(), pending, this::newcomersLike));
        findings.addAll(patches.findings(oldPatches, hasBaseline, this::declaresEnsemble, assessor));
        List<Finding> broken = breakage.findings(files);
        findings.addAll(broken);
        findings.sort(Finding.ORDER);
        return new Verdict(
                List.copyOf(findings),
                new Verdict.Coverage(
                        files.size(),
                        files.stream().mapToInt(ManifestFile::objects).sum(),
                        outcomes.stream().mapToInt(Outcome::ensembles).sum(),
                        count(ManifestFile.Content.OTHER) + count(ManifestFile.Content.EMPTY),
                        count(ManifestFile.Content.TEMPLATE),
                        (int) broken.stream()
                                .filter(it -> it.severity() == Severity.ERROR)
                                .count(),
                        hasBaseline,
                        0,
                        0));
    }

    List<Transition> transitions() {
        Deletions deletions = deletions();
        return Stream.concat(
                        objects.stream()
                                .map(now -> new Transition(baselineOf(now), Optional.of(readers.read(now, after)))),
                        oldPatches.wholeObjects().stream()
                                .filter(old ->
                                        readers.reads(old) && !pairing.hasSuccessor(old) && deletions.isInView(old))
                                .map(old -> new Transition(Optional.of(readers.read(old, before)), Optional.empty())))
                .toList();
    }

    /** The ensembles of new objects that share the old one's kind, and its file or else its name. */
    private Stream<Ensemble> newcomersLike(Manifest old) {
        return pairing.newcomers().stream()
                .filter(it -> Reader.Kind.of(it.id()).equals(Reader.Kind.of(old.id()))
                        && (it.source().path().equals(old.source().path())
                                || it.id().name().equals(old.id().name())))
                .flatMap(it -> readers.read(it, after).ensembles().stream());
    }

    private Deletions deletions() {
        return new Deletions(old -> readers.read(old, before), assessor, files, baseline);
    }

    private Optional<Reading> baselineOf(Manifest manifest) {
        return pairing.predecessor(manifest).map(old -> readers.read(old, before));
    }

    /** Whether both sides share it, and all that its reader may look up, so that reading it again would give the same. */
    private boolean isUntouched(Manifest manifest) {
        return pairing.predecessor(manifest).orElse(null) == manifest && readers.readsApartFrom(manifest, editedKinds);
    }

    private static Set<Reader.Kind> editedKinds(List<Manifest> before, List<Manifest> after) {
        Set<Manifest> onlyOld = new HashSet<>(before);
        Set<Reader.Kind> kinds = new HashSet<>();
        if (!before.isEmpty()) {
            after.stream().filter(it -> !onlyOld.remove(it)).forEach(it -> kinds.add(Reader.Kind.of(it.id())));
            onlyOld.forEach(it -> kinds.add(Reader.Kind.of(it.id())));
        }
        return kinds;
    }

    private Outcome judge(Manifest manifest) {
        try {
            return compare(manifest);
        } catch (UnavailableException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "checking %s in %s failed: %s"
                            .formatted(manifest, manifest.source().name(), e),
                    e);
        }
    }

    private Outcome compare(Manifest manifest) {
        Reading now = readers.read(manifest, after);
        Reading old = isUntouched(manifest) ? now : baselineOf(manifest).orElse(null);
        List<Finding> findings = new ArrayList<>();
        if (assessor.optsOut(manifest)) {
            if (old == null || old.ensembles().isEmpty() || assessor.optsOut(old.manifest())) {
                return new Outcome(List.of(), 0, Optional.empty(), false);
            }
            findings.add(assessor.optOut(manifest));
        }
        Subject whole = Subject.of(manifest);
        Reading validated = Definitions.check(now, definitions);
        Reading validatedOld = old == null ? null : validatedOld(old);
        findings.addAll(ask(whole, old, rule -> rule.checkObject(validatedOld, validated)));
        for (Ensemble ensemble : now.ensembles()) {
            Change change = new Change(
                    old == null ? null : old.ensemble(ensemble.part()).orElse(null), ensemble, null, after::health);
            findings.addAll(
                    ask(whole.part(ensemble.part(), ensemble.declaration()), old, rule -> rule.checkChange(change)));
        }
        for (Ensemble gone : old == null ? List.<Ensemble>of() : old.ensembles()) {
            if (!now.hasPart(gone.part()) && !isNewlyMalformed(now, Objects.requireNonNull(old))) {
                Subject part = whole.part(gone.part(), whole.anchor())
                        .targeting(gone.declaration().manifest());
                List<Finding> ofRemoval = ask(part, old, rule -> rule.checkRemoval(gone));
                findings.addAll(ofRemoval);
                Renames.among(
                                gone,
                                now.ensembles().stream()
                                        .filter(it ->
                                                !Objects.requireNonNull(old).hasPart(it.part())),
                                ofRemoval)
                        .ifPresent(heir ->
                                findings.addAll(ask(part, old, rule -> rule.checkRename(gone, heir.part()))));
            }
        }
        if (old == null && now.concernsQuorum()) {
            breakage.unreadBaseline(manifest)
                    .flatMap(problem -> assessor.assess(NotChecked.ID, problem, whole))
                    .ifPresent(findings::add);
        }
        pairing.rival(manifest)
                .filter(rival -> !now.ensembles().isEmpty())
                .map(rival -> Problem.of(
                        Severity.WARNING,
                        manifest.read().get("metadata", "name"),
                        "The baseline has this name more than once, also in %s, and nothing tells which one this is."
                                .formatted(rival.source().name()),
                        "Give only this object's own folder or file as the baseline."))
                .flatMap(problem -> assessor.assess(NotChecked.ID, problem, whole))
                .ifPresent(findings::add);
        boolean happened = old != null
                && old.operation()
                        .flatMap(earlier -> now.operation().filter(it -> it.repeats(earlier)))
                        .isPresent();
        return new Outcome(
                findings,
                now.ensembles().size(),
                Optional.of(now).filter(it -> it.operation().isPresent()),
                happened);
    }

    private List<Finding> ask(Subject subject, @Nullable Reading old, Function<Rule, List<Problem>> question) {
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : assessor.rulesFor(subject)) {
            List<Problem> problems = question.apply(rule);
            if (problems.isEmpty()) {
                continue;
            }
            for (Problem problem : problems) {
                boolean standing = old == null && breakage.heldLineOf(subject.locate(problem));
                Manifest holder = problem.fields().get(0).manifest();
                Subject place = rule.pointsAtNeighbours()
                                && !subject.holds(problem.fields().get(0))
                                && isEdited(holder)
                        ? Subject.of(holder).targeting(subject.object())
                        : subject;
                assessor.assess(rule.id(), standing ? problem.asStanding() : problem, place)
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    private boolean isEdited(Manifest manifest) {
        return after.own(manifest.id()).contains(manifest)
                && before.own(manifest.id()).stream().noneMatch(old -> old.sameContent(manifest));
    }

    private boolean declaresEnsemble(Manifest manifest) {
        return readers.reads(manifest)
                && !readers.read(manifest, after).ensembles().isEmpty();
    }

    private int count(ManifestFile.Content content) {
        return (int) files.stream().filter(file -> file.content() == content).count();
    }

    /** Such an object is refused anyway, and a part may only seem to be gone. */
    private static boolean isNewlyMalformed(Reading now, Reading old) {
        return now.malformed().stream()
                .anyMatch(fault ->
                        old.malformed().stream().noneMatch(it -> it.message().equals(fault.message())));
    }
}
