package dev.quorate.model.server;

import java.util.List;
import java.util.Optional;

/**
 * How the engine's process is set up, where no operator stands between the manifest and the pod.
 *
 * @param inFullView whether a setting that was not found is surely not given
 */
public record ServerSetup(
        List<StartObstacle> obstacles,
        Listeners listeners,
        List<Probe> probes,
        Optional<ProcessUser> user,
        boolean inFullView) {
    public static final ServerSetup UNKNOWN =
            new ServerSetup(List.of(), Listeners.UNKNOWN, List.of(), Optional.empty(), false);
}
