package dev.quorate.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What docs/systems.md says is judged in every system. */
class SystemsTest {
    static final List<String> STATEFUL_SETS = List.of(
            "consul",
            "elasticsearch",
            "galera",
            "group-replication",
            "kafka",
            "mongod",
            "nats",
            "openbao",
            "opensearch-set",
            "pd",
            "rabbitmq-set",
            "sentinel",
            "vault",
            "xtradb-set");
    static final List<String> RESOURCES = List.of(
            "eck",
            "innodb",
            "mariadb",
            "milvus",
            "mongodb-community",
            "opensearch",
            "opensearch-opster",
            "pdgroup",
            "percona-mongodb",
            "rabbitmq",
            "stackable",
            "strimzi",
            "strimzi-zookeeper",
            "tidb",
            "xtradb");

    @ParameterizedTest
    @FieldSource({"STATEFUL_SETS", "RESOURCES"})
    void aDeletionIsRefused(String fixture) {
        assertThat(Checks.labels(Checks.check(Checks.fixture(fixture), ""))).contains("error cluster-deletion");
    }

    @ParameterizedTest
    @FieldSource("RESOURCES")
    void aNewerApiIsReadAndReported(String fixture) {
        String newer = Checks.fixture(fixture).replaceAll("(?m)^(apiVersion: .*/)v\\w+", "$1v9");

        assertThat(Checks.labels(Checks.check(newer, ""))).contains("error cluster-deletion");
        assertThat(Checks.labels(Checks.check(null, newer))).anyMatch(it -> it.endsWith(" not-checked"));
    }

    @ParameterizedTest
    @FieldSource("STATEFUL_SETS")
    void memoryInThousandthsOfAByteIsRefused(String fixture) {
        String text = Checks.fixture(fixture);
        String edited = text.replaceAll("(?m)^( +)image: .*$", "$0\n$1resources: {limits: {memory: 600m}}");

        assertThat(Checks.labels(Checks.check(text, edited))).contains("error implausible-resources");
    }

    @ParameterizedTest
    @FieldSource("STATEFUL_SETS")
    void aLooseBudgetAndAnAutoscalerAreRefused(String fixture) {
        String text = Checks.fixture(fixture);
        String name = Checks.file("/app.yaml", text).manifests().get(0).id().name();
        String edited = text + """
                ---
                {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a, namespace: db}, spec: {maxUnavailable: 2, selector: {}}}
                ---
                apiVersion: autoscaling/v2
                kind: HorizontalPodAutoscaler
                metadata: {name: a, namespace: db}
                spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: %s}}
                """.formatted(name);

        assertThat(Checks.labels(Checks.check(text, edited)))
                .contains("error disruption-budget", "error autoscaled-quorum");
    }

    @ParameterizedTest
    @FieldSource("STATEFUL_SETS")
    void restartingTwoAtOnceIsRefused(String fixture) {
        String text = Checks.fixture(fixture).replaceAll("  updateStrategy: .*\n", "");
        String edited = text.replaceFirst(
                        "  replicas: 3\n", "$0  updateStrategy: {rollingUpdate: {maxUnavailable: 2}}\n")
                .replaceFirst("(?m)^( +)containers:", "$1priorityClassName: high\n$0");

        assertThat(Checks.labels(Checks.check(text, edited))).contains("error unsafe-rollout");
    }

    @ParameterizedTest
    @FieldSource("STATEFUL_SETS")
    void aReleaseFromTheFutureGetsNoGuess(String fixture) {
        String text = Checks.fixture(fixture).replaceAll("(image: \\S+:v?)\\d+", "$113");
        String edited = text.replaceAll("(image: \\S+:v?)\\d+", "$115");

        assertThat(edited).isNotEqualTo(text);
        assertThat(Checks.labels(Checks.check(text, edited))).doesNotContain("error version-path");
    }
}
