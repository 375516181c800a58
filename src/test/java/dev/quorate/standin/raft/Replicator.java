package dev.quorate.standin.raft;

import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;

/** Sends a leader's log to one member, for as long as the one leads and the other belongs. */
record Replicator(Replica replica, Post post, Peer peer, Replica.Progress progress) {
    void run() throws InterruptedException {
        Settings.Timing timing = replica.settings.timing();
        long toldCommit = -1;
        while (true) {
            Append append;
            boolean removed;
            synchronized (replica) {
                long due = Replica.now() + timing.heartbeat();
                while (isCurrent() && !hasNews(toldCommit) && Replica.now() < due) {
                    replica.wait(Math.max(1, due - Replica.now()));
                }
                if (!isCurrent()) {
                    return;
                }
                append = next();
                // A removed member gets one last message, so that it may learn of its removal.
                removed = replica.commit >= replica.log.lastMembershipIndex()
                        && replica.peer(peer.id())
                                .filter(listed -> listed.address().equals(peer.address()))
                                .isEmpty();
                if (removed) {
                    replica.progress.remove(peer.id());
                }
            }
            boolean answered = send(append, 2 * timing.longestElection());
            toldCommit = append.commit();
            if (removed) {
                return;
            }
            if (!answered || append.invitation()) {
                Thread.sleep(timing.heartbeat());
            }
        }
    }

    private boolean isCurrent() {
        return progress.equals(replica.progress.get(peer.id()));
    }

    private boolean hasNews(long toldCommit) {
        return progress.next <= replica.log.last() || toldCommit != replica.commit || replica.successor() == peer.id();
    }

    private Append next() {
        Log log = replica.log;
        int id = replica.settings.id();
        long after = progress.next - 1;
        List<Entry> entries = LongStream.rangeClosed(after + 1, Math.min(log.last(), after + Append.LONGEST))
                .mapToObj(log::get)
                .toList();
        boolean invitation = replica.successor() == peer.id() && progress.match == log.last();
        return new Append(
                log.term(),
                id,
                replica.peer(id).orElseThrow().address(),
                after,
                log.termAt(after),
                replica.commit,
                invitation,
                entries);
    }

    private boolean send(Append append, long timeoutMillis) {
        try {
            Message reply = post.send(peer.id(), peer.address(), append.message(), timeoutMillis);
            synchronized (replica) {
                replica.observe(reply.number(0));
                if (isCurrent()) {
                    progress.heardAt = Replica.now();
                    progress.next = reply.number(2) + 1;
                    progress.match = reply.flag(1) ? reply.number(2) : 0;
                    replica.advance();
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
