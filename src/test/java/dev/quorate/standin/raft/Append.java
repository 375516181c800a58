package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import java.util.ArrayList;
import java.util.List;

/** A leader's entries or heartbeat. An invitation asks the receiver to take over. */
record Append(
        long term,
        int leader,
        Address address,
        long after,
        long afterTerm,
        long commit,
        boolean invitation,
        List<Entry> entries) {
    static final int LONGEST = 500;

    Message message() {
        List<Message> body = entries.stream().map(Entry::message).toList();
        return Message.of(
                "append", term, leader, address.host(), address.port(), after, afterTerm, commit, invitation, body);
    }

    static Append read(Message words) {
        List<Entry> entries = new ArrayList<>();
        for (int at = 9;
                at < words.size();
                at += entries.get(entries.size() - 1).length()) {
            entries.add(Entry.read(words.from(at)));
        }
        return new Append(
                words.number(1),
                words.integer(2),
                new Address(words.text(3), words.integer(4)),
                words.number(5),
                words.number(6),
                words.number(7),
                words.flag(8),
                entries);
    }
}
