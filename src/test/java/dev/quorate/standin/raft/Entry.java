package dev.quorate.standin.raft;

import java.util.List;

record Entry(long term, Message command) {
    private static final String MEMBERSHIP = "raft-membership";
    static final Message NOTHING = Message.of("raft-nothing");

    static Message membership(List<Peer> peers) {
        return Message.of(MEMBERSHIP, peers.stream().map(Peer::message).toList());
    }

    boolean isMembership() {
        return command.kind().equals(MEMBERSHIP);
    }

    List<Peer> peers() {
        return Peer.read(command.from(1));
    }

    Message message() {
        return Message.of(term, command.size(), command);
    }

    /** Reads the entry at the start of the words. */
    static Entry read(Message words) {
        return new Entry(words.number(0), new Message(List.copyOf(words.words().subList(2, 2 + words.integer(1)))));
    }

    int length() {
        return 2 + command.size();
    }
}
