package dev.quorate.check;

import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reports the files and submodules whose content one side of a change cannot show. That is an error where the change
 * touches one that probably holds an ensemble, and {@code info} otherwise.
 */
final class HiddenContentCheck {
    /** Most files that are encrypted hold these, also in an ensemble's folder. */
    private static final String CONFIDENTIAL = "secrets?|cred(ential)?s?|passwords?|cert(ificate)?s?|tls|keys?|tokens?";

    private final Checker checker;
    private final List<ManifestFile> after;
    private final List<ManifestFile> before;
    private final boolean hasBaseline;

    private final List<Verdict.Unchecked> unchecked = new ArrayList<>();
    private @Nullable List<ObjectTransition> transitions;

    HiddenContentCheck(Checker checker, List<ManifestFile> after, Optional<Baseline> baseline) {
        this.checker = checker;
        this.after = after;
        this.before = baseline.map(Baseline::files).orElse(List.of());
        this.hasBaseline = baseline.isPresent();
    }

    Verdict addTo(Verdict verdict) {
        List<ManifestFile> now = missing(after);
        List<ManifestFile> old = missing(before);
        if (now.isEmpty() && old.isEmpty()) {
            return verdict;
        }
        List<Finding> findings = new ArrayList<>();
        Map<String, ManifestFile> unpaired = new LinkedHashMap<>();
        old.forEach(file -> unpaired.put(file.path(), file));
        Map<String, List<ManifestFile>> routine = new LinkedHashMap<>();
        for (ManifestFile file : now) {
            Optional<ManifestFile> earlier = Optional.ofNullable(unpaired.get(file.path()))
                    .or(() -> unpaired.values().stream()
                            .filter(it -> hasMoved(it, file))
                            .findFirst());
            earlier.ifPresent(it -> unpaired.remove(it.path()));
            if (hasBaseline ? earlier.filter(it -> isSame(it, file)).isEmpty() : isNamedForEngine(file)) {
                ofTouched(file, "This", heldIn(file)).ifPresent(findings::add);
            } else {
                routine.computeIfAbsent(gapOf(file).cause(), cause -> new ArrayList<>())
                        .add(file);
            }
        }
        routine.values().forEach(alike -> ofRoutine(alike).ifPresent(findings::add));
        unpaired.values()
                .forEach(file ->
                        ofTouched(file, "The baseline of this", heirOf(file)).ifPresent(findings::add));
        return verdict.with(findings, unchecked);
    }

    /** One finding stands for all, since a sparse checkout may have thousands. */
    private Optional<Finding> ofRoutine(List<ManifestFile> alike) {
        HiddenContent gap = gapOf(alike.get(0));
        String others = alike.size() == 1 ? "" : " The same goes for " + Phrases.count(alike.size() - 1, "other") + ".";
        return finding(
                alike.get(0),
                Optional.empty(),
                Severity.INFO,
                "This was not read: %s.%s".formatted(gap.cause(), others),
                gap.remedy());
    }

    /** Names count only where neither side shows any of its objects. */
    private Optional<Finding> ofTouched(ManifestFile file, String what, Optional<Manifest> ensemble) {
        boolean seen = Stream.concat(before.stream(), after.stream())
                .anyMatch(it -> it.objects() > 0 && PosixPaths.isWithin(it.path(), file.path()));
        Optional<String> evidence = ensemble.map(it -> "It bears on " + it + ".")
                .or(() -> Optional.of("Its name suggests an ensemble.").filter(it -> !seen && isNamedForEngine(file)));
        return finding(
                file,
                ensemble,
                evidence.isPresent() ? Severity.ERROR : Severity.INFO,
                "%s could not be read, so the change to it was not judged: %s. %s"
                        .formatted(what, gapOf(file).cause(), evidence.orElse("Nothing suggests an ensemble in it.")),
                gapOf(file).remedy());
    }

    /** What the baseline had there. */
    private Optional<Manifest> heldIn(ManifestFile file) {
        return transitions().stream()
                .flatMap(it -> it.before().stream())
                .filter(it -> it.concernsQuorum() && isIn(it, file))
                .map(Reading::manifest)
                .findFirst();
    }

    /** An object that seems new, and stands there or, if the path has gone, may have moved from there. */
    private Optional<Manifest> heirOf(ManifestFile file) {
        boolean gone = !has(after, file);
        return transitions().stream()
                .filter(it -> it.before().isEmpty())
                .flatMap(it -> it.after().stream())
                .filter(it -> it.concernsQuorum() && (isIn(it, file) || (gone && !isConfidential(file))))
                .map(Reading::manifest)
                .findFirst();
    }

    private static boolean isIn(Reading reading, ManifestFile file) {
        return PosixPaths.isWithin(reading.manifest().source().path(), file.path());
    }

    private List<ObjectTransition> transitions() {
        if (transitions == null) {
            transitions = checker.transitions(
                    after.stream().filter(it -> it.hiddenContent().isEmpty()).toList(), Baseline.of(before));
        }
        return transitions;
    }

    private boolean isNamedForEngine(ManifestFile file) {
        return !isConfidential(file)
                && new EnsembleHints(checker)
                        .engineAmong(EnsembleHints.words(
                                file.name() + "/" + gapOf(file).origin()))
                        .isPresent();
    }

    private static boolean isConfidential(ManifestFile file) {
        return EnsembleHints.words(file.name()).stream().anyMatch(word -> word.matches(CONFIDENTIAL));
    }

    /** A waiver may name the path, or stand on an object that the change has. */
    private Optional<Finding> finding(
            ManifestFile file, Optional<Manifest> ensemble, Severity severity, String message, String remedy) {
        SourceText source = SourceText.decode(file.name(), file.path(), new byte[0]);
        unchecked.add(new Verdict.Unchecked(source, message, severity == Severity.ERROR));
        Manifest path = Manifest.standingFor(source);
        Function<Manifest, Optional<Finding>> weighed = subject -> checker.assess(
                NotChecked.ID,
                Problem.of(severity, subject.read(), message, remedy),
                () -> ChangeNames.ofTexts("", gapOf(file).version()));
        return weighed.apply(path)
                .flatMap(it -> it.status() == Finding.Status.WAIVED || ensemble.isEmpty()
                        ? Optional.of(it)
                        : weighed.apply(ensemble.get()))
                .map(it -> it.at(
                        new Finding.Place(source, 0, "", "", false),
                        ensemble.stream().toList()));
    }

    private static List<ManifestFile> missing(List<ManifestFile> files) {
        return files.stream()
                .filter(file -> file.content() == ManifestFile.Content.MISSING)
                .toList();
    }

    private static boolean isSame(ManifestFile old, ManifestFile now) {
        return gapOf(old).version().equals(gapOf(now).version());
    }

    private boolean hasMoved(ManifestFile old, ManifestFile now) {
        return isSame(old, now) && !has(after, old) && !has(before, now);
    }

    private static boolean has(List<ManifestFile> side, ManifestFile place) {
        return side.stream().anyMatch(it -> PosixPaths.isWithin(it.path(), place.path()));
    }

    private static HiddenContent gapOf(ManifestFile file) {
        return file.hiddenContent().orElseThrow();
    }
}
