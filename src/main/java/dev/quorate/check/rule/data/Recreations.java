package dev.quorate.check.rule.data;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.model.change.Recreation;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.reading.Reading;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of {@link ClusterDeletion} that tells of a sync which deletes an object in order to make it again. */
final class Recreations {
    private Recreations() {}

    static Optional<Problem> of(@Nullable Reading before, Reading after) {
        Optional<Recreation> now = after.recreation();
        Optional<Recreation> old = before == null ? Optional.empty() : before.recreation();
        if (after.ensembles().isEmpty() || (now.isEmpty() && old.isEmpty())) {
            return Optional.empty();
        }
        Ensemble ensemble = Collections.max(after.ensembles(), Comparator.comparingInt(Ensemble::voters));
        String harm =
                "deletes the object and makes it again: every member of %s stops together, and its volumes may go with it."
                        .formatted(ensemble.title());
        Optional<Ensemble> earlier = Optional.ofNullable(before).flatMap(it -> it.ensemble(ensemble.part()));
        Severity severity = ClusterDeletion.severity(earlier.orElse(ensemble));
        if (now.filter(Recreation::always).isPresent()) {
            Problem problem = Problem.of(
                    severity, now.get().field(), "With these options, each sync " + harm, "Remove Force=true.");
            boolean unchanged = before != null && before.manifest().sameContent(after.manifest());
            return Optional.of(unchanged ? problem.asStanding() : problem);
        }
        if (old.filter(Recreation::always).isPresent()) {
            return Optional.of(
                    Problem.warning(
                            after.manifest().read().follow(old.get().field().steps()),
                            "The live object keeps its options until this is applied, so one more sync " + harm,
                            "Remove the annotation from the live object, with automatic sync off, just before this is merged."));
        }
        return earlier.flatMap(was -> ensemble.workload().refusedEditsTo(was.workload()).stream()
                        .findFirst())
                .map(Workload.Immutable::field)
                .map(field -> Problem.of(
                        severity,
                        field,
                        "The API server refuses the change at %s, and with Force=true the sync then %s"
                                .formatted(field.path(), harm),
                        "Remove Force=true, or leave this field as it is."));
    }
}
