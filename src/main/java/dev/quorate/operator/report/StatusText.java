package dev.quorate.operator.report;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.rule.Phrases;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.StatusFreshness;
import dev.quorate.model.value.Quorum;
import dev.quorate.model.value.Version;
import dev.quorate.report.TextTable;
import dev.quorate.report.escape.PrintableText;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A QuorumCluster's status, for people. */
public final class StatusText {
    private static final String INDENT = "   ";

    private StatusText() {}

    public static String of(
            List<QuorumCluster> clusters, Function<ClusterStatus, StatusFreshness> freshness, Instant now) {
        return clusters.stream()
                .map(cluster -> lines(cluster, freshness, now).stream()
                        .map(line -> PrintableText.line(line) + "\n")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> lines(
            QuorumCluster cluster, Function<ClusterStatus, StatusFreshness> freshness, Instant now) {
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
            return List.of(
                    heading + "  " + ClusterStatus.UNKNOWN,
                    INDENT
                            + Optional.ofNullable(status)
                                    .flatMap(StatusText::doubt)
                                    .orElse("No operator has reported on it. Does one watch this namespace?"));
        }
        StatusFreshness age = freshness.apply(status);
        String phase = age instanceof StatusFreshness.Current
                ? status.phase()
                : "%s (last reported as %s)".formatted(ClusterStatus.UNKNOWN, status.phase());
        List<String> body = new ArrayList<>(List.of(watcher(age, now)));
        doubt(status).ifPresent(body::add);
        if (!status.members().isEmpty()) {
            body.add(quorum(status));
            body.addAll(table(status.members()));
        }
        Optional.ofNullable(status.lastBackup())
                .ifPresent(it -> body.add("Last backup: %s, from %s.".formatted(it.name(), it.startedAt())));
        Optional.ofNullable(status.step()).filter(step -> !step.isEmpty()).ifPresent(step -> body.add("Step: " + step));
        status.conditions().stream()
                .filter(it -> "True".equals(it.getStatus()))
                .filter(it ->
                        !ClusterStatus.READY.equals(it.getType()) && !ClusterStatus.PROGRESSING.equals(it.getType()))
                .forEach(it -> body.add(cause(it)));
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
        return Stream.concat(Stream.of(heading + "  " + phase), body.stream().map(INDENT::concat))
                .toList();
    }

    private static String watcher(StatusFreshness freshness, Instant now) {
        if (freshness instanceof StatusFreshness.Unwatched it) {
            return "No operator is watching. " + age(it.since(), now);
        }
        if (freshness instanceof StatusFreshness.OtherOperator it) {
            return "An operator runs, but has not reported on it. Does it watch this namespace? "
                    + age(it.since(), now);
        }
        if (freshness instanceof StatusFreshness.Unknown it) {
            return "The age of these facts is unknown: %s.".formatted(it.cause());
        }
        return "An operator is watching, so these facts are current.";
    }

    /** In whole minutes at the finest, since a watch prints each change. */
    private static String age(Optional<Instant> since, Instant now) {
        return since.map(time -> {
                    Duration age = Duration.between(time, now);
                    String span = Phrases.span(age);
                    return "These facts are from %s or before%s."
                            .formatted(
                                    StatusWriter.time(time), age.toMinutes() < 1 ? "" : ", at least " + span + " ago");
                })
                .orElse("The age of these facts is unknown.");
    }

    private static Optional<String> doubt(ClusterStatus status) {
        return status.condition(ClusterStatus.READY)
                .filter(it -> ClusterStatus.UNKNOWN.equals(it.getStatus()))
                .map(it -> "Its health is unknown. " + cause(it));
    }

    /** A warning goes by its type too. Degraded is in the heading already. */
    private static String cause(Condition condition) {
        return Stream.of(condition.getType(), condition.getReason(), condition.getMessage())
                .filter(it -> it != null
                        && !it.isEmpty()
                        && !it.equals(ClusterStatus.READY)
                        && !it.equals(ClusterStatus.DEGRADED))
                .distinct()
                .collect(Collectors.joining(": "));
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
                    Objects.requireNonNullElse(member.name(), "-"),
                    Objects.requireNonNullElse(member.role(), "-"),
                    Objects.requireNonNullElse(member.version(), "-"),
                    Objects.requireNonNullElse(member.storage(), "-"),
                    member.healthy() || member.lag() > 0 ? String.valueOf(member.lag()) : "-",
                    Objects.requireNonNullElse(
                            member.message(),
                            !member.healthy()
                                    ? "not healthy"
                                    : member.upToDate() ? "healthy" : "healthy, to be restarted")));
        }
        return TextTable.of(rows).lines().toList();
    }
}
