package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.data.ClusterDeletion;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finishes a verdict with what only its source can tell: a sync, a cluster, or files that could not be read. */
public record InputVerdicts(Checker checker) {
    public record SyncDeletion(Baseline objects, String reason) {}

    /**
     * With what only the tool that syncs the change knows.
     *
     * @param deletions objects that the sync deletes beside those that it prunes, each with the reason
     * @param forcedBy says where an object's {@code Force=true} comes from, if its own annotations do not show that
     */
    public Verdict withSync(
            Verdict verdict, List<SyncDeletion> deletions, Function<ObjectId, Optional<String>> forcedBy) {
        Stream<Finding> deleted = deletions.stream()
                .flatMap(it -> checker.check(List.of(), it.objects()).findings().stream()
                        .map(finding -> finding.withNote(it.reason())));
        Stream<Finding> explained = verdict.findings().stream()
                .map(finding -> finding.object()
                        .filter(it -> finding.rule().equals(ClusterDeletion.ID))
                        .flatMap(it -> forcedBy.apply(it.id()))
                        .map(finding::withNote)
                        .orElse(finding));
        return new Verdict(Stream.concat(deleted, explained).toList(), verdict.coverage());
    }

    /** With the files and submodules whose content one side cannot show. */
    public Verdict withHiddenContent(Verdict verdict, List<ManifestFile> files, Optional<Baseline> baseline) {
        return new HiddenContentCheck(checker, files, baseline).addTo(verdict);
    }

    /** With a note that the default pack stood in for the baseline's policy. */
    public Verdict withUnreadBaselinePolicy(Verdict verdict, UnreadablePart policy) {
        return verdict.with(
                List.of(Finding.unwaivable(
                        NotChecked.ID,
                        Severity.INFO,
                        new Finding.Place(policy.source(), 0, "", "", false),
                        "The baseline's policy cannot be read, so this change's edits to ensembles were also held to the default pack: "
                                + policy.cause(),
                        "Nothing, once this change is merged.")),
                List.of());
    }

    /** On objects that come from a cluster, and so have no file to fix and no change to name. Each problem has the severity that it would have in a new object. */
    public Verdict ofRunning(List<Manifest> objects, ObjectLookup cluster) {
        Verdict verdict = checker.check(List.of(ManifestFile.of(objects)), Baseline.of(List.of()), cluster);
        List<Finding> findings = verdict.findings().stream()
                .map(it -> new Finding(
                        it.rule(),
                        it.severity(),
                        it.status(),
                        it.message(),
                        it.remedy(),
                        it.place(),
                        it.scope(),
                        it.part(),
                        Optional.empty(),
                        it.notes(),
                        it.waivable(),
                        "",
                        it.rendering()))
                .sorted(Comparator.comparing(
                        it -> it.object().map(Manifest::toString).orElse("")))
                .toList();
        return new Verdict(findings, verdict.coverage());
    }

    /** What only a cluster shows, such as members that are down, as the policy and the waivers have it. */
    public Optional<Finding> ofObserved(String rule, Severity severity, Reading.InputError seen) {
        return checker.assess(rule, Problem.of(severity, seen), () -> "");
    }

    /** With such findings, and with what the cluster would not show. */
    public Verdict withObserved(Verdict verdict, List<Finding> observed, List<Verdict.Unchecked> unread) {
        return verdict.with(observed, unread);
    }
}
