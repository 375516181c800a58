package dev.quorate.check.rule.input;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The part of {@link NotChecked} that tells of fields which a newer CRD has, or which are misspelt. */
final class UnknownFields {
    private UnknownFields() {}

    /**
     * In an ensemble that runs, such a field may do anything. In a new one it has no data to harm.
     *
     * @param acts whether the object is an operation on an ensemble
     */
    static List<Problem> changed(@Nullable Reading before, Reading after, boolean acts) {
        ApiFields api = ApiFields.of(after.manifest()).orElse(null);
        // A part that is judged with its whole has neither an ensemble nor another part of its own.
        boolean ofQuorum = !after.ensembles().isEmpty()
                || !after.lifecycles().isEmpty()
                || (after.otherParts().isEmpty() && isPart(after.manifest()));
        if (api == null || (before == null ? !ofQuorum && !acts : before.manifest() == after.manifest())) {
            return List.of();
        }
        Map<String, Field> old = before == null ? Map.of() : inQuorums(api, before);
        Map<String, Field> now = inQuorums(api, after);
        Severity severity = acts || (before != null && ofQuorum) ? Severity.ERROR : Severity.INFO;

        List<Problem> problems = new ArrayList<>();
        now.forEach((path, field) -> {
            if (!isRefused(after, field)
                    && !Nodes.same(
                            field.node(), old.containsKey(path) ? old.get(path).node() : null)) {
                problems.add(problem(severity, field, api));
            }
        });
        old.forEach((path, field) -> {
            if (!now.containsKey(path) && !isRefused(Objects.requireNonNull(before), field) && !isSlip(field, api)) {
                problems.add(problem(severity, after.manifest().read().follow(field.steps()), api)
                        .perhapsUndoing(NotChecked.ID));
            }
        });
        return problems;
    }

    /** Without those in parts of the object that are no ensembles. */
    private static Map<String, Field> inQuorums(ApiFields api, Reading reading) {
        Map<String, Field> fields = api.unclassedIn(reading.manifest());
        fields.values()
                .removeIf(field -> reading.otherParts().stream()
                        .anyMatch(part -> field.path().startsWith(part.field().path() + ".")));
        return fields;
    }

    private static boolean isRefused(Reading reading, Field field) {
        return reading.malformed().stream().anyMatch(it -> it.field().path().equals(field.path()));
    }

    /** Taking a misspelt field away is a repair. */
    private static boolean isSlip(Field field, ApiFields api) {
        return nearest(field, api).isPresent();
    }

    private static Optional<String> nearest(Field field, ApiFields api) {
        List<Object> steps = field.steps();
        return SpellingSuggestions.nearest(field.key(), new TreeSet<>(api.keysAt(steps.subList(0, steps.size() - 1))));
    }

    private static Problem problem(Severity severity, Field field, ApiFields api) {
        return Problem.of(
                severity,
                field,
                "Quorate does not know the field %.100s of this API, so what it does to the members was not judged."
                        .formatted(field.key()),
                nearest(field, api)
                                .map(name -> "Did you mean " + name + "? If not, look")
                                .orElse("Look")
                        + " it up in the operator's reference, and waive this rule once you know that it is safe.");
    }

    private static boolean isPart(Manifest object) {
        return ApiFile.of(object).flatMap(it -> it.kind().partOf()).isPresent();
    }
}
