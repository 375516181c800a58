package dev.quorate.cluster.driver.cockroach;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.spec.EngineTraits.Trait;
import java.time.Duration;

/** Nodes join by themselves and leave by decommissioning. Each range has a quorum of its own, and no node leads. */
public final class CockroachEngine implements Engine {
    /** A decommission ends only at a call that finds nothing left, so the call is soon repeated. */
    private static final Duration REPEAT = Duration.ofSeconds(5);
    /** Two of the ten-second rounds in which a node counts its ranges. */
    private static final Duration SETTLING = Duration.ofSeconds(22);

    @Override
    public String id() {
        return "cockroachdb";
    }

    @Override
    public EngineTraits traits() {

        return EngineTraits.of(
                        profile(),
                        EngineTraits.Joining.SELF_JOIN,
                        REPEAT,
                        Trait.NEEDS_INITIATION,
                        Trait.RECALLS_REMOVAL,
                        Trait.REMOVAL_NEEDS_ROOM,
                        Trait.LISTS_JOINER_WITHOUT_ADDRESS)
                .withSettling(SETTLING);
    }

    @Override
    public EnginePods pods() {
        return new CockroachPods();
    }

    @Override
    public Driver connect(ClusterConnection connection) {
        return new CockroachDriver(connection, member -> CockroachNode.of(connection.names(), member));
    }
}
