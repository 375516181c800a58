package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.KubernetesBackend;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuorumClusterAdmissionTest extends Reviewer {
    private static final String OPERATOR = "system:serviceaccount:quorate:quorate-operator";
    private static final String DEMO = Checks.fixture("quorumcluster") + """
            status:
              members:
                - {name: demo-0, role: Leader, version: 3.5.16}
                - {name: demo-4, role: Voter, version: 3.5.16}
                - {name: demo-7, role: Voter, version: 3.5.16}
                - {name: demo-8, role: Joining}
            """;

    private static Reviews claimDeletion(String name) {
        return Reviews.of(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s, namespace: db}}".formatted(name),
                null);
    }

    private static Reviews scale(String spec) {
        return Reviews.scale("demo", spec).on("quorate.dev", "quorumclusters", "scale");
    }

    @Test
    void theStatusSaysWhoVotes() {
        cluster.add(DEMO).run(DEMO, "a", List.of("demo-4"));

        assertThat(message(Reviews.eviction("demo-7"))).contains("live-quorum", "Not healthy: demo-4.", "1 of 3");
        assertThat(message(claimDeletion("data-demo-7"))).contains("live-quorum");
        assertThat(List.of("demo-4", "demo-8", "demo-1"))
                .allSatisfy(pod ->
                        assertThat(validate(Reviews.eviction(pod)).refusal()).isEmpty());
        assertThat(validate(claimDeletion("data-demo-4")).refusal()).isEmpty();
    }

    @Test
    void healthComesFromThePodsSinceTheStatusMayBeStale() {
        String allWell = DEMO.replace("version: 3.5.16}", "version: 3.5.16, healthy: true}") + "  survives: 1\n";
        cluster.add(allWell).run(allWell, "a", List.of("demo-4"));

        assertThat(message(Reviews.eviction("demo-7"))).contains("Not healthy: demo-4.");
    }

    @Test
    void healthyVotersAreEvictedOneAtATime() {
        cluster.add(DEMO).run(DEMO, "a", List.of("demo-8"));

        assertThat(validate(Reviews.eviction("demo-7")).refusal()).isEmpty();
        assertThat(message(Reviews.eviction("demo-0"))).contains("demo-7 has just been let go");
    }

    @Test
    void aSpecMayChangeWhateverTheHealth() {
        cluster.add(DEMO).run(DEMO, "a", List.of("demo-4"));

        AdmissionResponse answer = validate(
                Reviews.of(DEMO, DEMO.replace("replicas: 3", "replicas: 5").replace("512Mi", "1Gi")));

        assertThat(answer.refusal()).isEmpty();
        assertThat(answer.warnings()).isEmpty();
    }

    @Test
    void aSwitchoverIsRefusedWhereTheEngineHasNone() {
        String switchover = Checks.fixture("quorumoperation").replace("Restart", "Switchover");
        assertThat(validate(Reviews.of(null, switchover)).refusal()).isEmpty();
        cluster.add(DEMO);
        assertThat(validate(Reviews.of(null, switchover)).refusal()).isEmpty();
        cluster.add(DEMO.replace("etcd", "zookeeper").replace("3.5.16", "3.9.3"));
        assertThat(message(Reviews.of(null, switchover))).contains("invalid-manifest", "Switchover is unsupported");
    }

    @Test
    void aRestoreIsJudgedByTheStoredBackupAndOnlyAtCreation() {
        String restoring = Checks.fixture("quorumcluster") + "  restore: {backup: nightly}\n";
        assertThat(validate(Reviews.of(null, restoring)).refusal()).isEmpty();
        cluster.add(Checks.fixture("quorumbackup")
                + "status: {phase: Succeeded, engine: zookeeper, engineVersion: 3.9.5}\n");
        assertThat(message(Reviews.of(null, restoring))).contains("The backup is of zookeeper");
        assertThat(KubernetesBackend.readable(new Readers(EngineProfiles.builtIn(), false)))
                .contains(GroupKind.QUORUM_BACKUP);
        assertThat(validate(Reviews.of(restoring, restoring.replace("3.5.16", "3.5.32")))
                        .refusal())
                .isEmpty();
    }

    @Test
    void aBackupIsRefusedWhereTheEngineHasNone() {
        cluster.add(DEMO);
        assertThat(validate(Reviews.of(null, Checks.fixture("quorumbackup"))).refusal())
                .isEmpty();
        cluster.add(DEMO.replace("etcd", "cockroachdb").replace("3.5.16", "25.2.1"));
        assertThat(message(Reviews.of(null, Checks.fixture("quorumbackup")))).contains("has no backup");
    }

    @Test
    void aRecoverWithoutConsentIsLetInToFail() {
        String recover = Checks.fixture("quorumoperation").replace("Restart", "Recover");
        cluster.add(DEMO);
        AdmissionResponse answer = validate(Reviews.of(null, recover));
        assertThat(answer.refusal()).isEmpty();
        assertThat(String.join(" ", answer.warnings())).contains("NoConsent");
        cluster.add(DEMO.replace("3.5.16", "3.5.9"));
        assertThat(message(Reviews.of(null, recover))).contains("Set version to 3.5.10");
    }

    @Test
    void nothingThatARecoveryNeedsIsHeldUp() {
        String old = DEMO.replace("3.5.16", "3.5.9");
        cluster.add(old).run(old, "a", List.of("demo-4", "demo-7"));
        assertThat(List.of(
                        Reviews.of(
                                old,
                                old.replace("  version: 3.5.9", "  version: 3.5.32")
                                        .replace("512Mi", "2Gi")),
                        Reviews.podDeletion("demo-0").by(OPERATOR)))
                .allSatisfy(review -> assertThat(validate(review).refusal()).isEmpty());
        // With no failure to spare, neither a fenced member nor a Job counts as one more.
        cluster.add(DEMO).run(DEMO, "a", List.of("demo-4"));
        assertThat(List.of(
                        Reviews.podDeletion("demo-1"),
                        Reviews.podDeletion("demo-backup-0123456789-x"),
                        Reviews.eviction("demo-backup-0123456789-x"),
                        claimDeletion("data-demo-1")))
                .allSatisfy(review -> assertThat(validate(review).refusal()).isEmpty());
    }

    @Test
    void aRefusedDeletionSaysHowOldTheLastBackupIs() {
        String reported = DEMO + "  phase: Running\n";
        assertThat(message(Reviews.of(reported, null))).contains("The operator has no backup of it.");
        assertThat(message(Reviews.of(
                        reported
                                + "  lastBackup: {name: nightly, startedAt: '%s'}\n"
                                        .formatted(Checks.CLOCK.instant().minusSeconds(11_000)),
                        null)))
                .contains("Its last backup, nightly, is 3 hours old.");
        assertThat(message(Reviews.of(Checks.fixture("quorumcluster"), null))).doesNotContain("backup");
    }

    @Test
    void aPolicyThatShutsOutTheJobOfABackupIsWarnedOf() {
        String plain = Checks.fixture("quorumcluster");
        String policy =
                "---\n{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: p, namespace: db}, spec: {podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {quorate.dev/cluster: demo}}}]}%s]}}\n";
        String opened = ", {from: [{podSelector: {matchLabels: {quorate.dev/job-of: demo}}}], ports: [{port: %d}]}";
        Map.of(
                        "",
                        true,
                        opened.formatted(2380),
                        true,
                        opened.formatted(2379),
                        false,
                        ", {from: [{podSelector: {}}]}",
                        false)
                .forEach((more, warned) -> assertThat(Checks.check(
                                        plain + policy.formatted(more),
                                        plain + "  backup: {}\n" + policy.formatted(more))
                                .findings())
                        .as(more)
                        .hasSize(warned ? 1 : 0)
                        .allMatch(it -> it.severity() == Severity.WARNING
                                && it.message().contains("port 2379")));
    }

    @Test
    void aScaleIsJudgedOnItsParent() {
        cluster.add(DEMO);

        assertThat(validate(scale("{replicas: 9}")).refusal()).isEmpty();
        assertThat(message(scale("{replicas: 1}")))
                .contains("scale-in-below-quorum", "quorumclusters.quorate.dev/demo");
        assertThat(message(scale("{}"))).contains("set stopped to true");
        cluster.add(
                DEMO.replace(
                        "namespace: db",
                        "namespace: db, annotations: {quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: Test}"));
        assertThat(validate(scale("{replicas: 1}")).refusal()).isEmpty();
    }

    @Test
    void noWaiverIsOfferedForWhatTheOperatorWillNotDo() {
        String guarded = DEMO.replace("  engine:", "  terminationPolicy: DoNotTerminate\n  engine:");

        assertThat(message(Reviews.of(DEMO, null))).contains("cluster-deletion", "kubectl annotate");
        assertThat(message(Reviews.of(guarded, null)))
                .contains("change spec.terminationPolicy")
                .doesNotContain("waive");
        assertThat(validate(Reviews.of(guarded, DEMO)).refusal()).isEmpty();
    }

    @Test
    void theOperatorAndTheGarbageCollectorDoTheirWork() {
        String broken = DEMO.replace("512Mi", "0.6");
        String finalised = broken.replace("namespace: db", "namespace: db, finalizers: [quorate.dev/members]");
        String terminating = finalised.replace("namespace: db", "namespace: db, deletionTimestamp: now");
        cluster.add(DEMO).run(DEMO, "a", List.of("demo-4"));

        // The first four are by a user who is not trusted, as is an operator that runs from a kubeconfig.
        assertThat(List.of(
                        Reviews.of(broken, finalised),
                        Reviews.of(terminating, broken),
                        Reviews.of(DEMO, broken).on("quorate.dev", "quorumclusters", "status"),
                        claimDeletion("data-demo-2"),
                        claimDeletion("data-demo-7").by(OPERATOR),
                        claimDeletion("data-demo-7").by("system:serviceaccount:kube-system:generic-garbage-collector")))
                .allSatisfy(review -> assertThat(validate(review).refusal()).isEmpty());
    }
}
