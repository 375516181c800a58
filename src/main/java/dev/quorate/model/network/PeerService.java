package dev.quorate.model.network;

import dev.quorate.manifest.Field;
import java.util.OptionalInt;

/**
 * The Service that gives the members their names.
 *
 * @param field where it says which pods it is for; if it is gone, where the pods name it
 */
public record PeerService(String name, State state, Field field, OptionalInt closedPort) {
    public PeerService(String name, State state, Field field) {
        this(name, state, field, OptionalInt.empty());
    }

    public enum State {
        DELETED,
        SELECTS_NO_MEMBER,
        /** It stands for one member, and does not lead to a port on which that is called. */
        CLOSES_PORT,
        /** It has no selector, so its endpoints are somebody else's to write. */
        UNMANAGED,
        /** A member has a name only while it is ready. */
        PUBLISHES_READY,
        PUBLISHES_ALL
    }

    public boolean selectsMembers() {
        return state == State.PUBLISHES_READY || state == State.PUBLISHES_ALL;
    }
}
