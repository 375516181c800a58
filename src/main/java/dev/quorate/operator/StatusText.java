package dev.quorate.operator;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.kube.ClusterStatus;
import dev.quorate.kube.QuorumCluster;
import dev.quorate.model.Quorum;
import dev.quorate.model.Version;
import dev.quorate.plan.ClusterSpec;
import dev.quorate.report.Printable;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A QuorumCluster's status, for people. */
public final class StatusText {
    private static final String INDENT = "   ";

    private StatusText() {}

    public static String of(List<QuorumCluster> clusters) {
        return clusters.stream()
                .map(cluster -> lines(cluster).stream()
                        .map(line -> Printable.line(line) + "\n")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> lines(QuorumCluster cluster) {
        ObjectMeta metadata = cluster.getMetadata();
        ClusterSpec spec = ClusterSpec.of(cluster.getSpec());
        String heading = "%s/%s  %s %s"
                .formatted(
                        metadata.getNamespace(),
                        metadata.getName(),
                        spec.engine(),
                        spec.pods().version());
        ClusterStatus status = cluster.getStatus();
        if (status == null || status.phase() == null) {
            return List.of(heading, INDENT + "No operator has reported on it. Does one watch this namespace?");
        }
        List<String> body = new ArrayList<>();
        if (!status.members().isEmpty()) {
            body.add(quorum(status));
            body.addAll(table(status.members()));
        }
        Optional.ofNullable(status.step()).filter(step -> !step.isEmpty()).ifPresent(step -> body.add("Step: " + step));
        status.condition(ClusterStatus.DEGRADED)
                .filter(it -> status.is(ClusterStatus.DEGRADED))
                .ifPresent(it -> body.add(it.getReason() + ": " + it.getMessage()));
        Optional.ofNullable(status.dataVersion())
                .flatMap(Version::parse)
                .ifPresent(data -> Version.parse(spec.pods().version())
                        .map(Version::series)
                        .filter(data::isBefore)
                        .ifPresent(series -> body.add(
                                "It can still go back to %s. To make the upgrade final, set finalizeVersion to \"%s\"."
                                        .formatted(data, series))));
        if (status.observedGeneration() < Objects.requireNonNullElse(metadata.getGeneration(), 0L)) {
            body.add("The operator has not yet seen the latest edit.");
        }
        return Stream.concat(
                        Stream.of(heading + "  " + status.phase()),
                        body.stream().map(INDENT::concat))
                .toList();
    }

    private static String quorum(ClusterStatus status) {
        String healthy = "%d of %s healthy".formatted(status.readyReplicas(), count(status.replicas(), "voter"));
        if (status.readyReplicas() < Quorum.majority(status.replicas())) {
            return healthy + ", and quorum is " + Quorum.majority(status.replicas()) + ".";
        }
        return healthy + ": it survives "
                + (status.survives() == 0 ? "no more failures" : count(status.survives(), "more failure")) + ".";
    }

    private static List<String> table(List<ClusterStatus.Member> members) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("MEMBER", "ROLE", "VERSION", "VOLUME", "LAG", "STATE"));
        for (ClusterStatus.Member member : members) {
            rows.add(List.of(
                    member.name(),
                    member.role(),
                    Objects.requireNonNullElse(member.version(), "-"),
                    Objects.requireNonNullElse(member.storage(), "-"),
                    member.healthy() || member.lag() > 0 ? String.valueOf(member.lag()) : "-",
                    Objects.requireNonNullElse(
                            member.message(), member.upToDate() ? "healthy" : "healthy, to be restarted")));
        }
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> padded(row.get(column), rows, column))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static String padded(String cell, List<List<String>> rows, int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
        return cell + " ".repeat(width - cell.length());
    }
}
