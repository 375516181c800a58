package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import java.util.ArrayList;
import java.util.List;

/** A member of the group. Priority 0 never leads; other priorities are equal. */
public record Peer(int id, Address address, boolean voter, int priority) {
    private static final int WORDS = 5;

    boolean mayLead() {
        return voter && priority > 0;
    }

    Message message() {
        return Message.of(id, address.host(), address.port(), voter, priority);
    }

    static List<Peer> read(Message list) {
        List<Peer> peers = new ArrayList<>();
        for (Message rest = list; rest.size() > 0; rest = rest.from(WORDS)) {
            peers.add(new Peer(
                    rest.integer(0), new Address(rest.text(1), rest.integer(2)), rest.flag(3), rest.integer(4)));
        }
        return List.copyOf(peers);
    }
}
