package dev.quorate.check.finding;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import java.util.List;
import java.util.function.BiFunction;

/**
 * What a finding is about.
 *
 * @param position where to point when none of a problem's fields is in this object
 * @param scope the objects whose labels, paths and waivers count: this one, and an operation's target
 * @param changeName names the change, given a rule and its problem
 */
public record FindingSubject(
        Manifest object,
        String part,
        Field position,
        List<Manifest> scope,
        BiFunction<String, Problem, String> changeName) {
    public static FindingSubject of(Manifest object) {
        return new FindingSubject(
                object,
                "",
                object.read().get("spec"),
                List.of(object),
                (rule, problem) -> ChangeNames.ofField(problem.fields().get(0)));
    }

    public FindingSubject part(String name, Field field) {
        return new FindingSubject(object, name, field, scope, changeName);
    }

    public FindingSubject targeting(Manifest target) {
        return new FindingSubject(object, part, position, List.of(object, target), changeName);
    }

    public FindingSubject naming(BiFunction<String, Problem, String> names) {
        return new FindingSubject(object, part, position, scope, names);
    }

    public FindingSubject in(Change change) {
        return naming((rule, problem) -> ChangeNames.of(rule, problem, change));
    }

    public FindingSubject removing(Ensemble gone) {
        return naming((rule, problem) -> ChangeNames.ofRemoval(gone));
    }

    /** As the policy would see it without the labels that the change gives it. */
    public FindingSubject labelledAs(Manifest old) {
        Manifest unchanged = object.with(
                List.of("metadata", "labels"),
                old.read().get("metadata", "labels").node());
        return new FindingSubject(
                object,
                part,
                position,
                scope.stream().map(it -> it == object ? unchanged : it).toList(),
                changeName);
    }

    public Field locate(Problem problem) {
        return problem.fields().stream().filter(this::holds).findFirst().orElse(position);
    }

    public boolean holds(Field field) {
        return field.manifest().isVersionOf(object);
    }
}
