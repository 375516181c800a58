package dev.quorate.cluster.driver;

import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import java.util.Optional;

/** All that differs between engines. */
public interface Engine {
    /** As {@code spec.engine} and the profile name it. */
    String id();

    default EngineProfile profile() {
        return EngineProfiles.builtIn().get(id());
    }

    EngineTraits traits();

    EnginePods pods();

    /** Nothing if its profile says that it is not backed up. */
    default Optional<EngineData> data() {
        return Optional.empty();
    }

    /** A driver for one pass. It opens nothing until it is called, and keeps nothing open afterwards. */
    Driver connect(ClusterConnection connection);
}
