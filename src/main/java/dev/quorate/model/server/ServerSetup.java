package dev.quorate.model.server;

import dev.quorate.model.value.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How the engine's process is set up, where no operator stands between the manifest and the pod.
 *
 * @param inFullView whether a setting that was not found is surely not given
 * @param defaultsKnown whether such a setting is then surely at the engine's default, and not at one of the image's
 * @param rejoinSettings those with which a member may run, and yet be turned away by its peers
 */
public record ServerSetup(
        List<StartObstacle> obstacles,
        Listeners listeners,
        List<Probe> probes,
        Optional<ProcessUser> user,
        boolean inFullView,
        boolean defaultsKnown,
        Lazy<Set<String>> rejoinSettings) {
    public static final ServerSetup UNKNOWN = new ServerSetup(
            List.of(), Listeners.UNKNOWN, List.of(), Optional.empty(), false, false, new Lazy<>(Set::of));
}
