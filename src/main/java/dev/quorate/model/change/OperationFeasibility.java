package dev.quorate.model.change;

import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Version;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a QuorumOperation asks for, as far as that decides whether it can ever be done. Lint, the webhook and the operator
 * all ask here.
 *
 * @param member empty if it names none
 */
public record OperationFeasibility(String cluster, OperationType type, String member) {
    public enum Cause {
        UNSUPPORTED,
        NO_SUCH_MEMBER,
        NO_OTHER_VOTER
    }

    /** Why it cannot be done, and what to do instead. Neither ends with a full stop. */
    public record Objection(Cause cause, String message, String remedy) {}

    /**
     * What the cluster is declared to be.
     *
     * @param offline whether a member is to leave for good
     */
    public record Target(EngineProfile engine, Optional<Version> version, int replicas, Predicate<String> offline) {}

    public boolean dependsOnCluster() {
        return type != OperationType.RESTART && type != OperationType.REPLACE_MEMBER;
    }

    /** What can be told without the cluster. */
    public Optional<Objection> objection() {
        return member.isEmpty() || member.matches(Pattern.quote(cluster) + "-(0|[1-9][0-9]{0,8})")
                ? Optional.empty()
                : Optional.of(new Objection(
                        Cause.NO_SUCH_MEMBER,
                        "%s can never have a member %s".formatted(cluster, member),
                        "Name one of its pods, such as %s-1".formatted(cluster)));
    }

    public Optional<Objection> objection(Target target) {
        Optional<Objection> ofType = switch (type) {
            case SWITCHOVER -> toSwitchover(target);
            case RECOVER ->
                new BackupFeasibility(target.engine())
                        .toRestoring(target.version())
                        .map(
                                it -> new Objection(
                                        Cause.UNSUPPORTED,
                                        it.message(),
                                        target.engine().managed().orElseThrow().backsUp()
                                                ? it.remedy()
                                                : "Remove the operation, and bring back a majority of the members with their volumes"));
            case DEFRAGMENT ->
                target.engine().managed().orElseThrow().defragments()
                        ? Optional.empty()
                        : Optional.of(new Objection(
                                Cause.UNSUPPORTED,
                                "Defragment is unsupported: %s has no call that shrinks its data"
                                        .formatted(target.engine().id()),
                                "Remove the operation"));
            case RESTART, REPLACE_MEMBER -> Optional.empty();
        };
        return ofType.or(this::objection);
    }

    private Optional<Objection> toSwitchover(Target target) {
        if (!target.engine().managed().orElseThrow().movesLeader()) {
            return Optional.of(new Objection(
                    Cause.UNSUPPORTED,
                    "Switchover is unsupported: %s has no call that moves leadership"
                            .formatted(target.engine().id()),
                    "Remove the operation"));
        }
        if (member.isEmpty() && target.replicas() == 1) {
            return Optional.of(new Objection(
                    Cause.NO_OTHER_VOTER,
                    "There is no other voter to lead",
                    "Remove the operation, or add members first"));
        }
        if (target.offline().test(member)) {
            return Optional.of(new Objection(
                    Cause.NO_SUCH_MEMBER,
                    "%s is among the offlineMembers, so it cannot lead".formatted(member),
                    "Name a member that stays, or remove the operation"));
        }
        return Optional.empty();
    }
}
