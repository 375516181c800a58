package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PodDeletionCheckTest extends Reviewer {
    private static final String NODE =
            "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: '%s'}]}}";
    private static final String ACCOUNT = "system:serviceaccount:";

    @BeforeEach
    void runWithTheFirstMemberDown() {
        cluster.add(NODE.formatted("True")).add(THREE).run(THREE, "a", List.of("kv-0"));
    }

    @Test
    void aSecondMemberIsRefusedWithTheWayToGoOn() {
        AdmissionResponse.Refusal refusal =
                validate(Reviews.podDeletion("kv-1")).refusal().orElseThrow();

        assertThat(refusal.code()).isEqualTo(403);
        assertThat(refusal.message())
                .contains("live-quorum", "Not healthy: kv-0", "Wait until", "waive-change=evict-kv-1");
        assertPasses(Reviews.podDeletion("kv-web-1"));

        cluster.add(
                THREE.replace(
                        "db}",
                        "db, annotations: {quorate.dev/waive: live-quorum, quorate.dev/waive-change: evict-kv-1, quorate.dev/waive-reason: Meant}}"));

        assertThat(validate(Reviews.podDeletion("kv-1")).refusal()).isEmpty();
        assertThat(validate(Reviews.podDeletion("kv-2")).refusal()).isPresent();
    }

    @Test
    void deletionsAndEvictionsShareOneLockThoughARequestNamesNoPod() {
        cluster.run(THREE, "a", List.of());

        assertPasses(Reviews.podDeletion("kv-0").with(request -> request.remove("name")));
        assertPasses(Reviews.podDeletion("kv-0"));

        assertThat(message(Reviews.podDeletion("kv-1").with(request -> request.remove("name"))))
                .contains("kv-0 has just been let go");
        assertThat(message(Reviews.eviction("kv-2"))).contains("kv-0 has just been let go");

        cluster.run(THREE, "b", List.of());

        assertPasses(Reviews.podDeletion("kv-1"));
    }

    @Test
    void aPodThatIsDownTerminatingOrPreemptedMayGo() {
        assertPasses(Reviews.podDeletion("kv-1")
                .with(request ->
                        request.withObject("/oldObject/status/conditions/0").put("status", "False")));
        assertPasses(Reviews.podDeletion("kv-1")
                .with(request ->
                        request.withObject("/oldObject/metadata").put("deletionTimestamp", "2030-01-01T00:00:00Z")));
        assertPasses(Reviews.podDeletion("kv-1")
                .with(request -> request.withArray("/oldObject/status/conditions")
                        .addObject()
                        .put("type", "DisruptionTarget")
                        .put("status", "True")
                        .put("reason", "PreemptionByScheduler")));
    }

    @Test
    void soMayOneWhoseNodeIsNotReadyOrGone() {
        cluster.add(NODE.formatted("Unknown"));
        assertPasses(Reviews.podDeletion("kv-1"));

        cluster.remove(ClusterView.NODE.named("", "a"));
        assertPasses(Reviews.podDeletion("kv-1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "system:node:a",
                "system:kube-scheduler",
                "system:kube-controller-manager",
                ACCOUNT + "kube-system:statefulset-controller",
                ACCOUNT + "kube-system:pod-garbage-collector",
                ACCOUNT + "kube-system:node-controller",
                ACCOUNT + "kube-system:generic-garbage-collector",
                ACCOUNT + "kube-system:namespace-controller",
                ACCOUNT + "quorate:quorate-operator"
            })
    void noControllerIsHeldUp(String user) {
        assertPasses(Reviews.podDeletion("kv-1").by(user));
    }

    @Test
    void anEnsembleWithNoQuorumOrOneMemberTrapsNobody() {
        cluster.run(THREE, "a", List.of("kv-0", "kv-2"));
        assertOnlyWarns(Reviews.podDeletion("kv-1"));

        cluster.add(ONE).run(ONE, "a", List.of());
        assertOnlyWarns(Reviews.podDeletion("kv-0"));
    }

    @Test
    void aServiceAccountIsTakenForTheOperatorOnlyWhereThereIsAnUnknownOne() {
        String operator = ACCOUNT + "operators:zookeeper";
        String zookeeper = Checks.fixture("pravega");
        cluster.add(zookeeper).run(zookeeper, "a", List.of("zk-0"));

        assertOnlyWarns(Reviews.podDeletion("zk-1").by(operator));
        assertThat(message(Reviews.podDeletion("zk-1"))).contains("live-quorum");
        assertThat(message(Reviews.podDeletion("zk-1").by(ACCOUNT + "argocd:argocd-server")))
                .contains("live-quorum");
        assertThat(message(Reviews.podDeletion("kv-1").by(operator))).contains("live-quorum");

        cluster.add(THREE.replace(
                "db}",
                "db, ownerReferences: [{apiVersion: example.com/v1, kind: Store, name: kv, controller: true}]}"));

        assertOnlyWarns(Reviews.podDeletion("kv-1").by(operator));
    }

    private void assertPasses(Reviews review) {
        assertThat(validate(review))
                .isEqualTo(new AdmissionResponse("u-1", Optional.empty(), List.of(), Optional.empty()));
    }

    private void assertOnlyWarns(Reviews review) {
        AdmissionResponse answer = validate(review);
        assertThat(answer.refusal()).isEmpty();
        assertThat(answer.warnings()).singleElement().asString().contains("live-quorum");
    }
}
