package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;

/** Members come or go while the others restart on a new version or new resources. */
public final class OverlappingChanges implements Rule {
    @Override
    public String summary() {
        return "The size changes together with the version, the resources or a restart.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        if (!change.resizes() || change.after().workload().membershipHandling().waitsForRollouts()) {
            return List.of();
        }
        for (Change.KeptMember member : change.keptMembers()) {
            Optional<Field> version = member.newRelease().filter(it -> !isRespelt(member));
            Optional<Field> cause = version.or(member::newResources);
            if (cause.isPresent() && member.replacedBy().isPresent()) {
                return List.of(
                        overlap(change, version.isPresent() ? "for a new version" : "for new resources", cause.get()));
            }
            if (member.replacedBy().isPresent() && !change.leaving().isEmpty()) {
                Optional<Field> restart = member.after()
                        .revision()
                        .restartRequestedSince(member.before().revision());
                if (restart.isPresent()) {
                    return List.of(overlap(change, "on request", restart.get()));
                }
            }
        }
        return change.health().flatMap(health -> unfinished(change, health)).stream()
                .toList();
    }

    /** Taking away members that are down, or bringing back old ones, is a repair and may be the only way to finish. */
    private static Optional<Problem> unfinished(Change change, EnsembleHealth health) {
        if ((change.joining().isEmpty() && change.leaving().stream().noneMatch(health::has))
                || (change.findsQuorumLost() && change.bringsBack())) {
            return Optional.empty();
        }
        Ensemble before = change.before().orElseThrow();
        boolean staged =
                before.members().stream().anyMatch(member -> before.rollout().holds(member.name()));
        return health.operation()
                .map(name -> "the operation " + name)
                .or(() -> Optional.of("a rollout").filter(it -> health.rollingOut() && !staged))
                .map(what -> Problem.error(
                        change.resizedBy(),
                        "Members would come or go while %s is unfinished, and the two would compete.".formatted(what),
                        "Wait until it has finished, or revert it."));
    }

    private Problem overlap(Change change, String what, Field cause) {
        int from = change.before().orElseThrow().members().size();
        int to = change.after().members().size();
        String resize = from == to ? "Members are swapped" : "The size goes from %d to %d".formatted(from, to);
        String risk = change.leaving().isEmpty()
                ? "quorum can be lost while new members are still empty"
                : "a member can be dropped before it has left the membership";
        return Problem.error(
                        change.resizedBy(),
                        "%s while the pods restart %s (%s). The two compete, and %s."
                                .formatted(resize, what, cause.path(), risk),
                        "Make one change, wait until every member is ready, and then make the other.")
                .orAt(cause)
                .perhapsUndoing(id());
    }

    /** Such as {@code v3.6.0} and another registry's {@code 3.6.0-0}. */
    private static boolean isRespelt(Change.KeptMember member) {
        Optional<Version> now = member.after().release().version().map(Declared::value);
        return now.filter(Version::hasPatch).isPresent()
                && now.equals(member.before().release().version().map(Declared::value));
    }
}
