package dev.quorate.check.policy.cel;

import dev.cel.runtime.CelEvaluationException;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A rule from the policy file. One that reads the earlier state is about changes, and has nothing to say of a new
 * ensemble. A problem is an old one if the earlier state, compared with itself, had it too.
 */
public record CustomRule(String id, CelCondition requirement, Severity severity, String summary, String remedy)
        implements Rule {

    @Override
    public String page() {
        return "# %s\n\n%s\n\n%s\n## What to do\n\n%s\n"
                .formatted(id, summary, requirement.toString().indent(4), remedy);
    }

    @Override
    public List<Problem> checkChange(Change change) {
        Optional<Ensemble> before = change.before();
        boolean aboutChanges = requirement.reads(CelEnvironment.BEFORE) || requirement.reads(CelEnvironment.OLD_OBJECT);
        if (aboutChanges && before.isEmpty()) {
            return List.of();
        }
        Ensemble after = change.after();
        List<FailedClause> shortfalls;
        try {
            shortfalls = requirement.shortfalls(variables(before, after));
        } catch (CelEvaluationException e) {
            Problem failure = Problem.of(
                    severity,
                    after.declaration(),
                    "This rule could not be evaluated: %s.".formatted(CelCondition.causeOf(e)),
                    "Correct the rule in the policy. has() tells whether a field is there.");
            return List.of(isUntouched(change) ? failure.asStanding() : failure);
        }
        if (shortfalls.isEmpty()) {
            return List.of();
        }
        List<FailedClause> earlier = before.map(this::shortfallsAtRest).orElse(List.of());
        Optional<FailedClause> worse = shortfalls.stream()
                .filter(now -> earlier.stream().noneMatch(now::isNoWorseThan))
                .findFirst();
        Problem problem = Problem.of(severity, placeOf(worse.orElse(shortfalls.get(0)), after), summary, remedy);
        return List.of(worse.isPresent() ? problem : problem.asStanding());
    }

    private static boolean isUntouched(Change change) {
        Manifest now = change.after().declaration().manifest();
        return change.request().isEmpty()
                && change.before()
                        .filter(old -> old.declaration().manifest().sameContent(now))
                        .isPresent();
    }

    private List<FailedClause> shortfallsAtRest(Ensemble ensemble) {
        try {
            return requirement.shortfalls(variables(Optional.of(ensemble), ensemble));
        } catch (CelEvaluationException e) {
            return List.of();
        }
    }

    private Map<String, Object> variables(Optional<Ensemble> before, Ensemble after) {
        Map<String, Object> values = new HashMap<>();
        describe(after, CelEnvironment.AFTER, CelEnvironment.OBJECT, values);
        before.ifPresent(old -> describe(old, CelEnvironment.BEFORE, CelEnvironment.OLD_OBJECT, values));
        return values;
    }

    private void describe(Ensemble ensemble, String name, String objectName, Map<String, Object> values) {
        if (requirement.reads(name)) {
            values.put(name, EnsembleAttribute.of(ensemble));
        }
        if (requirement.reads(objectName)) {
            values.put(
                    objectName,
                    CelEnvironment.valueOf(asStored(ensemble.declaration().manifest())));
        }
    }

    /** With the namespace that it has at admission, and without what only the cluster knows. */
    private static Node asStored(Manifest manifest) {
        Node namespace = Nodes.nodeOf(manifest.id().namespace());
        Manifest stored = manifest.with(List.of("metadata", "namespace"), namespace)
                .withoutManagedFields()
                .with(List.of("status"), null);
        return Objects.requireNonNull(stored.read().node());
    }

    /** The first value of the new state that the false part reads and that has a place of its own. */
    private static Field placeOf(FailedClause shortfall, Ensemble after) {
        Field whole = after.declaration();
        return CelCondition.pathsIn(shortfall.part()).stream()
                .flatMap(path -> switch (path.get(0)) {
                    case CelEnvironment.AFTER ->
                        EnsembleAttribute.named(path.get(1))
                                .map(it -> it.field().apply(after))
                                .stream();
                    case CelEnvironment.OBJECT ->
                        Stream.of(whole.manifest().read().follow(List.<Object>copyOf(path.subList(1, path.size()))));
                    default -> Stream.<Field>empty();
                })
                .filter(field -> !field.equals(whole))
                .findFirst()
                .orElse(whole);
    }
}
