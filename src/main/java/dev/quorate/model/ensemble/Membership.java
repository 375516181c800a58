package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import dev.quorate.model.pod.Member;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * Who is in an ensemble.
 *
 * @param outsideVoters names of the voters that other objects declare
 * @param awaited names that the engine's list of members has, and for which there is no pod
 * @param selection the fields beside the size that choose among members, such as a first ordinal
 * @param groups where the members are declared in several
 */
public record Membership(
        State state,
        List<Member> members,
        List<String> outsideVoters,
        Set<String> awaited,
        Field size,
        List<Field> selection,
        Resizer resizer,
        List<Group> groups) {
    /**
     * Members that are declared together.
     *
     * @param prefix that of their names
     * @param role the field that gives them a vote, or none
     */
    public record Group(String prefix, Field size, Field role) {}

    public Membership(
            State state,
            List<Member> members,
            List<String> outsideVoters,
            Set<String> awaited,
            Field size,
            List<Field> selection,
            Resizer resizer) {
        this(state, members, outsideVoters, awaited, size, selection, resizer, List.of());
    }

    /** The largest size that is read. */
    public static final int MOST_MEMBERS = 16_384;

    public enum State {
        RUNNING,
        /** By the operator's own switch, which keeps the members and removes their pods. */
        STOPPED,
        /** The size could not be read, so there are no members to speak of. */
        UNKNOWN
    }

    public static Membership unknown(Field size) {
        return new Membership(State.UNKNOWN, List.of(), List.of(), Set.of(), size, List.of(), Resizer.NONE);
    }

    /** Members that one object declares, and that are all there are. */
    public static Membership running(List<Member> members, Field size, List<Field> selection, Resizer resizer) {
        return new Membership(State.RUNNING, members, List.of(), Set.of(), size, selection, resizer);
    }

    /** Stopped, if the operator's own switch asks for that. */
    public Membership stoppedIf(boolean stopped) {
        return stopped && state == State.RUNNING
                ? new Membership(State.STOPPED, members, outsideVoters, awaited, size, selection, resizer, groups)
                : this;
    }

    /** With the voters that other objects declare. */
    public Membership beside(List<String> others) {
        return new Membership(state, members, others, awaited, size, selection, resizer, groups);
    }

    /** The number in a field of replicas, which is 1 when left out. Nothing if it cannot be read. */
    public static OptionalInt sizeIn(Field replicas) {
        return replicas.present() ? replicas.count(MOST_MEMBERS) : OptionalInt.of(1);
    }

    public int voters() {
        int voters = outsideVoters.size();
        for (Member member : members) {
            voters += member.votes() ? 1 : 0;
        }
        return voters;
    }

    public boolean hasPods() {
        return state == State.RUNNING && !members.isEmpty();
    }

    /** The group that a member of this name is in, or would be. */
    public Optional<Group> groupOf(String member) {
        return groups.stream()
                .filter(it -> member.startsWith(it.prefix))
                .max(Comparator.comparingInt(it -> it.prefix.length()));
    }

    /** Every voter that the engine is told of, whether or not it has a pod. */
    public Set<String> listedVoters() {
        Set<String> names = new TreeSet<>(awaited);
        names.addAll(outsideVoters);
        members.stream().filter(it -> it.votes() && !it.leftOut()).forEach(it -> names.add(it.name()));
        return names;
    }
}
