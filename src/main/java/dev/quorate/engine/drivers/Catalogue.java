package dev.quorate.engine.drivers;

import dev.quorate.engine.Engine;
import dev.quorate.engine.etcd.EtcdEngine;
import dev.quorate.engine.zookeeper.ZooKeeperEngine;
import java.util.List;

/** The engines that the operator can run. */
public final class Catalogue {
    public static final List<Engine> ALL = List.of(new EtcdEngine(), new ZooKeeperEngine());

    private Catalogue() {}
}
