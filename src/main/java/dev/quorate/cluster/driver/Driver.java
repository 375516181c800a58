package dev.quorate.cluster.driver;

import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import java.util.Optional;

/** Talks to one cluster's members. Every call has a time limit, and a failure is a value. */
public interface Driver {
    /** Asks all members at once. A reply that is not understood makes its member unwell, never healthy or absent. */
    EngineView observe();

    /**
     * Compares the data of the members that are caught up. It may read all of it, so it is called seldom, and only after
     * {@link #observe} has found a quorum.
     */
    DataAgreement compare();

    /** How far the quorum had come that {@link #observe} found, for an engine that can be recovered. */
    default Optional<Position> position() {
        return Optional.empty();
    }

    /** Called at most once, after {@link #observe}. Repeating a change must do no harm. */
    Answer ask(EngineCall call, String member);

    sealed interface Answer {
        /** It is done or queued. Only the membership says which. */
        record Taken() implements Answer {}

        /** This call surely changed nothing, and never will. */
        record Refused(String reason) implements Answer {}

        record Unknown(String reason) implements Answer {}
    }
}
