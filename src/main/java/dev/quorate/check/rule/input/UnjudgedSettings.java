package dev.quorate.check.rule.input;

import dev.quorate.check.finding.Problem;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.WorkloadWeakness;
import java.util.Optional;
import java.util.TreeSet;

/** The part of {@link NotChecked} for an ensemble of which only the members are read. */
final class UnjudgedSettings {
    private static final String REMEDY =
            "Review it by hand and waive this rule, or declare the ensemble in an object that Quorate reads in full.";

    private UnjudgedSettings() {}

    static Optional<Problem> of(Change change) {
        Field now =
                change.after().workload().weakness(WorkloadWeakness.UNJUDGED).orElse(null);
        if (now == null) {
            return Optional.empty();
        }
        String lead = "This %s runs %s, and Quorate reads only who its members are"
                .formatted(now.manifest().id().kind(), change.after().title());
        return change.before().isEmpty()
                ? Optional.of(Problem.warning(now, lead + ".", REMEDY))
                : change.before()
                        .flatMap(before -> before.workload().weakness(WorkloadWeakness.UNJUDGED))
                        .flatMap(old -> edited(old, now))
                        .map(field -> Problem.error(
                                field,
                                "%s, so the change to %s was not judged in full.".formatted(lead, field.path()),
                                REMEDY));
    }

    /** A field that has no class is for {@link UnknownFields} to report. */
    private static Optional<Field> edited(Field before, Field after) {
        return ApiFields.of(after.manifest())
                .flatMap(api -> new TreeSet<>(api.keysAt(after.steps()))
                        .stream()
                                .filter(key -> api.at(after.get(key).steps())
                                        .filter(entry -> entry.classes().contains(FieldEffect.INERT))
                                        .isEmpty())
                                .flatMap(key -> SpecDiff.difference(before.get(key), after.get(key)).stream())
                                .findFirst());
    }
}
