package dev.quorate.report;

import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.model.ensemble.EnsembleId;
import dev.quorate.model.value.Quorum;
import dev.quorate.report.escape.PrintableText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The verdict on what is running, with the health of its ensembles.
 *
 * @param namespace empty for the whole cluster
 * @param health of the ensembles whose pods could be told
 */
public record ScanResult(Verdict verdict, String namespace, Map<EnsembleId, Health> health) {
    /** The voters as they run, which during a resize are not those that are declared. */
    public record Health(int voters, int healthyVoters, int failuresSurvived) {
        public boolean hasQuorum() {
            return healthyVoters >= Quorum.majority(voters);
        }
    }

    public Optional<Health> healthOf(Verdict.CheckedEnsemble ensemble) {
        return Optional.ofNullable(health.get(new EnsembleId(ensemble.object().id(), ensemble.part())));
    }

    /** An ensemble for the formats that programs read. */
    public Map<String, Object> entryOf(Verdict.CheckedEnsemble ensemble) {
        Map<String, Object> entry = new HashMap<>(CoverageEntries.of(ensemble));
        entry.put("changed", false);
        healthOf(ensemble)
                .ifPresent(now -> entry.putAll(Map.of(
                        "healthyVoters",
                        now.healthyVoters,
                        "failuresSurvivedNow",
                        now.failuresSurvived,
                        "hasQuorum",
                        now.hasQuorum())));
        return entry;
    }

    /** The closing line, which holds no text of the user's but a namespace's name. */
    public String summary() {
        Verdict.Coverage coverage = verdict.coverage();
        String where = namespace.isEmpty() ? "the cluster" : "the namespace " + PrintableText.inline(namespace);
        if (coverage.ensembles() == 0
                && coverage.notChecked().isEmpty()
                && verdict.findings().isEmpty()) {
            return "Found no ensemble in %s.%s\n"
                    .formatted(where, namespace.isEmpty() ? "" : " To look in the others too, pass --all-namespaces.");
        }
        return "%s. Scanned %s in %s.%s\n"
                .formatted(
                        RunSummary.findings(verdict),
                        Phrases.count(coverage.ensembles(), "ensemble"),
                        where,
                        coverage.notChecked().isEmpty()
                                ? ""
                                : " Could not read %s."
                                        .formatted(Phrases.count(
                                                coverage.notChecked().size(), "list")));
    }

    /** A heading, and a row for each ensemble. */
    List<List<String>> table() {
        return Stream.concat(
                        Stream.of(List.of("Ensemble", "Engine", "Healthy voters", "Failures survived now")),
                        verdict.coverage().checked().stream().map(this::row))
                .toList();
    }

    private List<String> row(Verdict.CheckedEnsemble ensemble) {
        Optional<Health> now = healthOf(ensemble);
        String declared =
                ensemble.voters().isPresent() ? "? of " + ensemble.voters().getAsInt() : "?";
        return List.of(
                ensemble.object() + (ensemble.part().isEmpty() ? "" : ", " + ensemble.part()),
                ensemble.engine().title(),
                now.map(it -> it.healthyVoters + " of " + it.voters).orElse(declared),
                now.map(it -> it.healthyVoters == 0 && it.voters == 0
                                ? "stopped"
                                : it.hasQuorum() ? String.valueOf(it.failuresSurvived) : "no quorum")
                        .orElse("?"));
    }
}
