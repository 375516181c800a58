package dev.quorate.standin.cockroach;

import dev.quorate.standin.Refusal;
import dev.quorate.standin.cockroach.Catalog.Node;
import dev.quorate.standin.raft.Links;
import dev.quorate.standin.raft.Message;
import java.io.IOException;

/** The calls that joiners and {@code cockroach node} make to a member. Without a majority they hang, and then fail. */
record Admin(Member member, Links links, String clusterName) {
    static final long PATIENCE_MILLIS = 60_000;

    Message answer(String kind, Message words) throws IOException, InterruptedException {
        if (kind.equals("gossip")) {
            return member.onGossip(words);
        }
        if (member.removal().isPresent()) {
            throw new Refusal(member.removal().get());
        }
        return switch (kind) {
            case "join" -> admit(words);
            case "self" -> Message.of(member.identity.node());
            case "nodes" -> {
                member.raft.catchUp(PATIENCE_MILLIS);
                yield Message.of(member.catalog.nodes().stream()
                        .map(node -> NodeStatus.of(node, member).message())
                        .toList());
            }
            case "room" ->
                Message.of(member.allocator.hasRoomWithout(
                        words.words().stream().map(Integer::valueOf).toList()));
            case "membership" -> changeMembership(node(words.integer(0)), words.text(1));
            case "drain" -> drain(node(words.integer(0)));
            default -> throw new Refusal("unknown method " + kind);
        };
    }

    /** The words are the joiner's token and its description. */
    private Message admit(Message words) throws IOException, InterruptedException {
        Version cluster = member.catalog.version().orElseThrow(() -> new IOException("still starting"));
        Version binary = Version.parse(words.text(3));
        if (binary.isBefore(cluster) || cluster.isBefore(binary.oldestSupported())) {
            throw new Refusal(Version.INCOMPATIBLE + ": cluster version is " + cluster + ", binary is " + binary);
        }
        return Message.of(member.identity.cluster(), member.raft.propose(Message.of("join", words), 5000));
    }

    private Message changeMembership(Node node, String wanted) throws IOException, InterruptedException {
        Message error = member.raft.propose(
                Message.of("membership", node.id(), wanted, System.currentTimeMillis()), PATIENCE_MILLIS);
        if (error.size() > 0) {
            throw new Refusal(error.text(0));
        }
        return Message.of();
    }

    private Message drain(Node node) throws IOException, InterruptedException {
        if (node.id() == member.identity.node()) {
            member.drain();
            return Message.of();
        }
        // The address may have passed to another node, which must not be drained instead.
        if (links.call(node.address(), Message.of("self", clusterName), 5000).integer(0) != node.id()) {
            throw new IOException("n" + node.id() + " is not at " + node.address());
        }
        return links.call(node.address(), Message.of("drain", clusterName, node.id()), PATIENCE_MILLIS);
    }

    private Node node(int id) throws Refusal {
        return member.catalog.node(id).orElseThrow(() -> new Refusal("node does not exist"));
    }
}
