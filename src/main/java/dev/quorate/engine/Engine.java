package dev.quorate.engine;

import dev.quorate.plan.Traits;

/** All that differs between engines. */
public interface Engine {
    /** As {@code spec.engine} and the profile name it. */
    String id();

    Traits traits();

    PodDesign pods();

    /** A driver for one pass. It opens nothing until it is called, and keeps nothing open afterwards. */
    Driver connect(Access access);
}
