package dev.quorate.rule;

import dev.quorate.manifest.Field;
import dev.quorate.model.ApiFields;
import dev.quorate.model.Change;
import dev.quorate.model.FieldClass;
import dev.quorate.model.Meaning;
import dev.quorate.model.Weakness;
import java.util.Optional;
import java.util.TreeSet;

/** The part of {@link NotChecked} for an ensemble of which only the members are read. */
final class UnjudgedSettings {
    private static final String REMEDY =
            "Review it by hand and waive this rule, or declare the ensemble in an object that Quorate reads in full.";

    private UnjudgedSettings() {}

    static Optional<Problem> of(Change change) {
        Field now = change.after().workload().weakness(Weakness.UNJUDGED).orElse(null);
        if (now == null) {
            return Optional.empty();
        }
        String lead = "This %s runs %s, and Quorate reads only who its members are"
                .formatted(now.manifest().id().kind(), change.after().engine().title());
        return change.before().isEmpty()
                ? Optional.of(Problem.of(Severity.WARNING, now, lead + ".", REMEDY))
                : change.before()
                        .flatMap(before -> before.workload().weakness(Weakness.UNJUDGED))
                        .flatMap(old -> edited(old, now))
                        .map(field -> Problem.of(
                                Severity.ERROR,
                                field,
                                "%s, so the change to %s was not judged in full.".formatted(lead, field.path()),
                                REMEDY));
    }

    /** A field that has no class is for {@link UnclassedFields} to report. */
    private static Optional<Field> edited(Field before, Field after) {
        return ApiFields.of(after.manifest())
                .flatMap(api -> new TreeSet<>(api.keysAt(after.steps()))
                        .stream()
                                .filter(key -> api.at(after.get(key).steps())
                                        .filter(entry -> entry.classes().contains(FieldClass.INERT))
                                        .isEmpty())
                                .flatMap(key -> Meaning.difference(before.get(key), after.get(key)).stream())
                                .findFirst());
    }
}
