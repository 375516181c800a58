package dev.quorate.engine.zookeeper;

import dev.quorate.engine.Access;
import dev.quorate.engine.Driver;
import dev.quorate.engine.Engine;
import dev.quorate.engine.PodDesign;
import dev.quorate.plan.Traits;
import java.time.Duration;

/**
 * A joiner starts outside the membership, where it follows the leader without a vote, and is then added as a voter.
 * Observers are no use for this: they do not count towards the new quorum, so one voter could never become two.
 */
public final class ZooKeeperEngine implements Engine {
    /** A change that is held up on its way dies with its session, long before this. */
    private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(20);

    @Override
    public String id() {
        return "zookeeper";
    }

    @Override
    public Traits traits() {
        return Traits.ofOneLog(Traits.Joining.AS_VOTER, Traits.Leadership.ELECTED, CHANGE_TIMEOUT);
    }

    @Override
    public PodDesign pods() {
        return new ZooKeeperPods();
    }

    @Override
    public Driver connect(Access access) {
        return new ZooKeeperDriver(access, member -> Server.of(access.site(), member));
    }
}
