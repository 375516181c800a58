package dev.quorate.standin.cockroach;

import dev.quorate.standin.raft.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The latest that this node has heard of each node. It is kept in memory, so a full restart forgets the dead. */
final class Gossip {
    /** Times are epoch milliseconds. {@code behind} says that the node's replicas are still catching up. */
    record Rumour(int node, long spoken, long expiration, boolean draining, boolean behind) {
        Message message() {
            return Message.of(node, spoken, expiration, draining, behind);
        }
    }

    private final Map<Integer, Rumour> rumours = new ConcurrentHashMap<>();

    void hear(Rumour rumour) {
        rumours.merge(rumour.node(), rumour, (old, fresh) -> fresh.spoken() >= old.spoken() ? fresh : old);
    }

    void hear(Message all) {
        for (Message rest = all; rest.size() > 0; rest = rest.from(5)) {
            hear(new Rumour(rest.integer(0), rest.number(1), rest.number(2), rest.flag(3), rest.flag(4)));
        }
    }

    List<Message> tell() {
        return rumours.values().stream().map(Rumour::message).toList();
    }

    Optional<Rumour> of(int node) {
        return Optional.ofNullable(rumours.get(node));
    }

    long expiration(Catalog.Node node) {
        return Math.max(node.since(), of(node.id()).map(Rumour::expiration).orElse(0L));
    }

    boolean isLive(int node) {
        return of(node).filter(rumour -> rumour.expiration() > System.currentTimeMillis())
                .isPresent();
    }

    boolean isDraining(int node) {
        return of(node).filter(Rumour::draining).isPresent();
    }

    boolean isBehind(int node) {
        return of(node).filter(Rumour::behind).isPresent();
    }
}
