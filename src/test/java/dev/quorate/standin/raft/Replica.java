package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;

/** One member's state and Raft's rules for it, with no network. Callers hold its monitor. */
final class Replica {
    /** What a leader knows of another member. */
    static final class Progress {
        long next;
        long match;
        long heardAt = now();
    }

    final Settings settings;
    final Log log;
    final Map<Integer, Progress> progress = new HashMap<>();
    private final Machine machine;
    private final Map<Long, CompletableFuture<Message>> proposals = new HashMap<>();

    boolean leading;
    Optional<Address> leader = Optional.empty();
    int leaderId;
    long heardAt;
    long commit;
    long leaderCommit;
    long electionAt;
    /** The leader has asked this member to take over. */
    boolean invited;

    private int successor;
    private long successorUntil;

    Replica(Settings settings, Machine machine) throws IOException {
        this.settings = settings;
        this.machine = machine;
        log = new Log(settings.logFile(), settings.voteFile(), settings.initial());
        postponeElection();
        if (settings.passive()) {
            electionAt = Long.MAX_VALUE;
        } else if (isMajority(id -> id == settings.id())) {
            electionAt = now();
        }
    }

    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    Optional<Peer> peer(int id) {
        return log.peers().stream().filter(peer -> peer.id() == id).findFirst();
    }

    boolean isMajority(IntPredicate counts) {
        List<Peer> voters = log.peers().stream().filter(Peer::voter).toList();
        return voters.stream().filter(voter -> counts.test(voter.id())).count() > voters.size() / 2;
    }

    boolean hasLeader() {
        return leading
                || (leader.isPresent() && now() - heardAt < settings.timing().longestElection());
    }

    void postponeElection() {
        Settings.Timing timing = settings.timing();
        electionAt =
                now() + ThreadLocalRandom.current().nextLong(timing.shortestElection(), timing.longestElection() + 1);
    }

    void observe(long term) throws IOException {
        if (term > log.term()) {
            log.vote(term, 0);
            resign();
        }
    }

    void resign() {
        if (leading) {
            postponeElection();
        }
        leading = false;
        leader = Optional.empty();
        leaderId = 0;
        successor = 0;
        progress.clear();
        proposals.values().forEach(proposal -> proposal.completeExceptionally(new IOException("the leader changed")));
        proposals.clear();
        notifyAll();
    }

    void lead() throws IOException {
        leading = true;
        leaderId = settings.id();
        // This also puts the initial membership on disk, where it outranks the configuration from now on.
        append(Entry.membership(log.peers()), new CompletableFuture<>());
    }

    /** The future gets the entry's index, followed by the machine's answer. */
    void append(Message command, CompletableFuture<Message> answer) throws IOException {
        log.append(new Entry(log.term(), command));
        proposals.put(log.last(), answer);
        advance();
        notifyAll();
    }

    /** Commits what a majority holds. */
    void advance() throws IOException {
        for (long index = log.last(); index > commit && log.termAt(index) == log.term(); index--) {
            long wanted = index;
            if (isMajority(
                    id -> id == settings.id() || (progress.containsKey(id) && progress.get(id).match >= wanted))) {
                leaderCommit = index;
                commitTo(index);
            }
        }
    }

    /** Writes pause meanwhile, so that the successor can catch up. */
    void handOverTo(int id) {
        successor = id;
        successorUntil = now() + settings.timing().longestElection();
        notifyAll();
    }

    int successor() {
        return now() < successorUntil ? successor : 0;
    }

    /** A trial changes nothing, so that a member which cannot win disturbs nobody. */
    Message onVote(boolean trial, long term, int candidate, long lastIndex, long lastTerm) throws IOException {
        long ownTerm = log.termAt(log.last());
        boolean current = lastTerm > ownTerm || (lastTerm == ownTerm && lastIndex >= log.last());
        if (trial) {
            boolean led = leading
                    || (leader.isPresent()
                            && now() - heardAt < settings.timing().shortestElection());
            return Message.of(log.term(), current && !led && term > log.term());
        }
        observe(term);
        boolean granted = current && term == log.term() && (log.vote() == 0 || log.vote() == candidate);
        if (granted) {
            log.vote(term, candidate);
            postponeElection();
        }
        return Message.of(log.term(), granted);
    }

    /** Answers with the term, whether the entries fit, and the index after which the leader should go on. */
    Message onAppend(Append append) throws IOException {
        observe(append.term());
        if (append.term() < log.term()) {
            return Message.of(log.term(), false, log.last());
        }
        if (leading) {
            resign();
        }
        leader = Optional.of(append.address());
        leaderId = append.leader();
        leaderCommit = append.commit();
        heardAt = now();
        postponeElection();
        long index = append.after();
        if (log.termAt(index) != append.afterTerm()) {
            return Message.of(log.term(), false, Math.min(log.last(), Math.max(0, index - Append.LONGEST)));
        }
        for (Entry entry : append.entries()) {
            index++;
            if (index <= log.last() && !log.get(index).equals(entry)) {
                log.keep(index - 1);
                if (index <= commit) {
                    machine.reset();
                    commit = 0;
                }
            }
            if (index > log.last()) {
                log.append(entry);
            }
        }
        commitTo(Math.min(append.commit(), index));
        if (append.invitation()) {
            invited = true;
            notifyAll();
        }
        return Message.of(log.term(), true, index);
    }

    private void commitTo(long index) throws IOException {
        while (commit < index) {
            Entry entry = log.get(++commit);
            boolean own = entry.isMembership() || entry.command().equals(Entry.NOTHING);
            Message answer = own ? Message.of() : machine.apply(commit, entry.command());
            CompletableFuture<Message> proposal = proposals.remove(commit);
            if (proposal != null) {
                proposal.complete(Message.of(commit, answer));
            }
            notifyAll();
        }
    }
}
