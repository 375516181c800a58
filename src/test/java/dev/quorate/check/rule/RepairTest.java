package dev.quorate.check.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.Scenario;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.check.rule.catalogue.RuleCatalogueTest;
import dev.quorate.kube.live.LiveLookup;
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
        return RuleCatalogueTest.scenarios()
                .filter(it -> it.before() != null
                        && !it.entry().has("operations")
                        && !it.entry().has("down"))
                // Under Force, taking back an edit to an immutable field deletes the object once more.
                .filter(it -> !it.toString().contains("Force alone, with one that is refused"))
                // Only a cluster shows whether the new members joined: see below.
                .filter(it -> !it.topic().equals("unsafe-scale-out"))
                // No fix can spread the way back over several changes.
                .filter(it -> !it.entry().path("says").asText().equals("in other workloads"))
                // KubeBlocks has deleted the claims of those that left, so two empty voters would come back.
                .filter(it -> !it.toString().contains("KubeBlocks takes kafka-controller from 3 to 1"))
                // Taking back a new QuorumCluster deletes it.
                .filter(it -> !it.toString().contains("a scale to zero as the cluster comes"))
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
                // Only a cluster shows whether added members ever joined.
                .filteredOn(
                        it -> scenario.topic().equals(it.rule()) || !it.rule().equals("scale-in-below-quorum"))
                // Files cannot tell the way back from a downgrade from an upgrade that skips a release.
                .filteredOn(
                        it -> !(it.rule().equals("version-path") && it.remedy().startsWith("Go through")))
                .filteredOn(it -> scenario.topic().equals(it.rule())
                        || !(it.rule().equals("version-path") || it.message().contains("cannot shrink a claim")))
                .extracting(it -> it.rule() + ": " + it.message())
                .isEmpty();
    }

    /** The repairs of live-quorum and unsafe-scale-out need a cluster, and single-failure-domain is never more than a warning. */
    @Test
    void everyOtherRuleHasSuchAHarm() {
        assertThat(RuleCatalogue.ids())
                .filteredOn(id -> harms().noneMatch(it -> it.topic().equals(id)))
                .containsExactlyInAnyOrder("live-quorum", "single-failure-domain", "unsafe-scale-out");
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
    void aScaleOutIsTakenBackOnceTheClusterShowsThatItsMembersNeverCameUp() {
        assertThat(inCluster(new FakeCluster().run(THREE, "a", List.of("kv-1", "kv-2")), THREE, ONE))
                .contains("warning scale-in-below-quorum")
                .noneMatch(it -> it.startsWith("error"));
        assertThat(inCluster(new FakeCluster().run(THREE, "a", List.of()), THREE, ONE))
                .contains("error scale-in-below-quorum");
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
    void droppingAnOldWaiverLetsNoNewHarmThrough() {
        assertThat(Checks.labels(Checks.check(waiving("unsafe-scale-out", THREE), ONE)))
                .containsExactly("error scale-in-below-quorum");
        assertThat(Checks.labels(Checks.check(
                        waiving("storage-change", THREE),
                        THREE.replaceFirst("--data-dir=[^\",\\]\\s]+", "--data-dir=/tmp/kv"))))
                .contains("error ephemeral-data");
        assertThat(Checks.labels(Checks.check(waiving("version-path", at("3.4.42")), at("3.6.14"))))
                .containsExactly("error version-path");
    }

    @Test
    void onlyAWaiverThatHoldsShowsARevert() {
        String waived = waiving("version-path", at("3.6.14"));
        String expired = waived.replace("reason: r", "reason: r, quorate.dev/waive-until: '2020-01-01'");

        assertThat(Checks.labels(Checks.check(waived, at("3.4.42")))).containsExactly("warning version-path");
        assertThat(Checks.labels(Checks.check(expired, at("3.4.42")))).containsExactly("error version-path");
    }

    @Test
    void aWaiverThatNeverHeldShowsNoFormerMembers() {
        String shrunk = waiving("scale-in-below-quorum", ONE);

        assertThat(Checks.labels(Checks.check(shrunk, THREE))).containsExactly("warning unsafe-scale-out");
        assertThat(Checks.labels(Checks.check(shrunk.replace(", quorate.dev/waive-reason: r", ""), THREE)))
                .containsExactly("error unsafe-scale-out");
    }

    private static String at(String version) {
        return THREE.replaceFirst("etcd:v[0-9.]+", "etcd:v" + version);
    }

    private static String waiving(String rule, String manifest) {
        return manifest.replace(
                "namespace: db}",
                "namespace: db, annotations: {quorate.dev/waive: %s, quorate.dev/waive-reason: r}}".formatted(rule));
    }

    private static List<String> inCluster(FakeCluster cluster) {
        return inCluster(cluster, ONE, THREE);
    }

    private static List<String> inCluster(FakeCluster cluster, String before, String after) {
        return Checks.labels(Checks.CHECKER.check(
                List.of(Checks.file("/app.yaml", after)),
                Baseline.of(List.of(Checks.file("/app.yaml", before))),
                new LiveLookup(cluster, Checks.CHECKER.readers())));
    }
}
