package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import java.io.IOException;

/** Names the group and member that a message is for, since another may have taken over the address. */
record Post(Links links, String group) {
    static final String KIND = "raft";

    Message send(int id, Address address, Message request, long timeoutMillis) throws IOException {
        return links.call(address, Message.of(KIND, group, id, request), timeoutMillis);
    }

    Message open(Message envelope, int ownId) throws IOException {
        if (!envelope.text(1).equals(group) || envelope.integer(2) != ownId) {
            throw new IOException("this is not member " + envelope.text(2) + " of " + envelope.text(1));
        }
        return envelope.from(3);
    }
}
