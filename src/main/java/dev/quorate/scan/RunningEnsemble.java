package dev.quorate.scan;

import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Phrases;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.ensemble.EnsembleId;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Quorum;
import dev.quorate.report.ScanResult;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the pods show of one ensemble. It keeps far less than the ensemble's reading does.
 *
 * @param healthy whether each voter that was found is, by name. Absent if its pods cannot be told
 */
record RunningEnsemble(
        EnsembleId id, EngineProfile engine, Field size, Optional<Map<String, Boolean>> healthy, int declaredVoters) {
    private static final int MOST_NAMED = 5;

    /** A finding in the making. */
    record Concern(Severity severity, Reading.InputError text) {}

    static RunningEnsemble of(Ensemble declared, LiveLookup lookup, Snapshot snapshot) {
        Ensemble ensemble = declared.asRunning();
        if (ensemble.workload().network().listed().stream()
                .anyMatch(it -> it.route() == ListedPeer.Route.THROUGH_SERVICE)) {
            snapshot.needs(GroupKind.SERVICE.named(
                    ensemble.id().object().namespace(),
                    ensemble.declaration().get("serviceName").orEmpty()));
        }
        // The reader's own field would keep its whole reading in memory.
        Field size = ensemble.membership().size();
        return new RunningEnsemble(
                ensemble.id(),
                ensemble.engine(),
                size.manifest().read().follow(size.steps()),
                healthOf(ensemble, lookup, snapshot),
                ensemble.voters());
    }

    private static Optional<Map<String, Boolean>> healthOf(Ensemble ensemble, LiveLookup lookup, Snapshot snapshot) {
        if (!ensemble.membership().hasPods()) {
            return Optional.of(Map.<String, Boolean>of())
                    .filter(it -> ensemble.membership().state() != Membership.State.UNKNOWN);
        }
        String namespace = ensemble.id().object().namespace();
        Map<String, String> labels = ensemble.workload().podLabels();
        if (labels.isEmpty() || ensemble.shards().isPresent()) {
            return Optional.empty();
        }
        Set<String> pods = snapshot.read(LiveLookup.POD, namespace, labels).stream()
                .map(it -> it.id().name())
                .collect(Collectors.toSet());
        // Another release of an operator may name or label its pods in another way. Kubernetes does not.
        boolean told = ensemble.members().stream().anyMatch(it -> pods.contains(it.name()))
                || GroupKind.of(ensemble.id().object()).equals(GroupKind.STATEFUL_SET)
                || !ensemble.operator().reports().isEmpty();
        if (!told || snapshot.hasFailed(LiveLookup.POD, namespace, labels)) {
            return Optional.empty();
        }
        EnsembleHealth health = lookup.observe(ensemble).orElse(EnsembleHealth.NO_PODS);
        Map<String, Boolean> voters = new LinkedHashMap<>();
        ensemble.members().stream().filter(Member::votes).forEach(it -> voters.put(it.name(), health.has(it)));
        voters.putAll(health.outside());
        return Optional.of(voters);
    }

    private int voterCount() {
        return healthy.filter(own -> !own.isEmpty()).map(own -> declaredVoters).orElse(0);
    }

    /** Nothing unless every voter was seen. */
    Optional<ScanResult.Health> health() {
        Map<String, Boolean> voters = healthy.orElse(Map.of());
        int up = Collections.frequency(voters.values(), true);
        return Optional.of(new ScanResult.Health(
                        voters.size(), up, Math.max(0, up - engine.voting().needed(voters.size()))))
                .filter(it -> healthy.isPresent() && voters.size() == voterCount());
    }

    /** A voter that was not seen counts as healthy, so that the ensemble is at least as badly off as this says. */
    Optional<Concern> concern() {
        int voters = voterCount();
        List<String> down = healthy.orElse(Map.of()).entrySet().stream()
                .filter(it -> !it.getValue())
                .map(Map.Entry::getKey)
                .toList();
        int up = voters - down.size();
        int needed = engine.voting().needed(voters);
        String subject = id.part().isEmpty() ? engine.title() : "The " + id.part();
        if (down.isEmpty()) {
            return voters == 0 || up > needed
                    ? Optional.empty()
                    : concern(
                            Severity.INFO,
                            "%s has %s, and so survives no failure.".formatted(subject, Phrases.count(voters, "voter")),
                            "Run 3 voters if it must stay up.");
        }
        String state = "%d of %s %s healthy, and it needs %d. Not healthy: %s%s."
                .formatted(
                        up,
                        Phrases.count(voters, "voter"),
                        up == 1 ? "is" : "are",
                        needed,
                        String.join(", ", down.subList(0, Math.min(down.size(), MOST_NAMED))),
                        down.size() > MOST_NAMED ? ", and %d more".formatted(down.size() - MOST_NAMED) : "");
        if (up < needed) {
            String loss =
                    up < Quorum.majority(voters) ? "has lost its quorum" : "may have lost the quorum of some ranges";
            return concern(
                    Severity.ERROR,
                    "%s %s: %s".formatted(subject, loss, state),
                    "Bring those members back, and keep every volume until it has a quorum again.");
        }
        String remedy = "Repair or replace those members before you restart, evict or resize any other.";
        return up == needed
                ? concern(
                        Severity.WARNING,
                        "%s is one failure from losing its quorum: %s".formatted(subject, state),
                        remedy)
                : concern(
                        Severity.INFO,
                        "%s survives %s: %s".formatted(subject, Phrases.count(up - needed, "more failure"), state),
                        remedy);
    }

    private Optional<Concern> concern(Severity severity, String message, String remedy) {
        return Optional.of(new Concern(severity, new Reading.InputError(size, message, remedy)));
    }
}
