package dev.quorate.plan;

import java.time.Duration;

/**
 * How an engine changes its membership: all that the planner knows of it.
 *
 * @param learners whether an added member does not vote until it is promoted
 * @param addsBeforeStart whether a joiner can start only once it has been added. Otherwise it must run to be added
 * @param changeTimeout after which a change that was sent, and that the membership does not show, will not land
 */
public record Traits(boolean learners, boolean addsBeforeStart, Leadership leadership, Duration changeTimeout) {
    public enum Leadership {
        TRANSFERABLE,
        /** There is a leader, but no call that moves it. */
        ELECTED,
        NONE
    }
}
