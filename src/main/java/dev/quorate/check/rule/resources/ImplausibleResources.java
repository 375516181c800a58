package dev.quorate.check.rule.resources;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Operation;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.value.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Memory, CPU or storage that a member cannot run on. */
public final class ImplausibleResources implements Rule {
    /** An empty database takes a fifth of it. */
    private static final Quantity SMALLEST_QUOTA = new Quantity(BigDecimal.valueOf(100 * 1024));

    @Override
    public String summary() {
        return "A size has no unit, or memory is too small for the engine or its heap.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(StandingProblem.across(change, ResourceProblems::of));
        problems.addAll(StandingProblem.across(change, ImplausibleResources::tinyQuota));
        change.request().flatMap(request -> droppedLimits(request, change)).ifPresent(problems::add);
        return problems;
    }

    @Override
    public List<Problem> checkAlone(Operation operation) {
        return StandingProblem.since(List.of(), ResourceProblems.of(operation.resources(), operation.claimSizes()));
    }

    private static List<StandingProblem> tinyQuota(Ensemble ensemble) {
        return ensemble.quota().filter(quota -> quota.value().isBelow(SMALLEST_QUOTA)).stream()
                .map(quota -> Problem.error(
                                quota.field(),
                                "The quota is %s bytes: the first member to restart finds it exceeded, and all of %s refuses writes."
                                        .formatted(quota.value().value().toPlainString(), ensemble.title()),
                                "Give it in bytes, such as 8589934592 for 8Gi.")
                        .comparedBy("quota"))
                .toList();
    }

    private static Optional<Problem> droppedLimits(Operation.Request request, Change change) {
        for (Change.KeptMember member : change.keptMembers()) {
            ContainerResources before = member.before().compute().engine();
            ContainerResources after = member.after().compute().engine();
            List<String> dropped = before.limits().keySet().stream()
                    .filter(resource -> before.limit(resource).isPresent()
                            && !after.limits().containsKey(resource))
                    .sorted()
                    .toList();
            if (!dropped.isEmpty()) {
                return Optional.of(Problem.warning(
                        request.field(),
                        "The operation replaces all resources, so it silently removes the limit on %s."
                                .formatted(String.join(" and ", dropped)),
                        "Repeat the limits that should stay."));
            }
        }
        return Optional.empty();
    }
}
