package dev.quorate.engine.cockroach;

import dev.quorate.engine.Access;
import dev.quorate.engine.Driver;
import dev.quorate.engine.Driver.Answer;
import dev.quorate.engine.Http;
import dev.quorate.engine.Shell;
import dev.quorate.engine.cockroach.Census.Node;
import dev.quorate.plan.EngineView;
import dev.quorate.plan.EngineView.Report;
import dev.quorate.plan.EngineView.Seat;
import dev.quorate.plan.MemberRecord;
import dev.quorate.plan.Verb;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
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

/** Observes over SQL and HTTP. Founding and decommissioning exist only in the command line, which it runs in a member's pod. */
final class CockroachDriver implements Driver {
    private static final Duration CALL = Duration.ofSeconds(3);
    private static final Duration COMMAND = Duration.ofSeconds(60);

    /** A node's census, or else why there is none. */
    private record Finding(Optional<Census> census, String trouble, Ranges ranges) {
        static Finding unwell(String trouble) {
            return new Finding(Optional.empty(), trouble, new Ranges(0, Optional.empty()));
        }
    }

    private final Access access;
    private final Function<String, Server> servers;
    private Map<String, List<Node>> nodesByMember = Map.of();
    private List<String> voices = List.of();
    private String series = "";

    CockroachDriver(Access access, Function<String, Server> servers) {
        this.access = access;
        this.servers = servers;
    }

