package dev.quorate.operator.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.kube.crd.ClusterStatus.Reporter;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.StatusFreshness;
import dev.quorate.operator.reconcile.Kubelet;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import dev.quorate.operator.reconcile.World;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

public class StatusTextTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    private static final Reporter REPORTER = new Reporter("system", "election", "one", null);

    private final World world = World.running(Flavour.LIKE_ETCD, 3);

    @Test
    void showsMembersLeaderAndWhatItSurvives() {
        world.engine.leader = "demo-1";
        world.run(1);
        assertThat(text()).isEqualTo("""
                db/demo  etcd 3.4.38  Running
                   An operator is watching, so these facts are current.
                   3 of 3 voters healthy: it survives 1 more failure.
                   MEMBER  ROLE    VERSION  VOLUME  LAG  STATE
                   demo-0  Voter   3.4.38   1Gi     0    healthy
                   demo-1  Leader  3.4.38   1Gi     0    healthy
                   demo-2  Voter   3.4.38   1Gi     0    healthy
                """);
    }

    @Test
    void showsTheStepAndTheTrouble() {
        world.user.set("image", Kubelet.MISSING_IMAGE);
        assertThat(text()).contains("has not yet seen the latest edit");
        world.awaitDegraded("MemberFailed");
        assertThat(text())
                .contains(
                        "Degraded\n",
                        "survives no more failures",
                        "healthy, to be restarted",
                        "Step: Waiting for demo-",
                        "MemberFailed: demo-",
                        "ImagePullBackOff");
    }

    @Test
    void keepsASpecsTextFromSteeringTheTerminal() {
        world.user.set("version", "3\u001B[2J");
        world.run(1);
        assertThat(text()).contains("3\\u001B[2J").doesNotContain("\u001B");
    }

    @Test
    void saysThatNoOperatorWatchesOnceItsLeaseIsNotRenewed() {
        assertThat(under(lease("one", 600, 44))).contains("3.4.38  Running\n", "An operator is watching");
        assertThat(under(lease("one", 600, 46)))
                .contains(
                        "Unknown (last reported as Running)\n",
                        "No operator is watching. These facts are from 2026-03-01T11:59:14Z or before.\n");
        assertThat(under(lease("one", 90_000, 7_300))).contains("at least 2 hours ago");
    }

    @Test
    void saysSoAtOnceWhenTheOperatorHasResignedOrItsLeaseIsGone() {
        assertThat(under(lease("", 600, 1))).contains("No operator is watching. These facts are from");
        assertThat(under(null)).contains("No operator is watching. The age of these facts is unknown.");
    }

    @Test
    void aSuccessorVouchesOnlyForWhatItHasReported() {
        assertThat(under(lease("two", 600, 1)))
                .contains("Unknown (last", "Does it watch this namespace?", "at least 10 minutes ago");
        assertThat(under(lease("two", 600, 120))).contains("No operator is watching", "at least 10 minutes ago");
    }

    @Test
    void theAgeIsUnknownWithoutTheLease() {
        StatusFreshness forbidden = StatusFreshness.of(
                REPORTER,
                it -> {
                    throw new KubernetesClientException("no", 403, null);
                },
                NOW);
        assertThat(text(forbidden))
                .contains(
                        "Unknown (last",
                        "The age of these facts is unknown: you may not get the Lease system/election.");
        assertThat(text(StatusFreshness.of(null, it -> lease("one", 1, 1), NOW)))
                .contains("unknown: the status names no Lease");
    }

    @Test
    void showsWarningsAndAnUnknownHealth() {
        assertThat(stored("""
                {phase: Running, conditions: [
                  {type: Ready, status: Unknown, reason: NoReply, message: demo-1 cannot be understood},
                  {type: Progressing, status: "True", reason: Updating, message: under way},
                  {type: Degraded, status: "False", reason: NoTrouble},
                  {type: StorageLow, status: "True", reason: Quota, message: 85% is used}]}"""))
                .contains(
                        "Its health is unknown. NoReply: demo-1 cannot be understood\n",
                        "StorageLow: Quota: 85% is used\n")
                .doesNotContain("under way", "NoTrouble");
    }

    @Test
    void aStatusThatCannotBeReadIsUnknownWithTheCause() {
        assertThat(stored("{phase: Running, members: [{name: demo-0, lag: far}]}"))
                .contains(
                        "  Unknown\n", "Its health is unknown. StatusUnreadable: status.members[0].lag cannot be read")
                .doesNotContain("Running");
        assertThat(stored("{phase: Running, members: [null]}")).contains("StatusUnreadable");
        assertThat(stored("{phase: Running, members: [{name: demo-0}]}")).containsPattern("demo-0 .* not healthy");
    }

    private static String stored(String status) {
        QuorumCluster cluster = new KubernetesSerialization().unmarshal("""
                apiVersion: quorate.dev/v1alpha1
                kind: QuorumCluster
                metadata: {name: demo, namespace: db}
                spec: {engine: etcd, version: 3.5.16}
                status:\s""" + status, QuorumCluster.class);
        return StatusText.of(List.of(cluster), it -> new StatusFreshness.Current(), NOW);
    }

    private static Lease lease(String holder, int acquiredAgo, int renewedAgo) {
        return new LeaseBuilder()
                .withNewSpec()
                .withHolderIdentity(holder)
                .withAcquireTime(NOW.minusSeconds(acquiredAgo).atZone(ZoneOffset.UTC))
                .withRenewTime(NOW.minusSeconds(renewedAgo).atZone(ZoneOffset.UTC))
                .endSpec()
                .build();
    }

    private String under(@Nullable Lease lease) {
        return text(StatusFreshness.of(REPORTER, it -> lease, NOW));
    }

    public static String current(World world) {
        return StatusText.of(world.cluster().stream().toList(), it -> new StatusFreshness.Current(), NOW);
    }

    private String text() {
        return current(world);
    }

    private String text(StatusFreshness freshness) {
        return StatusText.of(world.cluster().stream().toList(), it -> freshness, NOW);
    }
}
