package dev.quorate.cluster.state;

import dev.quorate.model.value.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the engine itself says.
 *
 * @param membership absent unless a quorum confirms it: it must show every change that was committed before the call
 * @param reports by member; one that was not asked has none
 * @param disruptionBlocker why no member can be spared though all may be up, as a clause
 */
public record EngineView(
        Optional<List<MemberEntry>> membership,
        Map<String, Report> reports,
        Optional<String> disruptionBlocker,
        Optional<Format> format,
        StorageHealth data) {
    public static final EngineView SILENT = new EngineView(Optional.empty(), Map.of());

    public EngineView(Optional<List<MemberEntry>> membership, Map<String, Report> reports) {
        this(membership, reports, Optional.empty(), Optional.empty(), StorageHealth.NOTHING_AMISS);
    }

    /** Those through which a change can be sent, the leader first. */
    public List<String> caughtUpVoters() {
        return reports.entrySet().stream()
                .filter(it -> it.getValue().caughtUp()
                        && membership.orElse(List.of()).contains(new MemberEntry(it.getKey(), true)))
                .sorted(Comparator.comparing(it -> !it.getValue().leader()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Voters or not. */
    public static List<String> caughtUpAmong(Map<String, Report> reports) {
        return reports.entrySet().stream()
                .filter(it -> it.getValue().caughtUp())
                .map(Map.Entry::getKey)
                .toList();
    }

    public EngineView with(StorageHealth known) {
        return new EngineView(membership, reports, disruptionBlocker, format, known);
    }

    /**
     * One entry of the engine's membership.
     *
     * @param member its pod's name, or its address if that is no pod's of this cluster
     * @param id the engine's name for it, where that does not follow from the member's; otherwise empty
     * @param rejoinedEmpty whether it has joined again with an empty store
     * @param departing how much it has yet to give away, if it is being removed
     */
    public record MemberEntry(String member, boolean voter, String id, boolean rejoinedEmpty, OptionalLong departing) {
        public MemberEntry(String member, boolean voter) {
            this(member, voter, "", false, OptionalLong.empty());
        }
    }

    /**
     * The release whose format the data has.
     *
     * @param moving whether it is on its way to that release, and past going back
     */
    public record Format(Version series, boolean moving, boolean held) {}

    /**
     * What one member says of itself.
     *
     * @param caughtUp whether it follows a live leader, or is one, and has what was committed before the call
     * @param lag entries behind the leader, if it is not caught up and that is known; otherwise 0
     * @param departing whether it answers through a quorum and votes, but is giving its data away
     * @param trouble why it is not caught up, as a clause such as {@code it has no leader}; only for people to read
     */
    public record Report(boolean caughtUp, boolean leader, long lag, boolean departing, String trouble) {
        public static final Report DEPARTING = new Report(false, false, 0, true, "it is being decommissioned");

        public static Report serving(boolean leader) {
            return new Report(true, leader, 0, false, "");
        }

        public static Report unwell(String trouble) {
            return new Report(false, false, 0, false, trouble);
        }

        public static Report behind(long lag) {
            return new Report(false, false, lag, false, "it is catching up");
        }
    }
}
