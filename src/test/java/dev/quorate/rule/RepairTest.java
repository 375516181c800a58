package dev.quorate.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.Scenario;
import dev.quorate.kube.LiveContext;
import dev.quorate.manifest.Baseline;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The way back from each harm passes. */
class RepairTest {
    private static final String THREE = Checks.fixture("etcd");
    private static final String ONE = THREE.replace("replicas: 3", "replicas: 1");

    static Stream<Scenario> harms() {
        return RulesTest.scenarios()
                .filter(it -> it.before() != null
                        && !it.entry().has("operations")
                        && !it.entry().has("down"))
                // Under Force, taking back an edit to an immutable field deletes the object once more.
                .filter(it -> !it.toString().contains("Force alone, with one that is refused"))
                // Taking back a shard template deletes the shard that it has made.
                .filter(it -> !it.toString().contains("a shard template takes a running shard over"))
                .filter(it -> it.expected().contains("error " + it.topic())
                        || it.expected().contains("warning " + it.topic()));
    }

    /** As {@code git revert} takes back a commit that waived its own findings. */
    @ParameterizedTest
    @MethodSource("harms")
    void revertingAWaivedChangeIsNotRefused(Scenario scenario) {
        String waived = scenario.afterWaiving(scenario.expected().stream()
                .map(label -> label.split(" ", -1)[1])
                .toList());
        // A second rollout is as unsafe as the first, so that way back goes one member at a time.
        String back =
                scenario.topic().equals("unsafe-rollout") ? Checks.fix(waived, scenario.before()) : scenario.before();
        List<String> faulty = Checks.check(null, back).findings().stream()
                .filter(it -> it.severity() != Severity.INFO)
                .map(Finding::rule)
                .toList();

        assertThat(Checks.check(waived, back).findings())
                .as("%s", scenario)
                .filteredOn(it -> it.severity() == Severity.ERROR && it.waivable())
                // Neither a return to a faulty state nor the undoing of a sound upgrade or growth is a repair.
                .filteredOn(it -> !faulty.contains(it.rule()))
                .filteredOn(it -> scenario.topic().equals(it.rule())
                        || !(it.rule().equals("version-path") || it.message().contains("cannot shrink a claim")))
                .extracting(it -> it.rule() + ": " + it.message())
                .isEmpty();
    }

    /** The scenarios of live-quorum have their own repairs, and single-failure-domain is never more than a warning. */
    @Test
    void everyOtherRuleHasSuchAHarm() {
        assertThat(Rules.ids())
                .filteredOn(id -> harms().noneMatch(it -> it.topic().equals(id)))
                .containsExactly("live-quorum", "single-failure-domain");
    }

    @Test
    void membersReturnToTheirClaimsOnceQuorumIsLost() {
        FakeCluster cluster = new FakeCluster().run(ONE, "a", List.of("kv-0"));
        assertThat(inCluster(cluster)).containsExactly("error unsafe-scale-out");

        Stream.of("kv-1", "kv-2")
                .forEach(member -> cluster.add(
                        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-%s, namespace: db}}"
                                .formatted(member)));
        assertThat(inCluster(cluster)).isEmpty();
        assertThat(inCluster(cluster.run(ONE, "b", List.of()))).containsExactly("warning unsafe-scale-out");
    }

    @Test
    void inFilesTheListOfMembersShowsThatTheyWereThere() {
        String three = THREE.replace(
                "args: [",
                "args: [\"--initial-cluster=kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\", ");
        String erasing = three.replace(
                "  serviceName", "  persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}\n  serviceName");

        assertThat(Checks.labels(Checks.check(three.replace("replicas: 3", "replicas: 1"), three)))
                .containsExactly("warning unsafe-scale-out");
        assertThat(Checks.labels(Checks.check(erasing.replace("replicas: 3", "replicas: 1"), erasing)))
                .containsExactly("error unsafe-scale-out");
    }

    @Test
    void aWaiverThatHasExpiredOrStaysExcusesNoOtherRule() {
        String grown = THREE.replace(
                "namespace: db}",
                "namespace: db, annotations: {quorate.dev/waive: unsafe-scale-out, quorate.dev/waive-reason: r}}");
        String expired = grown.replace("reason: r", "reason: r, quorate.dev/waive-until: '2020-01-01'");

        assertThat(Checks.labels(Checks.check(grown, ONE))).containsExactly("warning scale-in-below-quorum");
        assertThat(Checks.labels(Checks.check(grown, grown.replace("replicas: 3", "replicas: 1"))))
                .containsExactly("error scale-in-below-quorum");
        assertThat(Checks.labels(Checks.check(expired, ONE))).containsExactly("error scale-in-below-quorum");
    }

    private static List<String> inCluster(FakeCluster cluster) {
        return Checks.labels(Checks.CHECKER.check(
                List.of(Checks.file("/app.yaml", THREE)),
                Baseline.of(List.of(Checks.file("/app.yaml", ONE))),
                new LiveContext(cluster, Checks.CHECKER.readers())));
    }
}
