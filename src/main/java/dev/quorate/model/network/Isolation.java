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

    public enum Harm {
        QUORUM_LOST,
        /** Of an ensemble that several workloads share, the others may still be a majority that can meet. */
        SOME_CUT_OFF,
        /** The cluster has a network plugin whose own policies may open the port. */
        UP_TO_PLUGIN
    }

    public record Closure(Traffic traffic, int port, Harm harm) {
        public Closure(Traffic traffic, int port) {
            this(traffic, port, Harm.QUORUM_LOST);
        }

        public Closure doing(Harm other) {
            return new Closure(traffic, port, other);
        }
    }

    public Isolation doing(Harm harm) {
        return new Isolation(policies, blanket, closed.map(it -> it.doing(harm)));
    }
}
