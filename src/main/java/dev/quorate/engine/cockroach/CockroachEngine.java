package dev.quorate.engine.cockroach;

import dev.quorate.engine.Access;
import dev.quorate.engine.Driver;
import dev.quorate.engine.Engine;
import dev.quorate.engine.PodDesign;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Engines;
import dev.quorate.plan.Traits;
import java.time.Duration;

/** Nodes join by themselves and leave by decommissioning. Each range has a quorum of its own, and no node leads. */
public final class CockroachEngine implements Engine {
    private static final String ID = "cockroachdb";
    private static final EngineProfile.Voting VOTING = Engines.builtIn().get(ID).voting();
    /** A decommission ends only at a call that finds nothing left, so the call is soon repeated. */
    private static final Duration REPEAT = Duration.ofSeconds(5);
    /** Two of the ten-second rounds in which a node counts its ranges. */
    private static final Duration SETTLING = Duration.ofSeconds(22);

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Traits traits() {

        return new Traits(
                Traits.Joining.UNASKED,
                Traits.Leadership.NONE,
                REPEAT,
                new Traits.Tolerance(VOTING.fewestVoters(), VOTING.mostFailures(), SETTLING),
                true);
    }

    @Override
    public PodDesign pods() {
        return new CockroachPods();
    }

    @Override
    public Driver connect(Access access) {
        return new CockroachDriver(access, member -> Server.of(access.site(), member));
    }
}
