package dev.quorate.model.ensemble;

import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a running cluster shows of an ensemble.
 *
 * @param healthy the pod's UID for each member that is ready, whose pod and claims are not being deleted, and whose data has not diverged
 * @param operation the name of one that is under way
 * @param disrupting the member that has been let go and is not back yet
 * @param versions those of the healthy members, where their images show them
 * @param outside whether each voter of another StatefulSet is healthy, by its pod. One that was not found is left out
 */
public record EnsembleHealth(
        Map<String, String> healthy,
        boolean rollingOut,
        Optional<String> operation,
        Optional<String> disrupting,
        List<Version> versions,
        Map<String, Boolean> outside) {

    public static final EnsembleHealth NO_PODS =
            new EnsembleHealth(Map.of(), false, Optional.empty(), Optional.empty(), List.of(), Map.of());

    public boolean has(Member member) {
        return healthy.containsKey(member.name());
    }

    public List<Member> votersDown(Ensemble ensemble) {
        return ensemble.members().stream().filter(it -> it.votes() && !has(it)).toList();
    }

    /** The same by name, with those of other objects. */
    public List<String> allVotersDown(Ensemble ensemble) {
        return Stream.concat(
                        votersDown(ensemble).stream().map(Member::name),
                        outside.keySet().stream().filter(pod -> !outside.getOrDefault(pod, true)))
                .toList();
    }

    public EnsembleHealth whileDisrupting(Optional<String> member) {
        return new EnsembleHealth(healthy, rollingOut, operation, member, versions, outside);
    }
}
