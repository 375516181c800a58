package dev.quorate.engine.keeper;

import dev.quorate.engine.Site;
import dev.quorate.plan.MemberRecord;

/** A member as Keeper knows it. */
record Server(int id, String host, int raftPort, int clientPort) {
    static final int CLIENT_PORT = 9181;
    static final int RAFT_PORT = 9234;

    static Server of(Site site, String member) {
        return new Server(
                MemberRecord.numberOf(site.name(), member).orElseThrow() + 1,
                site.host(member),
                RAFT_PORT,
                CLIENT_PORT);
    }

    /** Its entry in {@code /keeper/config}. */
    String line() {
        return "server.%d=%s:%d;participant;1".formatted(id, host, raftPort);
    }
}
