package dev.quorate.standin.cockroach;

import dev.quorate.standin.cockroach.Catalog.Node;
import dev.quorate.standin.cockroach.SqlReply.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of {@code crdb_internal} that describe nodes. */
record InternalTables(Member member) {
    Optional<Rows> get(String name) {
        Gossip gossip = member.gossip;
        Stream<Node> nodes = member.catalog.nodes().stream();
        return Optional.ofNullable(
                switch (name) {
                    case "gossip_liveness" ->
                        table(
                                "node_id epoch expiration draining decommissioning membership updated_at",
                                nodes,
                                node -> List.of(
                                        node.id(),
                                        node.epoch(),
                                        expiration(node),
                                        gossip.isDraining(node.id()),
                                        !node.is(Catalog.ACTIVE),
                                        node.membership(),
                                        Instant.ofEpochMilli(gossip.expiration(node))
                                                .toString()));
                    case "kv_node_liveness" ->
                        table(
                                "node_id epoch expiration draining membership",
                                nodes,
                                node -> List.of(
                                        node.id(),
                                        node.epoch(),
                                        expiration(node),
                                        gossip.isDraining(node.id()),
                                        node.membership()));
                    // A node that has not run since the whole cluster restarted is missing here, address and all.
                    case "gossip_nodes" ->
                        table(
                                "node_id network address advertise_address sql_network sql_address advertise_sql_address locality server_version build_tag is_live ranges leases",
                                nodes.filter(node -> gossip.of(node.id()).isPresent()),
                                this::descriptor);
                    default -> null;
                });
    }

    private List<?> descriptor(Node node) {
        String address = node.address().toString();
        // A store's descriptor expires soon after its node has died.
        int replicas = member.gossip.isLive(node.id()) ? node.replicas() : 0;
        return List.of(
                node.id(),
                "tcp",
                address,
                address,
                "tcp",
                address,
                address,
                node.locality(),
                Version.parse(node.build()).toString(),
                node.build(),
                member.gossip.isLive(node.id()),
                replicas,
                replicas / 3);
    }

    private String expiration(Node node) {
        long millis = member.gossip.expiration(node);
        return "%d.%03d000000,0".formatted(millis / 1000, millis % 1000);
    }

    private static Rows table(String columns, Stream<Node> nodes, Function<Node, List<?>> row) {
        return new Rows(List.of(columns.split(" ", -1)), nodes.<List<?>>map(row).toList());
    }
}
