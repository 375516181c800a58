package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can never be done is refused, and its nearest neighbour is not. */
class ImpossibleRequestsTest {
    @Test
    void eachProfileSaysWhetherLeadershipCanBeMoved() {
        assertThat(EngineCatalogue.ALL)
                .extracting(engine -> engine.id() + " " + engine.traits().leadership())
                .containsExactly(
                        "etcd TRANSFERABLE", "zookeeper ELECTED", "clickhouse-keeper TRANSFERABLE", "cockroachdb NONE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine: zookeeper, version: 3.9.3                      | type: Switchover                  | unsupported
            engine: cockroachdb, version: 25.4.3                   | type: Switchover                  | unsupported
            engine: zookeeper, version: 3.9.3                      | type: Switchover, cancel: true    |
            engine: zookeeper, version: 3.9.3                      | type: Restart                     |
            engine: clickhouse-keeper, version: 25.8.1.1           | type: Switchover                  |
            engine: etcd, version: 3.5.33                          | type: Switchover                  |
            engine: etcd, version: 3.5.33, replicas: 1             | type: Switchover                  | no other voter
            engine: etcd, version: 3.5.33, offlineMembers: [kv-1]  | type: Switchover, member: kv-1    | offlineMembers
            engine: etcd, version: 3.5.33, offlineMembers: [kv-1]  | type: Switchover, member: kv-2    |
            engine: etcd, version: 3.5.33                          | type: ReplaceMember, member: kv-41 |
            engine: etcd, version: 3.5.33                          | type: Restart, member: kv-a-1     | never have
            """)
    void lintJudgesAnOperationByItsCluster(String cluster, String operation, @Nullable String refusal) {
        ManifestFile file = ManifestParser.parse(SourceText.of("kv.yaml", """
                {apiVersion: quorate.dev/v1alpha1, kind: QuorumCluster, metadata: {name: kv, namespace: db}, spec: {%s}}
                ---
                {apiVersion: quorate.dev/v1alpha1, kind: QuorumOperation, metadata: {name: op, namespace: db}, spec: {cluster: kv, %s}}
                """.formatted(cluster, operation)), null);

        List<String> errors = Checks.CHECKER.check(List.of(file), Baseline.of(List.of())).findings().stream()
                .filter(it -> it.severity() == Severity.ERROR)
                .map(Finding::message)
                .toList();

        assertThat(errors).hasSize(refusal == null ? 0 : 1).allMatch(it -> refusal != null && it.contains(refusal));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            its own release           | 26.2.2 |      | 26.2.2 | 26.2 |
            a later one               | 25.4.3 |      | 25.4.3 | 26.2 | final untried
            a later one, when new     |        |      | 25.4.3 | 26.2 | final untried
            newly an earlier one      | 26.2.2 |      | 26.2.2 | 25.4 | Nothing would be made final
            raised, but not enough    | 26.2.2 | 25.2 | 26.2.2 | 25.4 | Nothing would be made final
            left over                 | 25.4.3 | 25.4 | 26.2.2 | 25.4 |
            left over, created again  |        |      | 26.2.2 | 25.4 |
            taken back                | 26.2.2 | 26.2 | 26.2.2 | 25.4 |
            stored wrong, then edited | 25.4.3 | 26.2 | 25.4.4 | 26.2 |
            """)
    void theOperatorJudgesWhatIsToBeFinalised(
            String name,
            @Nullable String version,
            @Nullable String finalize,
            String newVersion,
            @Nullable String newFinalize,
            @Nullable String refusal) {
        QuorumCluster cluster = new QuorumCluster();
        cluster.setMetadata(
                new ObjectMetaBuilder().withName("sql").withNamespace("db").build());
        cluster.setSpec(spec(newVersion, newFinalize));

        Optional<String> said = new SpecCheck(() -> Checks.CHECKER, Clock.systemUTC())
                .refusal(
                        cluster,
                        EngineCatalogue.named("cockroachdb").orElseThrow().traits(),
                        Optional.ofNullable(version).map(it -> ClusterSpec.of(spec(it, finalize))),
                        List.of(),
                        Optional.empty());

        if (refusal == null) {
            assertThat(said).isEmpty();
        } else {
            assertThat(said.orElseThrow()).contains("spec.finalizeVersion", refusal);
        }
    }

    private static Map<String, Object> spec(String version, @Nullable String finalize) {
        Map<String, Object> spec = new HashMap<>(Map.of("engine", "cockroachdb", "version", version));
        Optional.ofNullable(finalize).ifPresent(it -> spec.put("finalizeVersion", it));
        return spec;
    }
}
