package dev.quorate.check.reader.server.settings;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;

/**
 * One pod's start of its engine, as each engine's reader is given it.
 *
 * @param user whom the engine runs as, if that is known
 */
public record Start(Field pod, EngineContainer server, Optional<Version> release, Optional<Long> user) {
    /**
     * What an engine's settings come to.
     *
     * @param defaultsKnown whether a setting that is not found is surely at the engine's own default
     */
    public record Outcome(List<StartObstacle> obstacles, Listeners listeners, boolean defaultsKnown) {
        public static Outcome of(List<StartObstacle> obstacles) {
            return new Outcome(obstacles, Listeners.UNKNOWN, false);
        }
    }

    /** Whether the pod has no other container that may listen. */
    public boolean isAlone() {
        return pod.get("containers").items().size() == 1
                && !pod.get("hostNetwork").is("true")
                && pod.get("initContainers").items().stream()
                        .noneMatch(it -> it.get("restartPolicy").is("Always"));
    }

    public boolean isPublishedImage() {
        return server.engine().stockImage(server.container().image()).isPresent();
    }

    public NeededFiles files() {
        return new NeededFiles(pod, server.container(), user);
    }
}
