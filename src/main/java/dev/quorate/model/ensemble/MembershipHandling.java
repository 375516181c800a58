package dev.quorate.model.ensemble;

import java.util.Optional;

/**
 * What tells the engine that members come or go, when their number changes.
 *
 * @param removes whether a leaver is taken out of the membership
 * @param waitsForRollouts whether a change of size and a rollout are taken in turn
 * @param stepwise whether an operator removes voters one at a time, each only once the others can do without it
 * @param noGrowth why no voter can be added, as a clause
 * @param noShrinking why none can be removed
 */
public record MembershipHandling(
        Joining joining,
        boolean removes,
        boolean waitsForRollouts,
        boolean stepwise,
        Optional<String> noGrowth,
        Optional<String> noShrinking) {
    public MembershipHandling(Joining joining, boolean removes, boolean waitsForRollouts) {
        this(joining, removes, waitsForRollouts, false, Optional.empty(), Optional.empty());
    }

    public static final MembershipHandling NONE = new MembershipHandling(Joining.NEVER, false, false);
    public static final MembershipHandling MANAGED = new MembershipHandling(Joining.SINGLY, true, false);
    public static final MembershipHandling IN_TURN = new MembershipHandling(Joining.SINGLY, true, true);

    public enum Joining {
        SINGLY,
        /** New members start with the whole new list, and the old ones are given it too. */
        TOGETHER,
        /** By a person, or by a script that is not in view, if at all. */
        UNKNOWN,
        NEVER
    }
}
