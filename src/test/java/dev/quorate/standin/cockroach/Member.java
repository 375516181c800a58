package dev.quorate.standin.cockroach;

import dev.quorate.standin.Refusal;
import dev.quorate.standin.Workers;
import dev.quorate.standin.raft.Links;
import dev.quorate.standin.raft.Message;
import dev.quorate.standin.raft.Peer;
import dev.quorate.standin.raft.Raft;
import dev.quorate.standin.raft.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A node from the moment that it belongs to a cluster. */
final class Member implements Closeable {
    private static final String REMOVED = "was permanently removed from the cluster";

    final Store.Identity identity;
    final Catalog catalog;
    final Gossip gossip = new Gossip();
    final Raft raft;
    final Allocator allocator;

    private final StartOptions options;
    private final Pace pace;
    private final Links links;
    private final Workers workers = new Workers();
    private final Set<Integer> calling = ConcurrentHashMap.newKeySet();
    private volatile long expiration;
    private volatile long caughtUpAt = Long.MAX_VALUE;
    private volatile boolean serving;
    private volatile boolean draining;
    private volatile Optional<String> removal = Optional.empty();

    Member(Store.Identity identity, StartOptions options, Store store, String build, Pace pace, Links links)
            throws IOException {
        this.identity = identity;
        this.options = options;
        this.pace = pace;
        this.links = links;
        catalog = new Catalog(store);
        List<Peer> initial = identity.founder() ? List.of(new Peer(1, options.advertised(), true, 1)) : List.of();
        raft = new Raft(
                new Settings(
                        identity.cluster(),
                        identity.node(),
                        initial,
                        false,
                        store.logFile(),
                        store.voteFile(),
                        pace.raft()),
                catalog,
                links);
        allocator = new Allocator(raft, catalog, gossip);
        boolean restarted = raft.status().lastIndex() > 1;
        workers.repeat(pace.gossip(), this::spreadGossip);
        workers.repeat(pace.step(), allocator::step);
        workers.start(() -> announce(description(options, build), restarted));
    }

    static Message description(StartOptions options, String build) {
        return Message.of(
                options.advertised().host(),
                options.advertised().port(),
                build,
                options.locality(),
                System.currentTimeMillis());
    }

    /** Start-up writes to the cluster, so a node without a majority never gets as far as serving SQL. */
    private void announce(Message description, boolean restarted) throws InterruptedException {
        while (true) {
            try {
                raft.propose(Message.of("started", identity.node(), description), pace.liveness());
                break;
            } catch (IOException e) {
                Thread.sleep(pace.step());
            }
        }
        caughtUpAt = System.currentTimeMillis() + (restarted ? pace.recovery() : 0);
        spreadGossip().await(pace.gossip(), TimeUnit.MILLISECONDS);
        serving = !isDecommissioned();
    }

    private CountDownLatch spreadGossip() {
        speak();
        List<Peer> others = raft.status().peers().stream()
                .filter(peer -> peer.id() != identity.node())
                .toList();
        var answered = new CountDownLatch(others.size());
        for (Peer peer : others) {
            workers.start(() -> {
                try {
                    exchange(peer);
                } finally {
                    answered.countDown();
                }
            });
        }
        return answered;
    }

    private void exchange(Peer peer) throws IOException {
        // Calls to a node that hangs must not pile up.
        if (!calling.add(peer.id())) {
            return;
        }
        try {
            Message request =
                    Message.of("gossip", options.clusterName(), identity.cluster(), identity.node(), gossip.tell());
            gossip.hear(links.call(peer.address(), request, pace.liveness()));
        } catch (Refusal e) {
            if (e.getMessage().contains(REMOVED)) {
                removal = Optional.of(e.getMessage());
            }
        } finally {
            calling.remove(peer.id());
        }
    }

    /** A liveness heartbeat is a write: without a majority, even running nodes expire. */
    private void speak() {
        long now = System.currentTimeMillis();
        if (caughtUpAt != Long.MAX_VALUE && raft.status().hasLeader() && !isDecommissioned()) {
            expiration = now + pace.liveness();
        }
        gossip.hear(new Gossip.Rumour(identity.node(), now, expiration, draining, now < caughtUpAt));
    }

    /** The words are the caller's cluster, its node id and its rumours. */
    Message onGossip(Message words) throws Refusal {
        if (!words.text(0).equals(identity.cluster())) {
            throw new Refusal("client cluster ID doesn't match server cluster ID");
        }
        Optional<String> removed = removalOf(words.integer(1));
        if (removed.isPresent()) {
            throw new Refusal(removed.get());
        }
        gossip.hear(words.from(2));
        return Message.of(gossip.tell());
    }

    private Optional<String> removalOf(int id) {
        return catalog.node(id)
                .filter(node -> node.is(Catalog.DECOMMISSIONED))
                .map(node -> "n%d %s at %s; it is not allowed to rejoin the cluster"
                        .formatted(id, REMOVED, Instant.ofEpochMilli(node.since())));
    }

    /** Why this node may no longer take part, if it has been told. */
    Optional<String> removal() {
        return removal.or(() -> removalOf(identity.node()));
    }

    private boolean isDecommissioned() {
        return removal().isPresent();
    }

    boolean isServing() {
        return serving;
    }

    boolean isDraining() {
        return draining;
    }

    /** Empty when the node is ready. */
    Optional<String> whyUnready() {
        if (draining
                || isDecommissioned()
                || catalog.node(identity.node())
                        .filter(node -> !node.is(Catalog.ACTIVE))
                        .isPresent()) {
            return Optional.of("node is shutting down");
        }
        if (!serving) {
            return Optional.of("node is not accepting SQL clients");
        }
        return gossip.isLive(identity.node()) ? Optional.empty() : Optional.of("node is not healthy");
    }

    /** Only a restart undoes this. */
    void drain() throws InterruptedException {
        draining = true;
        spreadGossip().await(pace.gossip(), TimeUnit.MILLISECONDS);
        for (int tries = 0;
                tries < 20 && raft.status().leading() && raft.status().peers().size() > 1;
                tries++) {
            raft.yieldLeadership();
            Thread.sleep(50);
        }
    }

    /** Tells the others that this node is going, as its closed connections would. */
    void leave() throws InterruptedException {
        caughtUpAt = Long.MAX_VALUE;
        drain();
    }

    @Override
    public void close() throws IOException {
        workers.close();
        raft.close();
    }
}
