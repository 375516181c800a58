package dev.quorate.standin.raft;

import dev.quorate.standin.Workers;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Stands for election when no leader is heard, and makes a leader resign when no majority is. */
final class Elector {
    private final Replica replica;
    private final Post post;
    private final Workers workers;
    private final int id;
    private final Settings.Timing timing;

    Elector(Replica replica, Post post, Workers workers) {
        this.replica = replica;
        this.post = post;
        this.workers = workers;
        id = replica.settings.id();
        timing = replica.settings.timing();
    }

    void run() throws IOException, InterruptedException {
        synchronized (replica) {
            while (true) {
                if (replica.leading) {
                    replica.log.peers().forEach(this::keepReplicating);
                    if (!replica.isMajority(this::isInTouch)) {
                        replica.resign();
                    }
                } else if (replica.invited || Replica.now() >= replica.electionAt) {
                    campaign();
                    continue;
                }
                replica.wait(
                        replica.leading
                                ? timing.heartbeat()
                                : Math.max(1, Math.min(timing.shortestElection(), replica.electionAt - Replica.now())));
            }
        }
    }

    private boolean isInTouch(int member) {
        return member == id || Replica.now() - replica.progress.get(member).heardAt < timing.expiry();
    }

    private void keepReplicating(Peer peer) {
        if (peer.id() != id && !replica.progress.containsKey(peer.id())) {
            var progress = new Replica.Progress();
            progress.next = replica.log.last();
            replica.progress.put(peer.id(), progress);
            workers.start(new Replicator(replica, post, peer, progress)::run);
        }
    }

    private void campaign() throws IOException, InterruptedException {
        boolean invited = replica.invited;
        replica.invited = false;
        replica.postponeElection();
        long term = replica.log.term() + 1;
        if (replica.peer(id).filter(Peer::mayLead).isEmpty() || !(invited || wins(true, term))) {
            return;
        }
        replica.log.vote(term, id);
        replica.resign();
        replica.postponeElection();
        if (wins(false, term)) {
            replica.lead();
        }
    }

    private boolean wins(boolean trial, long term) throws InterruptedException {
        Log log = replica.log;
        long termBefore = log.term();
        long heardBefore = replica.heardAt;
        Set<Integer> votes = new HashSet<>(Set.of(id));
        Message request = Message.of("vote", trial, term, id, log.last(), log.termAt(log.last()));
        for (Peer peer : log.peers()) {
            if (peer.voter() && peer.id() != id) {
                workers.start(() -> {
                    Message reply = ask(peer, request);
                    synchronized (replica) {
                        replica.observe(reply.number(0));
                        if (reply.flag(1)) {
                            votes.add(peer.id());
                            replica.notifyAll();
                        }
                    }
                });
            }
        }
        while (log.term() == termBefore && replica.heardAt == heardBefore && Replica.now() < replica.electionAt) {
            if (replica.isMajority(votes::contains)) {
                return true;
            }
            replica.wait(Math.max(1, replica.electionAt - Replica.now()));
        }
        return false;
    }

    /** Tries twice, since a kept connection may lead to a process that has restarted. */
    private Message ask(Peer peer, Message request) throws IOException {
        try {
            return post.send(peer.id(), peer.address(), request, timing.longestElection());
        } catch (IOException e) {
            return post.send(peer.id(), peer.address(), request, timing.longestElection());
        }
    }
}
