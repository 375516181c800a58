package dev.quorate.rule;

import dev.quorate.model.Change;
import dev.quorate.model.Operation;
import dev.quorate.model.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Memory, CPU or storage that a member cannot run on. */
final class ImplausibleResources implements Rule {
    @Override
    public String id() {
        return "implausible-resources";
    }

    @Override
    public String summary() {
        return "A size has no unit, or memory is too small for the engine or its heap.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(Fault.since(
                change.before().map(ResourceFaults::of).orElse(List.of()), ResourceFaults.of(change.after())));
        change.request().flatMap(request -> droppedLimits(request, change)).ifPresent(problems::add);
        return problems;
    }

    @Override
    public List<Problem> checkAlone(Operation operation) {
        return Fault.since(List.of(), ResourceFaults.of(operation.resources(), operation.claimSizes()));
    }

    private static Optional<Problem> droppedLimits(Operation.Request request, Change change) {
        for (Change.Stayer member : change.staying()) {
            Resources before = member.before().compute().engine();
            Resources after = member.after().compute().engine();
            List<String> dropped = before.limits().keySet().stream()
                    .filter(resource -> before.limit(resource).isPresent()
                            && !after.limits().containsKey(resource))
                    .sorted()
                    .toList();
            if (!dropped.isEmpty()) {
                return Optional.of(Problem.of(
                        Severity.WARNING,
                        request.field(),
                        "The operation replaces all resources, so it silently removes the limit on %s."
                                .formatted(String.join(" and ", dropped)),
                        "Repeat the limits that should stay."));
            }
        }
        return Optional.empty();
    }
}