    @Override
    public EngineView observe() {
        Map<String, Finding> findings =
                access.askAll(this::examine, CALL.multipliedBy(2), Finding.unwell("it does not answer in time"));
        Map<String, Report> reports = new TreeMap<>();
        findings.forEach((member, finding) -> reports.put(
                member, finding.trouble.isEmpty() ? Report.serving(false) : Report.unwell(finding.trouble)));
        List<Census> censuses =
                findings.values().stream().flatMap(it -> it.census.stream()).toList();
        if (censuses.stream().map(Census::cluster).distinct().count() != 1) {
            reports.replaceAll((member, report) ->
                    report.caughtUp() ? Report.unwell("the nodes belong to different clusters") : report);
            return new EngineView(Optional.empty(), reports);
        }
        // A node that has just joined is in its own list before it is in that of one asked a moment earlier.
        Census census = censuses.stream()
                .max(Comparator.comparingInt(it -> it.nodes().size()))
                .orElseThrow();
        Map<String, String> owners = new HashMap<>();
        findings.forEach((member, finding) -> finding.census.ifPresent(it -> owners.put(it.self(), member)));
        access.ids().forEach((member, id) -> owners.put(id, member));
        nodesByMember = census.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> owners.getOrDefault(node.id(), nameOf(node)), TreeMap::new, Collectors.toList()));
        voices = reports.entrySet().stream()
                .filter(it -> it.getValue().caughtUp())
                .map(Map.Entry::getKey)
                .toList();
        series = census.format().series().toString();
        long weak = findings.values().stream()
                .mapToLong(it -> it.ranges.underReplicated())
                .sum();
        return new EngineView(
                Optional.of(nodesByMember.entrySet().stream()
                        .map(it -> seat(
                                it.getKey(),
                                it.getValue(),
                                findings.getOrDefault(it.getKey(), Finding.unwell(""))
                                                .census
                                                .isPresent()
                                        ? 0
                                        : weak))
                        .toList()),
                reports,
                findings.values().stream()
                        .flatMap(it -> it.ranges.fragility().stream())
                        .findFirst(),
                Optional.of(census.format()));
    }

    private String nameOf(Node node) {
        return Stream.concat(
                        access.addresses().keySet().stream(),
                        Stream.of(access.site().memberAt(node.address().replaceFirst(":\\d+$", ""))))
                .filter(member ->
                        MemberRecord.numberOf(access.site().name(), member).isPresent()
                                && servers.apply(member).address().equals(node.address()))
                .findFirst()
                .orElse(("node " + node.id() + " " + node.address()).strip());
    }

    /**
     * A member stands for every node that has had its address, and has left only when all of them have.
     *
     * @param missed the ranges that lack a replica, which stand for those of a dead node, since gossip soon forgets them
     */
    private Seat seat(String member, List<Node> nodes, long missed) {
        String id = access.ids().getOrDefault(member, nodes.get(0).id());
        boolean departing = nodes.stream().anyMatch(Node::departing);
        return new Seat(
                member,
                true,
                id,
                nodes.stream().anyMatch(node -> !node.id().equals(id)),
                departing
                        ? OptionalLong.of(Math.max(
                                missed, nodes.stream().mapToLong(Node::replicas).sum()))
                        : OptionalLong.empty());
    }

    private Finding examine(String member) {
        Census census;
        try (Sql sql = new Sql(access, member, servers.apply(member).sqlPort(), CALL)) {
            census = Census.take(sql);
        } catch (SQLException e) {
            return Finding.unwell("it fails over SQL: "
                    + String.valueOf(e.getMessage()).replaceFirst("(?s)[.\\n] ?(Check that|  Hint).*", ""));
        }
        Optional<Node> own = census.own();
        if (own.filter(node -> node.address().equals(servers.apply(member).address()))
                .isEmpty()) {
            return Finding.unwell(
                    own.isEmpty() ? "its cluster does not list it" : "another node answers at its address");
        }
        String trouble = own.get().departing()
                ? Report.DEPARTING.trouble()
                : own.get().draining() ? "it is draining, until it is restarted" : "";
        return new Finding(Optional.of(census), trouble, ranges(member));
    }

    /** Each node counts only the ranges that it leads, so every one must say zero. */
    private Ranges ranges(String member) {
        try {
            Http.Response response = new Http(access, servers.apply(member).httpPort())
                    .call(member, "/_status/vars", Optional.empty(), CALL);
            return Ranges.of(member, response.status() == HttpURLConnection.HTTP_OK ? response.body() : "");
        } catch (IOException e) {
            return Ranges.unknown("the metrics of %s cannot be read (%s)".formatted(member, e.getMessage()));
        }
    }

    @Override
    public Answer ask(Verb verb, String member) {
        List<Node> nodes = nodesByMember.getOrDefault(member, List.of());
        return switch (verb) {
            case INITIATE -> command(member, List.of("init"));
            case REMOVE -> nodeCommand(member, List.of("decommission", "--wait=none", "--format=csv"), nodes);
            case RECALL ->
                nodeCommand(
                        member,
                        List.of("recommission"),
                        nodes.stream().filter(Node::departing).toList());
            case HOLD_FORMAT -> setting(member, "SET CLUSTER SETTING %s = '%s'".formatted(Census.HOLD, series));
            case RELEASE_FORMAT -> setting(member, "RESET CLUSTER SETTING " + Census.HOLD);
            default -> new Answer.Refused("CockroachDB has no such call");
        };
    }

    private Answer nodeCommand(String member, List<String> words, List<Node> nodes) {
        if (nodes.isEmpty()) {
            return new Answer.Taken();
        }
        List<String> arguments = Stream.of(
                        Stream.of("node"), words.stream(), nodes.stream().map(Node::id))
                .flatMap(Function.identity())
                .toList();
        return voices.stream()
                .filter(it -> !it.equals(member))
                .findFirst()
                .map(voice -> command(voice, arguments))
                .orElse(new Answer.Refused("no other node can be asked"));
    }

    private Answer command(String member, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(CockroachPods.BINARY));
        command.addAll(arguments);
        command.addAll(CockroachPods.commonFlags(access.site()));
        command.add("--host=localhost:" + servers.apply(member).sqlPort());
        Shell.Outcome outcome = access.shell().run(member, command, COMMAND).orElse(null);
        if (outcome == null || outcome.exitCode() == 0 || outcome.output().contains("already been initialized")) {
            return outcome == null ? new Answer.Unknown("the command did not end in time") : new Answer.Taken();
        }
        String said = "%.400s"
                .formatted(outcome.output()
                        .strip()
                        .replaceAll("\\s+", " ")
                        .replaceFirst(".*?(ranges blocking|ERROR:)", "$1"));
        boolean sure = said.matches(
                ".*(ranges blocking|Cannot decommission nodes|can only recommission|node does not exist|connection refused|cannot dial server).*");
        return sure ? new Answer.Refused(said) : new Answer.Unknown(said);
    }

    private Answer setting(String member, String statement) {
        return Access.within(CALL.multipliedBy(2), new Answer.Unknown("it does not answer in time"), () -> {
            try (Sql sql = new Sql(access, member, servers.apply(member).sqlPort(), CALL)) {
                sql.execute(statement);
                return new Answer.Taken();
            } catch (SQLException e) {
                String message = String.valueOf(e.getMessage());
                return message.contains("cannot set") ? new Answer.Refused(message) : new Answer.Unknown(message);
            }
        });
    }
}
