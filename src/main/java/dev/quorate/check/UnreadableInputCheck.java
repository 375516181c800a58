package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.input.InvalidManifest;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.manifest.UnreadablePart.Relevance;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.manifest.text.SecretLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reports what could not be read, and keeps what was already broken in the baseline from blocking a change. */
final class UnreadableInputCheck {
    private final List<ManifestFile> baselineFiles;
    private final List<UnreadablePart> baseline;
    private final Set<String> templates;
    private final List<ManifestFile> unrecorded;

    UnreadableInputCheck(List<ManifestFile> baselineFiles) {
        this.baselineFiles = baselineFiles;
        this.templates = baselineFiles.stream()
                .filter(file -> file.content() == ManifestFile.Content.TEMPLATE)
                .map(ManifestFile::path)
                .collect(Collectors.toSet());
        this.unrecorded = baselineFiles.stream()
                .filter(file -> file.content() == ManifestFile.Content.UNRECORDED)
                .toList();
        this.baseline =
                baselineFiles.stream().flatMap(file -> file.broken().stream()).toList();
    }

    /** No policy can turn these down, since too little is known of what they hold. */
    List<Finding> findings(List<ManifestFile> files) {
        List<UnreadablePart> parts =
                files.stream().flatMap(file -> file.broken().stream()).toList();
        Set<String> depleted = parts.isEmpty() ? Set.of() : pathsThatLoseObjects(files);
        List<UnreadablePart> unmatched = new ArrayList<>(baseline);
        List<Finding> findings = new ArrayList<>();
        for (UnreadablePart broken : parts) {
            Optional<UnreadablePart> twin = unmatched.stream()
                    .filter(old -> isEquallyBroken(old, broken))
                    .findFirst();
            twin.ifPresent(unmatched::remove);
            // Whatever it looks like, it keeps an object that has gone from counting as deleted.
            if (depleted.contains(broken.source().path()) && broken.relevance() != Relevance.NEVER_APPLIED) {
                findings.add(finding(broken.with(Relevance.MAY_BEAR_ON_ENSEMBLE)));
            } else if (broken.relevance() != Relevance.NO_OBJECT) {
                Finding finding = finding(broken);
                findings.add(twin.isPresent() ? finding.with(Severity.INFO, Finding.Status.STANDING) : finding);
            }
        }
        return findings;
    }

    private static Finding finding(UnreadablePart broken) {
        boolean quotable = !broken.text().isEmpty()
                && !SecretLines.mayBeIn(broken.source().text())
                && !broken.text().contains("Secret");
        String excuse = switch (broken.relevance()) {
            case MAY_BEAR_ON_ENSEMBLE -> "";
            case NEVER_APPLIED -> " Helm does not apply this file.";
            case OTHER_KIND, NO_OBJECT -> " Nothing suggests that it bears on an ensemble.";
        };
        return Finding.unwaivable(
                InvalidManifest.ID,
                excuse.isEmpty() ? Severity.ERROR : Severity.INFO,
                new Finding.Place(broken.source(), broken.offset(), "", "", quotable),
                "Cannot be read: " + broken.cause() + "." + excuse,
                "Correct it, or exclude the file if it is no manifest. Nothing in this document was checked.");
    }

    /** An object that has moved to another file is not lost. */
    private Set<String> pathsThatLoseObjects(List<ManifestFile> files) {
        Map<ObjectId, Integer> balance = new HashMap<>();
        Set<List<Object>> kept = new HashSet<>();
        ManifestFile.manifestsIn(baselineFiles).forEach(old -> balance.merge(old.id(), -1, Integer::sum));
        for (Manifest now : ManifestFile.manifestsIn(files)) {
            balance.merge(now.id(), 1, Integer::sum);
            kept.add(List.of(now.source().path(), now.id()));
        }
        return ManifestFile.manifestsIn(baselineFiles).stream()
                .filter(old -> balance.getOrDefault(old.id(), 0) < 0
                        && !kept.contains(List.of(old.source().path(), old.id())))
                .map(old -> old.source().path())
                .collect(Collectors.toSet());
    }

    private static boolean isEquallyBroken(UnreadablePart old, UnreadablePart now) {
        boolean samePlace = old.source().path().equals(now.source().path())
                && old.source().lineAt(old.offset()).equals(now.source().lineAt(now.offset()));
        boolean moved = !now.text().isEmpty()
                && old.text().lines().toList().equals(now.text().lines().toList());
        return old.cause().equals(now.cause()) && (samePlace || moved);
    }

    /** For an object with no baseline, in a file whose baseline could not be read in full. */
    Optional<Problem> unreadBaseline(Manifest manifest) {
        if (baselineFiles.isEmpty()) {
            return Optional.empty();
        }
        return brokenIn(manifest).stream()
                .findFirst()
                .map(old -> "cannot be read at line %d (%s)".formatted(old.line(), old.cause()))
                .or(() -> Optional.of("is an unrendered template")
                        .filter(it -> templates.contains(manifest.source().path())))
                .or(() -> unrecorded.stream()
                        .filter(file -> PosixPaths.isWithin(manifest.source().path(), file.path()))
                        .findFirst()
                        .flatMap(ManifestFile::hiddenContent)
                        .map(HiddenContent::cause))
                .map(why -> Problem.warning(
                        manifest.read().get("metadata", "name"),
                        "The baseline %s, so this object could not be compared with it.".formatted(why),
                        "Check by hand that the size, version and volumes are those that are running."));
    }

    /** The best that can be done for such an object: a problem on a line that was there before is an old one. */
    boolean heldLineOf(Field field) {
        return !baseline.isEmpty()
                && brokenIn(field.manifest()).stream().anyMatch(old -> {
                    String line =
                            field.manifest().source().lineAt(field.offset()).strip();
                    return old.text().lines().map(String::strip).anyMatch(line::equals);
                });
    }

    private List<UnreadablePart> brokenIn(Manifest manifest) {
        return baseline.stream()
                .filter(old -> old.text().isEmpty()
                        ? old.source().path().equals(manifest.source().path())
                        : old.text().contains(manifest.id().kind())
                                && old.text().contains(manifest.id().name()))
                .toList();
    }
}
