package dev.quorate.cluster.state;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is remembered of taking over from a StatefulSet. */
public record Adoption(Stage stage, Inheritance inheritance, List<OldMember> members) {
    public enum Stage {
        /** Members are added, and no old one has been touched. */
        JOINING,
        WITHDRAWING,
        /** There is no way back. */
        RETIRING,
        /** Every old member is out, and is kept from starting. */
        COMPLETE,
        /** The StatefulSet and {@code spec.adopt} are gone, and nothing of theirs is looked after. */
        CLOSED
    }

    /**
     * A pod of the StatefulSet.
     *
     * @param address its entry in the membership, as the engine spells it; empty until the engine has been asked
     * @param id the engine's number for it, where that is chosen by people; otherwise 0
     * @param listed whether the engine listed it when last asked
     * @param retired whether it must never run again
     */
    public record OldMember(String name, String address, long id, boolean listed, boolean retired) {
        public static OldMember named(String name) {
            return new OldMember(name, "", 0, true, false);
        }

        public OldMember at(String newAddress, long newId) {
            return new OldMember(name, newAddress, newId, listed, retired);
        }

        public OldMember seen(boolean nowListed) {
            return new OldMember(name, address, id, nowListed, retired);
        }

        public OldMember asReprieved() {
            return new OldMember(name, address, id, listed, false);
        }

        public OldMember asRetired() {
            return new OldMember(name, address, id, listed, true);
        }
    }

    public String statefulSet() {
        return inheritance.statefulSet();
    }

    /** Whether the membership may hold old members. */
    public boolean isUnderWay() {
        return stage == Stage.RETIRING || canWithdraw();
    }

    public boolean canWithdraw() {
        return stage == Stage.JOINING || stage == Stage.WITHDRAWING;
    }

    /** Whether the StatefulSet could have a pod of this name. */
    public boolean isOld(String name) {
        return MemberRecord.numberOf(statefulSet(), name).isPresent();
    }

    public Optional<OldMember> member(String name) {
        return members.stream().filter(it -> it.name().equals(name)).findFirst();
    }

    /** Those that have not been retired, in the order of their ordinals. */
    public List<OldMember> remaining() {
        return members.stream().filter(it -> !it.retired()).toList();
    }

    /** Whether this membership is from before the adoption. Old members that restart together can forget the new ones, whose data must not then be taken for left over. */
    public boolean isOvertaken(List<EngineView.MemberEntry> listed, boolean newMembersMissed) {
        return listed.stream().allMatch(it -> isOld(it.member()))
                && listed.stream()
                        .flatMap(it -> member(it.member()).stream())
                        .anyMatch(old ->
                                old.retired() && !old.address().isEmpty() && (!old.listed() || newMembersMissed));
    }

    public Adoption at(Stage next) {
        return new Adoption(next, inheritance, members);
    }

    /** How many there were at first. Pods that the StatefulSet made later have no address. */
    public int originalSize() {
        return (int) members.stream().filter(it -> !it.address().isEmpty()).count();
    }

    /** The fewest voters that, with one of them stopped, survive as many failures as the old ones did. */
    public int votersToRetire() {
        return 2 * (Quorum.spare(originalSize()) + 1) + 1;
    }

    /** Adds the member, or replaces what was known of it. */
    public Adoption with(OldMember member) {
        if (member(member.name()).isEmpty()) {
            return new Adoption(
                    stage,
                    inheritance,
                    Stream.concat(members.stream(), Stream.of(member)).toList());
        }
        return new Adoption(
                stage,
                inheritance,
                members.stream()
                        .map(it -> it.name().equals(member.name()) ? member : it)
                        .toList());
    }
}
