package dev.quorate.model.server;

import java.util.List;
import java.util.Set;

/**
 * Where the engine listens.
 *
 * @param known every listener of each role that has any here
 * @param exhaustive whether nothing else in the pod can listen
 * @param unservedPaths the HTTP paths that only later releases serve
 * @param refusedWords the commands that a probe may send, and that are surely refused
 */
public record Listeners(List<Listener> known, boolean exhaustive, Set<String> unservedPaths, Set<String> refusedWords) {
    public static final Listeners UNKNOWN = new Listeners(List.of(), false, Set.of(), Set.of());

    public List<Listener> of(Listener.Role role) {
        return known.stream().filter(it -> it.role() == role).toList();
    }

    public List<Listener> on(int port) {
        return known.stream().filter(it -> it.port() == port).toList();
    }

    /** Whether settings say where it listens for these. */
    public boolean areSet(Listener.Role role) {
        return known.stream()
                .anyMatch(it -> !it.byDefault()
                        && (it.role() == role
                                || (role == Listener.Role.CLIENT && it.role() == Listener.Role.MONITORING)));
    }

    /** Whether it listens for clients, and only on loopback. */
    public boolean shutOutClients() {
        return !of(Listener.Role.CLIENT).isEmpty()
                && of(Listener.Role.CLIENT).stream().allMatch(Listener::loopback);
    }
}
