package dev.quorate.cluster.state;

import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * What is remembered of one member.
 *
 * @param revision the one that its pod has, and returns at
 * @param verified whether it has been healthy since it was last given a new pod on purpose
 * @param claimUid empty until its claim has been seen
 * @param version the last at which it was healthy; empty if it never was
 * @param engineId the first that the engine gave it, if it gives any
 * @param replicasToMove how much it had yet to give away when last seen leaving
 */
public record MemberRecord(
        String name,
        Stage stage,
        String revision,
        boolean verified,
        String claimUid,
        String version,
        String engineId,
        long replicasToMove) {
    private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]{0,8}");

    public enum Stage {
        /** Its claim is being filled with the data that it is to found the cluster on. It is no member yet. */
        SEEDING,
        /** Not in the engine's membership yet. */
        NEW,
        LEARNING,
        VOTING,
        /** Its removal has been sent, and is taken back only through the engine. */
        LEAVING,
        /** Out of the membership; its pod and claim are left. */
        GONE
    }

    public static MemberRecord pending(String name, Stage stage, String revision) {
        return new MemberRecord(name, stage, revision, false, "", "", "", 0);
    }

    /** Nothing if no member of this cluster could have the name. */
    public static OptionalInt numberOf(String cluster, String name) {
        String rest = name.startsWith(cluster + "-") ? name.substring(cluster.length() + 1) : "";
        return NUMBER.matcher(rest).matches() ? OptionalInt.of(Integer.parseInt(rest)) : OptionalInt.empty();
    }

    public int number() {
        return Integer.parseInt(name, name.lastIndexOf('-') + 1, name.length(), 10);
    }

    public boolean hasServed() {
        return !version.isEmpty();
    }

    public boolean isMember() {
        return stage != Stage.SEEDING && stage != Stage.GONE;
    }

    /** Whether the engine listed it when last asked. */
    public boolean isListed() {
        return isMember() && stage != Stage.NEW;
    }

    public boolean isJoining() {
        return stage == Stage.NEW || stage == Stage.LEARNING;
    }

    public MemberRecord withStage(Stage newStage) {
        return new MemberRecord(name, newStage, revision, verified, claimUid, version, engineId, replicasToMove);
    }

    /** Its next pod has this revision, and has yet to show that it works. */
    public MemberRecord unverifiedAt(String newRevision) {
        return new MemberRecord(name, stage, newRevision, false, claimUid, version, engineId, replicasToMove);
    }

    public MemberRecord verifiedAt(String newVersion) {
        return new MemberRecord(name, stage, revision, true, claimUid, newVersion, engineId, replicasToMove);
    }

    public MemberRecord withClaim(String newClaimUid) {
        return new MemberRecord(name, stage, revision, verified, newClaimUid, version, engineId, replicasToMove);
    }

    public MemberRecord listedAs(String id, long left) {
        return new MemberRecord(name, stage, revision, verified, claimUid, version, id, left);
    }
}
