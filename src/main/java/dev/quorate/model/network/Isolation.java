package dev.quorate.model.network;

import dev.quorate.manifest.Field;
import java.util.List;
import java.util.Optional;

/**
 * What NetworkPolicies do to the members.
 *
 * @param policies the specs of those that surely select them
 * @param blanket whether each of those selects every pod of the namespace
 * @param closed what they surely keep from passing
 */
public record Isolation(List<Field> policies, boolean blanket, Optional<Closure> closed) {
    public static final Isolation NONE = new Isolation(List.of(), true, Optional.empty());

    public enum Traffic {
        FROM_PEERS,
        TO_PEERS,
        TO_DNS
    }

    public record Closure(Traffic traffic, int port) {}
}
