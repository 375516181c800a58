package dev.quorate.engine.drivers;

import dev.quorate.engine.Engine;
import java.util.List;
import dev.quorate.engine.etcd.EtcdEngine;

/** The engines that the operator can run. */
public final class Catalogue {
    public static final List<Engine> ALL = List.of(new EtcdEngine());

    private Catalogue() {}
}
