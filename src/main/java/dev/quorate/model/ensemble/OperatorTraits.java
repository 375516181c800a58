package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Version;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of the operator that runs an ensemble.
 *
 * @param checksEachStep whether it takes one step at a time, each only once the engine says that it is safe. What is
 *     declared is then only a goal, and the members that it runs may be others
 * @param refusesTooFew whether it runs no engine with fewer voters than that needs
 * @param deletion what its own policy for a deleted object says, if it has one
 * @param fixed what cannot change after creation, by the name that a message gives it
 * @param reports one for each member that it runs; empty where it has not said
 * @param dataVersion the release whose format the data keeps until an upgrade is made final
 * @param finalizing the release whose upgrade may be made final
 * @param backups nothing unless it can take any
 */
public record OperatorTraits(
        boolean checksEachStep,
        boolean refusesTooFew,
        Optional<Declared<Deletion>> deletion,
        Map<String, Declared<String>> fixed,
        List<ReportedMember> reports,
        Optional<Version> dataVersion,
        Optional<Declared<Version>> finalizing,
        Optional<Backups> backups) {
    /** Also where there is no operator. */
    public static final OperatorTraits NONE = new OperatorTraits(
            false, false, Optional.empty(), Map.of(), List.of(), Optional.empty(), Optional.empty(), Optional.empty());

    /** For an operator of which nothing else is known. */
    public static OperatorTraits holdingDataAt(Optional<Version> dataVersion) {
        return new OperatorTraits(
                false, false, Optional.empty(), Map.of(), List.of(), dataVersion, Optional.empty(), Optional.empty());
    }

    /** What the operator does when the object is deleted. */
    public enum Deletion {
        REFUSES,
        KEEPS_DATA,
        ERASES_DATA
    }

    /**
     * One member as the operator last saw it.
     *
     * @param version the last that it was healthy at
     * @param claimSize what its claim asks for
     */
    public record ReportedMember(Member member, Optional<Version> version, Optional<Quantity> claimSize) {}

    /**
     * What is declared and reported of backups.
     *
     * @param restore where the backup to start from is named, if one is
     * @param reported whether the operator's status is in view
     * @param awaitsRestore whether that shows a restore which has not founded the ensemble yet
     * @param closedPort one that NetworkPolicies surely keep the declared backups from, with the policy
     */
    public record Backups(
            Field restore,
            boolean reported,
            boolean awaitsRestore,
            Optional<LastBackup> last,
            Optional<Declared<Integer>> closedPort) {}

    public record LastBackup(String name, Instant started) {}
}
