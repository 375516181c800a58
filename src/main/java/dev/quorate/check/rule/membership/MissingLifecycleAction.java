package dev.quorate.check.rule.membership;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.ensemble.LifecycleActions.Handler;
import dev.quorate.model.ensemble.LifecycleActions.Support;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A definition does not tell its operator how to do something that the engine, or this change, needs done. */
public final class MissingLifecycleAction implements Rule {
    @Override
    public String summary() {
        return "A definition lacks a working action to join, leave, find roles or hand over leadership.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return StandingProblem.since(before == null ? List.of() : faults(before), faults(after));
    }

    private static List<StandingProblem> faults(Reading reading) {
        List<StandingProblem> faults = new ArrayList<>();
        for (LifecycleActions lifecycle : reading.lifecycles()) {
            for (LifecycleAction action : LifecycleAction.values()) {
                Handler handler = lifecycle.handler(action);
                if (lifecycle.engine().neededActions().contains(action) && isLacking(handler)) {
                    String message = "The definition %s, so %s.".formatted(lack(handler), consequence(action));
                    faults.add(Problem.error(handler.field(), message, remedy(action, lifecycle))
                            .comparedBy(action.name()));
                }
            }
            lifecycle
                    .blind()
                    .ifPresent(field -> faults.add(Problem.warning(
                                    field,
                                    "The actions run in a sidecar without the data volume, so any that reads a file there fails.",
                                    "Name the engine's container in one of the actions; that gives them all its mounts.")
                            .comparedBy("blind")));
        }
        return faults;
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return change.after().lifecycle().stream()
                .flatMap(lifecycle ->
                        change.actions().stream().flatMap(action -> needed(action, lifecycle, change).stream()))
                .map(problem -> problem.perhapsUndoing(id()))
                .toList();
    }

    private static Optional<Problem> needed(LifecycleAction action, LifecycleActions lifecycle, Change change) {
        Handler handler = lifecycle.handler(action);
        if (!isLacking(handler)) {
            return Optional.empty();
        }
        String message = "%s, and the definition %s %s, so %s."
                .formatted(occasion(action, change), lifecycle.definition(), lack(handler), consequence(action));
        return severity(action, handler, change)
                .map(severity -> Problem.of(severity, change.resizedBy(), message, remedy(action, lifecycle)));
    }

    private static Optional<Severity> severity(LifecycleAction action, Handler handler, Change change) {
        EngineProfile engine = change.after().engine();
        if (engine.neededActions().contains(action) || (action == LifecycleAction.HAND_OVER && !change.resizes())) {
            return Optional.of(Severity.ERROR);
        }
        if (!engine.isGeneric() || action == LifecycleAction.HAND_OVER) {
            return Optional.empty();
        }
        // Members of an unknown engine often join as they start, but few take themselves out.
        return Optional.of(
                handler.support() == Support.STUB
                        ? Severity.ERROR
                        : action == LifecycleAction.LEAVE ? Severity.WARNING : Severity.INFO);
    }

    private static boolean isLacking(Handler handler) {
        return handler.support() == Support.MISSING || handler.support() == Support.STUB;
    }

    private static String occasion(LifecycleAction action, Change change) {
        if (!change.resizes()) {
            return "This asks for a new leader";
        }
        return action == LifecycleAction.JOIN
                ? "This adds " + count(change.joining().size(), "member")
                : "This removes " + count(change.leaving().size(), "member");
    }

    private static String lack(Handler handler) {
        return (handler.support() == Support.STUB ? "has a %s action that does nothing" : "has no %s action")
                .formatted(handler.name());
    }

    private static String consequence(LifecycleAction action) {
        return switch (action) {
            case JOIN -> "the operator never makes a new pod a member";
            case LEAVE -> "a removed pod stays in the membership and counts against quorum";
            case ROLE_PROBE -> "the operator cannot tell which member leads";
            case HAND_OVER -> "the operator cannot move leadership away from a member";
        };
    }

    private static String remedy(LifecycleAction action, LifecycleActions lifecycle) {
        String job = switch (action) {
            case JOIN ->
                "adds the new pod to the membership through a running member, and succeeds if it is already there";
            case LEAVE -> "removes the departing pod from the membership, and succeeds if it is already gone";
            case ROLE_PROBE -> "asks the local member for its role and prints it";
            case HAND_OVER -> "moves leadership to a member that stays, and does nothing on a follower";
        };
        return "Give %s a %s action that %s."
                .formatted(lifecycle.definition(), lifecycle.handler(action).name(), job);
    }
}
