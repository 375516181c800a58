package dev.quorate.engine.etcd;

import dev.quorate.engine.Access;
import dev.quorate.engine.Driver;
import dev.quorate.engine.Engine;
import dev.quorate.engine.PodDesign;
import dev.quorate.plan.Traits;
import java.time.Duration;

/** A member is added as a learner, started, and promoted once it has caught up. */
public final class EtcdEngine implements Engine {
    /** etcd gives up on a proposal after seven seconds. */
    private static final Traits TRAITS =
            Traits.ofOneLog(Traits.Joining.AS_LEARNER, Traits.Leadership.TRANSFERABLE, Duration.ofSeconds(10));

    @Override
    public String id() {
        return "etcd";
    }

    @Override
    public Traits traits() {
        return TRAITS;
    }

    @Override
    public PodDesign pods() {
        return new EtcdPods();
    }

    @Override
    public Driver connect(Access access) {
        return new EtcdDriver(access, EtcdPods.CLIENT_PORT, EtcdDriver.Peers.of(access.site()));
    }
}
