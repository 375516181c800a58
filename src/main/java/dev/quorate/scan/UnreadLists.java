package dev.quorate.scan;

import dev.quorate.check.InputVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a scan could not read, as reports tell it.
 *
 * @param causes each as a clause
 * @param withEnsembles the namespaces in which any were found
 */
record UnreadLists(Map<Listing, String> causes, Readers readers, Set<String> withEnsembles) {
    private static final int MOST_NAMED = 5;

    /** What the kinds of one finding have in common. */
    private record Gap(List<String> namespaces, String cause, boolean hidesEnsemble) {}

    List<Verdict.Unchecked> entries() {
        return causes.entrySet().stream()
                .map(it -> new Verdict.Unchecked(
                        SourceText.of(it.getKey().path(), ""),
                        reason(it.getKey(), it.getValue()),
                        hidesEnsemble(it.getKey())))
                .toList();
    }

    /** A missing role is one finding, however many kinds and namespaces it is for. */
    List<Finding> findings(InputVerdicts verdicts) {
        Map<Map.Entry<GroupKind, String>, List<Listing>> byKind = new LinkedHashMap<>();
        causes.forEach(
                (listing, cause) -> byKind.computeIfAbsent(Map.entry(listing.kind(), cause), key -> new ArrayList<>())
                        .add(listing));
        Map<Gap, List<Listing>> gaps = new LinkedHashMap<>();
        byKind.forEach((kind, listings) -> gaps.computeIfAbsent(
                        new Gap(
                                listings.stream().map(Listing::namespace).toList(),
                                kind.getValue(),
                                listings.stream().anyMatch(this::hidesEnsemble)),
                        key -> new ArrayList<>())
                .add(listings.get(0)));
        return gaps.entrySet().stream()
                .flatMap(it -> finding(it.getKey(), it.getValue(), verdicts).stream())
                .toList();
    }

    private static Optional<Finding> finding(Gap gap, List<Listing> kinds, InputVerdicts verdicts) {
        return verdicts.ofObserved(
                NotChecked.ID,
                gap.hidesEnsemble ? Severity.ERROR : Severity.WARNING,
                new Reading.InputError(
                        Manifest.standingFor(SourceText.of(kinds.get(0).path(), ""))
                                .read(),
                        reason(
                                kinds.stream().map(Listing::resource).collect(Collectors.joining(", ")),
                                gap.namespaces,
                                gap.cause),
                        gap.cause.equals(ClusterReads.FORBIDDEN)
                                ? "Give the account the rights to get and list them, or scan only a namespace in which it has those."
                                : "Check that kubectl can get them, and scan again."));
    }

    /** Whether it is of a kind that declares ensembles, or is one that an ensemble asked for. */
    private boolean hidesEnsemble(Listing listing) {
        return readers.kinds(Reader.Role.DECLARES).contains(listing.kind())
                || (!ClusterScan.listedKinds(readers).contains(listing.kind())
                        && (listing.namespace().isEmpty() || withEnsembles.contains(listing.namespace())));
    }

    static String reason(Listing listing, String cause) {
        return reason(listing.resource(), List.of(listing.namespace()), cause);
    }

    private static String reason(String kinds, List<String> namespaces, String cause) {
        int more = namespaces.size() - MOST_NAMED;
        String where = namespaces.contains(ClusterView.EVERYWHERE)
                ? "across the cluster"
                : "in the namespace%s %s%s"
                        .formatted(
                                namespaces.size() == 1 ? "" : "s",
                                namespaces.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")),
                                more > 0 ? " and %d more".formatted(more) : "");
        return "Could not read %s %s: %s.".formatted(kinds, where, cause);
    }
}
