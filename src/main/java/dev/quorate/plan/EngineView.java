package dev.quorate.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the engine itself says.
 *
 * @param roster absent unless a quorum vouches for it: it must show every change that was committed before the call
 * @param reports by member; one that was not asked has none
 */
public record EngineView(Optional<List<Seat>> roster, Map<String, Report> reports) {
    public static final EngineView SILENT = new EngineView(Optional.empty(), Map.of());

    /**
     * One entry of the engine's membership.
     *
     * @param member its pod's name, or its address if that is no pod's of this cluster
     */
    public record Seat(String member, boolean voter) {}

    /**
     * What one member says of itself.
     *
     * @param caughtUp whether it follows a live leader, or is one, and has what was committed before the call
     * @param lag entries behind the leader, if it is not caught up and that is known; otherwise 0
     * @param trouble why it is not caught up, as a clause such as {@code it has no leader}
     */
    public record Report(boolean caughtUp, boolean leader, long lag, String trouble) {
        public static Report serving(boolean leader) {
            return new Report(true, leader, 0, "");
        }

        public static Report unwell(String trouble) {
            return new Report(false, false, 0, trouble);
        }

        public static Report behind(long lag) {
            return new Report(false, false, lag, "it is catching up");
        }
    }
}
