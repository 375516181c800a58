package dev.quorate.cluster.spec;

import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfile.Voting;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * How an engine changes its membership: all that the planner knows of it.
 *
 * @param changeTimeout after which a change that was sent, and that the membership does not show, is sent again
 * @param settling how long the engine's own account of its health may lag
 */
public record EngineTraits(
        Joining joining,
        Leadership leadership,
        Voting voting,
        Duration changeTimeout,
        Duration settling,
        Set<Trait> others) {

    public enum Joining {
        /** It is added, then started, and does not vote until it is promoted. */
        AS_LEARNER,
        /** It is started, and votes once it is added. */
        AS_VOTER,
        /** It votes as soon as it starts, with no call from the operator. */
        SELF_JOIN
    }

    public enum Leadership {
        TRANSFERABLE,
        /** There is a leader, but no call that moves it. */
        ELECTED,
        NONE
    }

    public enum Trait {
        /** A new cluster starts as one member, which must be told to initialise it. */
        NEEDS_INITIATION,
        /** A removal takes its time, and can be taken back until it is done. */
        RECALLS_REMOVAL,
        /** A member gives its data to the others before it leaves, and so may wait for the room that a joiner brings. */
        REMOVAL_NEEDS_ROOM,
        /** A joiner is listed a moment before its address is known, and looks like an unknown member until then. */
        LISTS_JOINER_WITHOUT_ADDRESS,
        /** A new release changes the data's format for good, unless it is told not to. */
        FINALIZES_UPGRADES
    }

    /** What lint must know too is in the profile: how it counts votes, moves its leader and finalises upgrades. */
    public static EngineTraits of(EngineProfile profile, Joining joining, Duration changeTimeout, Trait... others) {
        Leadership leadership = profile.managed().orElseThrow().movesLeader()
                ? Leadership.TRANSFERABLE
                : profile.voting().perRange() ? Leadership.NONE : Leadership.ELECTED;
        Set<Trait> traits = new HashSet<>(Set.of(others));
        if (profile.managed().orElseThrow().finalizesUpgrades()) {
            traits.add(Trait.FINALIZES_UPGRADES);
        }
        return new EngineTraits(
                joining, leadership, profile.voting(), changeTimeout, Duration.ZERO, Set.copyOf(traits));
    }

    public EngineTraits withSettling(Duration lag) {
        return new EngineTraits(joining, leadership, voting, changeTimeout, lag, others);
    }

    public boolean has(Trait trait) {
        return others.contains(trait);
    }

    public boolean hasLearners() {
        return joining == Joining.AS_LEARNER;
    }

    public boolean joinsOnStart() {
        return joining == Joining.SELF_JOIN;
    }

    public int founders(int replicas) {
        return has(Trait.NEEDS_INITIATION) ? 1 : replicas;
    }
}
