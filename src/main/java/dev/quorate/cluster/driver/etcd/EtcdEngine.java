package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.EngineTraits;
import java.time.Duration;
import java.util.Optional;

/** A member is added as a learner, started, and promoted once it has caught up. */
public final class EtcdEngine implements Engine {
    /** etcd gives up on a proposal after seven seconds. */
    private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(10);

    @Override
    public String id() {
        return "etcd";
    }

    @Override
    public EngineTraits traits() {
        return EngineTraits.of(profile(), EngineTraits.Joining.AS_LEARNER, CHANGE_TIMEOUT);
    }

    @Override
    public EnginePods pods() {
        return new EtcdPods();
    }

    @Override
    public Optional<EngineData> data() {
        return Optional.of(new EtcdData(EtcdPods.CLIENT_PORT));
    }

    @Override
    public Driver connect(ClusterConnection connection) {
        return new EtcdDriver(connection, EtcdPods.CLIENT_PORT, EtcdDriver.Peers.of(connection.names()));
    }
}
