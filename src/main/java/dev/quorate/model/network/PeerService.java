package dev.quorate.model.network;

import dev.quorate.manifest.Field;

/**
 * The Service that gives the members their names.
 *
 * @param field where it says which pods it is for; if it is gone, where the pods name it
 */
public record PeerService(String name, State state, Field field) {
    public enum State {
        DELETED,
        SELECTS_NO_MEMBER,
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
