package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import dev.quorate.standin.Refusal;
import dev.quorate.standin.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A member of a Raft group. Any member takes requests, and passes them to the leader. */
public final class Raft implements Closeable {
    /** {@code leader} is 0 when there is none. {@code peers} may be ahead of {@code committedPeers}. */
    public record Status(
            boolean leading,
            int leader,
            long firstTerm,
            long lastIndex,
            long lastTerm,
            long commit,
            long leaderCommit,
            List<Peer> peers,
            List<Peer> committedPeers) {
        public boolean hasLeader() {
            return leader != 0;
        }
    }

    private final Replica replica;
    private final Post post;
    private final Workers workers = new Workers();
    private final int id;
    private final long patience;
    private long forwardedInTerm;

    public Raft(Settings settings, Machine machine, Links links) throws IOException {
        replica = new Replica(settings, machine);
        post = new Post(links, settings.group());
        id = settings.id();
        patience = settings.timing().longestElection();
        workers.start(new Elector(replica, post, workers)::run);
    }

    public int id() {
        return id;
    }

    public Status status() {
        synchronized (replica) {
            Log log = replica.log;
            return new Status(
                    replica.leading,
                    replica.hasLeader() ? replica.leaderId : 0,
                    log.termAt(1),
                    log.last(),
                    log.termAt(log.last()),
                    replica.commit,
                    replica.leaderCommit,
                    log.peers(),
                    log.peersAt(replica.commit));
        }
    }

    /** Returns the machine's answer once this member has applied the command. A failure leaves the outcome unknown. */
    public Message propose(Message command, long timeoutMillis) throws IOException, InterruptedException {
        long deadline = Replica.now() + timeoutMillis;
        Message reply = toLeader(Message.of("propose", timeoutMillis, command), timeoutMillis);
        synchronized (replica) {
            while (replica.commit < reply.number(0)) {
                replica.wait(left(deadline));
            }
        }
        return reply.from(1);
    }

    /** Returns once this member has applied all that was committed before the call. */
    public void catchUp(long timeoutMillis) throws IOException, InterruptedException {
        propose(Entry.NOTHING, timeoutMillis);
    }

    /** Adds or alters a member. The leader accepts, and then forgets, a new one that it cannot reach. */
    public void put(Peer peer) throws IOException, InterruptedException {
        toLeader(Message.of("put", peer.message()), 3 * patience);
    }

    /** Refused for the leader. Nothing checks that a live majority remains. */
    public void remove(int member) throws IOException, InterruptedException {
        toLeader(Message.of("remove", member), patience);
    }

    /** Only asks: leadership moves later, or never. */
    public void requestLeadership() throws IOException, InterruptedException {
        toLeader(Message.of("hand-over", id), patience);
    }

    /** Offers leadership to the member that answered last. Does nothing on a follower. */
    public void yieldLeadership() {
        synchronized (replica) {
            replica.log.peers().stream()
                    .filter(peer -> peer.mayLead() && replica.progress.containsKey(peer.id()))
                    .max(Comparator.comparingLong((Peer peer) -> replica.progress.get(peer.id()).match)
                            .thenComparingLong(peer -> replica.progress.get(peer.id()).heardAt))
                    .ifPresent(peer -> replica.handOverTo(peer.id()));
        }
    }

    public static boolean isForRaft(Message request) {
        return request.kind().equals(Post.KIND);
    }

    /** Answers another member. */
    public Message answer(Message envelope) throws IOException, InterruptedException {
        Message request = post.open(envelope, id);
        synchronized (replica) {
            if (request.kind().equals("append")) {
                return replica.onAppend(Append.read(request));
            }
            if (request.kind().equals("vote")) {
                return replica.onVote(
                        request.flag(1), request.number(2), request.integer(3), request.number(4), request.number(5));
            }
        }
        return request.kind().equals("hello") ? Message.of() : asLeader(request);
    }

    /** Tries until the time is up, but only while it is certain that nothing was done. */
    private Message toLeader(Message request, long timeoutMillis) throws IOException, InterruptedException {
        long deadline = Replica.now() + timeoutMillis;
        while (true) {
            int leaderId;
            Address address;
            boolean newTerm;
            synchronized (replica) {
                while (!replica.hasLeader()) {
                    replica.wait(
                            Math.min(left(deadline), replica.settings.timing().heartbeat()));
                }
                leaderId = replica.leaderId;
                address = replica.leader.orElse(null);
                newTerm = forwardedInTerm != replica.log.term();
                forwardedInTerm = replica.log.term();
            }
            try {
                if (leaderId == id) {
                    return asLeader(request);
                }
                if (newTerm) {
                    post.links().forget(address);
                }
                return post.send(leaderId, address, request, left(deadline));
            } catch (Refusal e) {
                if (!request.kind().equals("propose")) {
                    throw e;
                }
                Thread.sleep(Math.min(left(deadline), 20));
            }
        }
    }

    private Message asLeader(Message request) throws IOException, InterruptedException {
        if (request.kind().equals("propose")) {
            return commit(request.from(2), request.number(1));
        }
        int member = request.integer(1);
        List<Peer> added = request.kind().equals("put") ? Peer.read(request.from(1)) : List.of();
        boolean lost = !added.isEmpty() && isAbsentJoiner(added.get(0));
        synchronized (replica) {
            requireLeading();
            if (request.kind().equals("hand-over")) {
                if (replica.peer(member).filter(Peer::mayLead).isEmpty()) {
                    throw new Refusal("that member cannot lead");
                }
                replica.handOverTo(member == id ? 0 : member);
            } else if (replica.log.lastMembershipIndex() > replica.commit) {
                throw new Refusal("another membership change is under way");
            } else if (member == id && added.stream().noneMatch(Peer::voter)) {
                throw new Refusal("the leader cannot leave");
            } else if (!lost) {
                List<Peer> peers = new ArrayList<>(replica.log.peers());
                peers.removeIf(peer -> peer.id() == member);
                peers.addAll(added);
                replica.append(Entry.membership(peers), new CompletableFuture<>());
            }
        }
        return Message.of();
    }

    private boolean isAbsentJoiner(Peer joiner) {
        if (status().peers().stream().anyMatch(peer -> peer.id() == joiner.id())) {
            return false;
        }
        try {
            post.links().forget(joiner.address());
            post.send(joiner.id(), joiner.address(), Message.of("hello"), patience);
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    private Message commit(Message command, long timeoutMillis) throws IOException, InterruptedException {
        var answer = new CompletableFuture<Message>();
        synchronized (replica) {
            requireLeading();
            replica.append(command, answer);
        }
        try {
            return answer.get(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("not known to be committed", e);
        }
    }

    private void requireLeading() throws Refusal {
        if (!replica.leading || replica.successor() != 0) {
            throw new Refusal("not the leader");
        }
    }

    private static long left(long deadline) throws IOException {
        long left = deadline - Replica.now();
        if (left <= 0) {
            throw new IOException("no majority answered in time");
        }
        return left;
    }

    @Override
    public void close() throws IOException {
        workers.close();
        synchronized (replica) {
            replica.resign();
            replica.log.close();
        }
    }
}
