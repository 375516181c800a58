package dev.quorate.cluster.driver.zookeeper;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.EngineTraits;
import java.time.Duration;
import java.util.Optional;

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
    public EngineTraits traits() {
        return EngineTraits.of(profile(), EngineTraits.Joining.AS_VOTER, CHANGE_TIMEOUT);
    }

    @Override
    public EnginePods pods() {
        return new ZooKeeperPods();
    }

    @Override
    public Optional<EngineData> data() {
        return Optional.of(new ZooKeeperData(ZooKeeperServer::of));
    }

    @Override
    public Driver connect(ClusterConnection connection) {
        return new ZooKeeperDriver(connection, member -> ZooKeeperServer.of(connection.names(), member));
    }
}
