package dev.quorate.cluster.driver.cockroach;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.driver.cockroach.NodeListing.Node;
import dev.quorate.cluster.state.EngineCall;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The calls that change a cluster. Initialising and decommissioning exist only in the command line, which runs in a
 * member's pod.
 *
 * @param series the release whose format the data has
 */
record CockroachChanges(
        ClusterConnection connection,
        Function<String, CockroachNode> servers,
        List<String> caughtUpVoters,
        Map<String, List<Node>> nodesByMember,
        String series) {
    private static final Duration COMMAND = Duration.ofSeconds(60);

    private interface Change {
        void make(FinalizationSettings settings) throws SQLException;
    }

    Answer ask(EngineCall call, String member) {
        List<Node> nodes = nodesByMember.getOrDefault(member, List.of());
        return switch (call) {
            case INITIATE -> command(member, List.of("init"));
            case REMOVE -> nodeCommand(member, List.of("node", "decommission", "--wait=none", "--format=csv"), nodes);
            case RECALL ->
                nodeCommand(
                        member,
                        List.of("node", "recommission"),
                        nodes.stream().filter(Node::departing).toList());
            case HOLD_FORMAT -> setting(member, settings -> settings.hold(series));
            case RELEASE_FORMAT -> setting(member, FinalizationSettings::release);
            default -> new Answer.Refused("CockroachDB has no such call");
        };
    }

    private Answer nodeCommand(String member, List<String> words, List<Node> nodes) {
        if (nodes.isEmpty()) {
            return new Answer.Taken();
        }
        List<String> arguments =
                Stream.concat(words.stream(), nodes.stream().map(Node::id)).toList();
        return caughtUpVoters.stream()
                .filter(it -> !it.equals(member))
                .findFirst()
                .map(via -> command(via, arguments))
                .orElse(new Answer.Refused("no other node can be asked"));
    }

    private Answer command(String member, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(CockroachPods.BINARY));
        command.addAll(arguments);
        command.addAll(CockroachPods.commonFlags(connection.names()));
        command.add("--host=localhost:" + servers.apply(member).sqlPort());
        PodExec.Outcome outcome =
                connection.exec().run(member, command, COMMAND).orElse(null);
        if (outcome == null || outcome.exitCode() == 0 || outcome.output().contains("already been initialized")) {
            return outcome == null ? new Answer.Unknown("the command did not end in time") : new Answer.Taken();
        }
        String output = outcome.output().strip().replaceAll("\\s+", " ");
        String said = "%.400s".formatted(output.replaceFirst(".*?(ranges blocking|ERROR:)", "$1"));
        boolean sure = said.matches(
                ".*(ranges blocking|Cannot decommission nodes|can only recommission|node does not exist|connection refused|cannot dial server).*");
        return sure ? new Answer.Refused(said) : new Answer.Unknown(said);
    }

    private Answer setting(String member, Change change) {
        return ClusterConnection.within(
                CockroachDriver.CALL.multipliedBy(2), new Answer.Unknown("it does not answer in time"), () -> {
                    try (SqlSession sql = new SqlSession(
                            connection, member, servers.apply(member).sqlPort(), CockroachDriver.CALL)) {
                        change.make(new FinalizationSettings(sql));
                        return new Answer.Taken();
                    } catch (SQLException e) {
                        String message = String.valueOf(e.getMessage());
                        return message.contains("cannot set")
                                ? new Answer.Refused(message)
                                : new Answer.Unknown(message);
                    }
                });
    }
}
