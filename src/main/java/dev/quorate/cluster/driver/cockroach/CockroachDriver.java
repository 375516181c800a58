package dev.quorate.cluster.driver.cockroach;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.MemberHttp;
import dev.quorate.cluster.driver.cockroach.NodeListing.Node;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.MemberRecord;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Observes over SQL and HTTP. */
final class CockroachDriver implements Driver {
    static final Duration CALL = Duration.ofSeconds(3);

    private static final String LICENCE_REQUIRED = "XXC02";

    private final ClusterConnection connection;
    private final Function<String, CockroachNode> servers;
    private Map<String, List<Node>> nodesByMember = Map.of();
    private List<String> caughtUpVoters = List.of();
    private Map<String, NodeReply> replies = Map.of();
    private String series = "";

    CockroachDriver(ClusterConnection connection, Function<String, CockroachNode> servers) {
        this.connection = connection;
        this.servers = servers;
    }

    @Override
    public EngineView observe() {
        replies =
                connection.askAll(this::examine, CALL.multipliedBy(2), NodeReply.unwell("it does not answer in time"));
        Map<String, Report> reports = new TreeMap<>();
        replies.forEach((member, reply) -> reports.put(member, reply.report()));
        List<NodeListing> listings =
                replies.values().stream().flatMap(it -> it.listing().stream()).toList();
        if (listings.isEmpty()) {
            // Nodes that are all throttled have a quorum, but none will read the membership.
            return new EngineView(Optional.empty(), reports).with(NodeReply.data(replies));
        }
        if (listings.stream().map(NodeListing::cluster).distinct().count() != 1) {
            reports.replaceAll((member, report) ->
                    report.caughtUp() ? Report.unwell("the nodes belong to different clusters") : report);
            return new EngineView(Optional.empty(), reports);
        }
        // A node that has just joined is in its own list before it is in that of one asked a moment earlier.
        NodeListing listing = listings.stream()
                .max(Comparator.comparingInt(it -> it.nodes().size()))
                .orElseThrow();
        Map<String, String> owners = new HashMap<>();
        replies.forEach((member, reply) -> reply.listing().ifPresent(it -> owners.put(it.self(), member)));
        connection.ids().forEach((member, id) -> owners.put(id, member));
        nodesByMember = listing.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> owners.getOrDefault(node.id(), nameOf(node)), TreeMap::new, Collectors.toList()));
        nodesByMember.forEach((member, nodes) -> {
            if (replyOf(member).throttled() && nodes.stream().anyMatch(Node::departing)) {
                reports.put(member, Report.DEPARTING);
            }
        });
        caughtUpVoters = EngineView.caughtUpAmong(reports);
        series = listing.format().series().toString();
        long weak = replies.values().stream()
                .mapToLong(it -> it.metrics().ranges().underReplicated())
                .sum();
        List<MemberEntry> entries = nodesByMember.entrySet().stream()
                .map(it ->
                        entry(it.getKey(), it.getValue(), replyOf(it.getKey()).answers() ? 0 : weak))
                .toList();
        Optional<String> fragility = replies.values().stream()
                .flatMap(it -> it.metrics().ranges().fragility().stream())
                .findFirst();
        return new EngineView(
                Optional.of(entries), reports, fragility, Optional.of(listing.format()), NodeReply.data(replies));
    }

    private NodeReply replyOf(String member) {
        return replies.getOrDefault(member, NodeReply.unwell(""));
    }

    private String nameOf(Node node) {
        return Stream.concat(
                        connection.addresses().keySet().stream(),
                        Stream.of(connection.names().memberAt(node.address().replaceFirst(":\\d+$", ""))))
                .filter(member ->
                        MemberRecord.numberOf(connection.names().name(), member).isPresent()
                                && servers.apply(member).address().equals(node.address()))
                .findFirst()
                .orElse(("node " + node.id() + " " + node.address()).strip());
    }

    /**
     * A member stands for every node that has had its address, and has left only when all of them have.
     *
     * @param missed the ranges that lack a replica, which stand for those of a dead node, since gossip soon forgets them
     */
    private MemberEntry entry(String member, List<Node> nodes, long missed) {
        String id = connection.ids().getOrDefault(member, nodes.get(0).id());
        long replicas =
                Math.max(missed, nodes.stream().mapToLong(Node::replicas).sum());
        OptionalLong left = nodes.stream().anyMatch(Node::departing) ? OptionalLong.of(replicas) : OptionalLong.empty();
        boolean hasOtherIds = nodes.stream().anyMatch(node -> !node.id().equals(id));
        return new MemberEntry(member, true, id, hasOtherIds, left);
    }

    private NodeReply examine(String member) {
        NodeListing listing;
        try (SqlSession sql = sql(member)) {
            listing = NodeListing.take(sql);
        } catch (SQLException e) {
            if (LICENCE_REQUIRED.equals(e.getSQLState())) {
                return throttled(member);
            }
            return NodeReply.unwell("it fails over SQL: "
                    + String.valueOf(e.getMessage()).replaceFirst("(?s)[.\\n] ?(Check that|  Hint).*", ""));
        }
        Optional<Node> own = listing.own();
        if (own.filter(node -> node.address().equals(servers.apply(member).address()))
                .isEmpty()) {
            return NodeReply.unwell(
                    own.isEmpty() ? "its cluster does not list it" : "another node answers at its address");
        }
        Report report = own.get().departing()
                ? Report.DEPARTING
                : own.get().draining() ? Report.unwell("it is draining, until it is restarted") : Report.serving(false);
        return new NodeReply(Optional.of(listing), report, metrics(member), false);
    }

    /** A node is ready only while its heartbeats commit, which takes a quorum. */
    private NodeReply throttled(String member) {
        try {
            if (get(member, "/health?ready=1").status() != HttpURLConnection.HTTP_OK) {
                return NodeReply.unwell("it is not ready, and its licence throttles SQL");
            }
        } catch (IOException e) {
            return NodeReply.unwell("its licence throttles SQL, and it does not answer over HTTP");
        }
        StoreMetrics metrics = metrics(member);
        return metrics.node()
                        .filter(id -> !id.equals(connection.ids().getOrDefault(member, id)))
                        .isPresent()
                ? NodeReply.unwell("another node answers at its address")
                : new NodeReply(Optional.empty(), Report.serving(false), metrics, true);
    }

    /** Each node counts only the ranges that it leads, so every one must say zero. */
    private StoreMetrics metrics(String member) {
        try {
            MemberHttp.Response response = get(member, "/_status/vars");
            return StoreMetrics.of(member, response.status() == HttpURLConnection.HTTP_OK ? response.body() : "");
        } catch (IOException e) {
            return StoreMetrics.unknown("the metrics of %s cannot be read (%s)".formatted(member, e.getMessage()));
        }
    }

    private MemberHttp.Response get(String member, String path) throws IOException {
        return new MemberHttp(connection, servers.apply(member).httpPort()).call(member, path, Optional.empty(), CALL);
    }

    private SqlSession sql(String member) throws SQLException {
        return new SqlSession(connection, member, servers.apply(member).sqlPort(), CALL);
    }

    /**
     * CockroachDB compares each range's replicas itself, daily by default. It stops the nodes in the minority for good,
     * and leaves a checkpoint on every store of the range, so one does not show whose data was wrong.
     */
    @Override
    public DataAgreement compare() {
        for (Map.Entry<String, NodeReply> entry : replies.entrySet()) {
            Optional<Long> checkpoints = entry.getValue().metrics().checkpoints();
            if (entry.getValue().answers() && !checkpoints.equals(Optional.of(0L))) {
                return new DataAgreement.Unknown((checkpoints.isEmpty()
                                ? "the metrics of %s do not say whether replicas have differed"
                                : "%s keeps a checkpoint in auxiliary/checkpoints, as CockroachDB does when replicas differ")
                        .formatted(entry.getKey()));
            }
        }
        return caughtUpVoters.stream()
                .min(Comparator.comparing(it -> replyOf(it).throttled()))
                .map(via -> ClusterConnection.within(
                        CALL.multipliedBy(2),
                        new DataAgreement.Unknown(via + " does not answer in time"),
                        () -> checker(via)))
                .orElse(new DataAgreement.Unknown("no node serves"));
    }

    private DataAgreement checker(String member) {
        try (SqlSession sql = sql(member)) {
            return sql.value("SHOW CLUSTER SETTING server.consistency_check.interval")
                            .matches(".*[1-9].*")
                    ? DataAgreement.SAME
                    : new DataAgreement.Unavailable(
                            "server.consistency_check.interval has CockroachDB compare no replicas");
        } catch (SQLException e) {
            return new DataAgreement.Unknown(member + " does not say whether replicas are compared");
        }
    }

    @Override
    public Answer ask(EngineCall call, String member) {
        return new CockroachChanges(connection, servers, caughtUpVoters, nodesByMember, series).ask(call, member);
    }
}
