package dev.quorate.model;

import java.util.Map;
import java.util.Optional;

/**
 * What a running cluster shows of an ensemble.
 *
 * @param healthy the pod's UID for each member that is ready, and whose pod and claims are not being deleted
 * @param operation the name of one that is under way
 * @param disrupting the member that has been let go and is not back yet
 */
public record Health(
        Map<String, String> healthy, boolean rollingOut, Optional<String> operation, Optional<String> disrupting) {

    public static final Health NO_PODS = new Health(Map.of(), false, Optional.empty(), Optional.empty());

    public boolean has(Member member) {
        return healthy.containsKey(member.name());
    }

    public Health whileDisrupting(Optional<String> member) {
        return new Health(healthy, rollingOut, operation, member);
    }
}
