package dev.quorate.cluster.driver;

import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.model.value.Version;
import java.util.List;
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

    /**
     * Asks the members of a StatefulSet, which {@link #observe} has found healthy, whether one of this release could join them and the
     * operator could change their membership. It changes nothing.
     */
    default Vetting vet(Version release) {
        return new Vetting.Unfit("this engine cannot be adopted");
    }

    sealed interface Vetting {
        /** New members are numbered from {@code firstNumber}, so that their ids follow all of these. */
        record Fit(List<Adoption.OldMember> members, int firstNumber) implements Vetting {}

        /** The reason is a clause, with what to change. */
        record Unfit(String reason) implements Vetting {}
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
