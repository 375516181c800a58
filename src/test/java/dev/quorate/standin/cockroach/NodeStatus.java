package dev.quorate.standin.cockroach;

import dev.quorate.standin.raft.Message;
import java.util.ArrayList;
import java.util.List;

/** What the command line is told of a node. */
record NodeStatus(
        int id,
        String address,
        String build,
        String locality,
        String membership,
        int replicas,
        boolean live,
        boolean draining,
        long since) {
    private static final int WORDS = 9;

    static NodeStatus of(Catalog.Node node, Member member) {
        return new NodeStatus(
                node.id(),
                node.address().toString(),
                node.build(),
                node.locality(),
                node.membership(),
                node.replicas(),
                member.gossip.isLive(node.id()),
                member.gossip.isDraining(node.id()),
                node.since());
    }

    static List<NodeStatus> read(Message all) {
        List<NodeStatus> nodes = new ArrayList<>();
        for (Message rest = all; rest.size() > 0; rest = rest.from(WORDS)) {
            nodes.add(new NodeStatus(
                    rest.integer(0),
                    rest.text(1),
                    rest.text(2),
                    rest.text(3),
                    rest.text(4),
                    rest.integer(5),
                    rest.flag(6),
                    rest.flag(7),
                    rest.number(8)));
        }
        return nodes;
    }

    Message message() {
        return Message.of(id, address, build, locality, membership, replicas, live, draining, since);
    }

    boolean leaving() {
        return !membership.equals(Catalog.ACTIVE);
    }
}
