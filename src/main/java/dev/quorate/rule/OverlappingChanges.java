package dev.quorate.rule;

import dev.quorate.manifest.Field;
import dev.quorate.model.Change;
import java.util.List;
import java.util.Optional;

/** Members come or go while the others restart on a new version or new resources. */
final class OverlappingChanges implements Rule {
    @Override
    public String id() {
        return "overlapping-changes";
    }

    @Override
    public String summary() {
        return "The size changes together with the version or the resources.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        if (!change.resizes()) {
            return List.of();
        }
        for (Change.Stayer member : change.staying()) {
            Optional<Field> version =
                    member.after().release().changedFrom(member.before().release());
            Optional<Field> cause = version.or(() -> member.after().resizedFrom(member.before()));
            if (cause.isPresent() && member.replacedBy().isPresent()) {
                return List.of(overlap(change, version.isPresent() ? "a new version" : "new resources", cause.get()));
            }
        }
        return List.of();
    }

    private static Problem overlap(Change change, String what, Field cause) {
        int from = change.before().orElseThrow().members().size();
        int to = change.after().members().size();
        String resize = from == to ? "Members are swapped" : "The size goes from %d to %d".formatted(from, to);
        String risk = change.leaving().isEmpty()
                ? "quorum can be lost while new members are still empty"
                : "a member can be dropped before it has left the membership";
        return Problem.of(
                        Severity.ERROR,
                        change.resizedBy(),
                        "%s while %s (%s) restarts the pods. The two compete, and %s."
                                .formatted(resize, what, cause.path(), risk),
                        "Make one change, wait until every member is ready, and then make the other.")
                .orAt(cause);
    }
}
