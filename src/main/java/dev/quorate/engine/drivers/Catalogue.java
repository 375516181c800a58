package dev.quorate.engine.drivers;

import dev.quorate.engine.Engine;
import dev.quorate.engine.cockroach.CockroachEngine;
import dev.quorate.engine.etcd.EtcdEngine;
import dev.quorate.engine.keeper.KeeperEngine;
import dev.quorate.engine.zookeeper.ZooKeeperEngine;
import java.util.List;
import java.util.Optional;

/** The engines that the operator can run. */
public final class Catalogue {
    public static final List<Engine> ALL =
            List.of(new EtcdEngine(), new ZooKeeperEngine(), new KeeperEngine(), new CockroachEngine());

    private Catalogue() {}

    public static Optional<Engine> named(String id) {
        return ALL.stream().filter(engine -> engine.id().equals(id)).findFirst();
    }
}
