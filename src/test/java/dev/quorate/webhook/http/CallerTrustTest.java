package dev.quorate.webhook.http;

import static dev.quorate.webhook.review.IndirectRequestsTest.READER;
import static dev.quorate.webhook.review.IndirectRequestsTest.RECOVERING;
import static dev.quorate.webhook.review.IndirectRequestsTest.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.server.JsonLog;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.AdmissionResponse;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.IndirectRequestsTest;
import dev.quorate.webhook.review.Reviewer;
import dev.quorate.webhook.review.Reviews;
import dev.quorate.webhook.review.WebhookMetrics;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a review may learn and cause, by who sent it, and what is said when there is no cluster to ask. */
class CallerTrustTest extends Reviewer {
    private static final String CLAIM =
            "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-kv-1, namespace: db}}";

    static Stream<Named<Reviews>> needTheCluster() {
        return Stream.of(
                Named.of("scale", Reviews.scale("kv", "{replicas: 1}")),
                Named.of("eviction", Reviews.eviction("kv-1")),
                Named.of("pod", Reviews.podDeletion("kv-1")),
                Named.of(
                        "Service",
                        Reviews.of("{apiVersion: v1, kind: Service, metadata: {name: kv, namespace: db}}", null)),
                Named.of("claim", Reviews.of(CLAIM, null)),
                Named.of("namespace", Reviews.of("{apiVersion: v1, kind: Namespace, metadata: {name: db}}", null)),
                Named.of("CRD", IndirectRequestsTest.deleteCrd("")),
                Named.of("ConfigMap", Reviews.of(SETTINGS, RECOVERING)),
                Named.of("its reader", Reviews.of(READER, READER.replace("1Gi", "2Gi"))),
                Named.of("Job", Reviews.of(null, Checks.fixture("removal-job"))),
                Named.of("definition", Reviews.of(Checks.fixture("definition"), Checks.fixture("definition"))),
                Named.of("budget", Reviews.of(null, """
                        apiVersion: policy/v1
                        kind: PodDisruptionBudget
                        metadata: {name: kv, namespace: db}
                        spec: {maxUnavailable: 2, selector: {matchLabels: {app: kv}}}
                        """)),
                Named.of("autoscaler", Reviews.of(null, """
                        apiVersion: autoscaling/v2
                        kind: HorizontalPodAutoscaler
                        metadata: {name: kv, namespace: db}
                        spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: kv}}
                        """)));
    }

    @ParameterizedTest
    @MethodSource("needTheCluster")
    void offlineItSaysWhatItDidNotCheck(Reviews review) {
        AdmissionResponse answer = offline(review);

        assertThat(answer.refusal()).isEmpty();
        assertThat(answer.warnings()).anyMatch(it -> it.startsWith("Quorate: not checked without the cluster: "));
        assertThat(validate(review).warnings()).noneMatch(it -> it.contains("without the cluster"));
    }

    @Test
    void offlineItSaysNothingOfWhatItCanJudgeOrWouldPassAnyway() {
        String web = READER.replace("etcd:v3.5.21", "nginx:1");

        assertThat(List.of(
                        Reviews.of(THREE, THREE.replace("1Gi", "2Gi")),
                        Reviews.of(null, web),
                        Reviews.scale("kv", "{}").by("system:serviceaccount:kb-system:kubeblocks")))
                .allSatisfy(review -> assertThat(offline(review).warnings()).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("needTheCluster")
    void anAnonymousCallerGetsTheOfflineAnswerAndLeavesNothing(Reviews review) {
        cluster.add(READER).add(SETTINGS).add(Checks.fixture("pravega")).run(THREE, "a", List.of());

        AdmissionResponse answer = from(CallerTrust.ANONYMOUS, review);

        assertThat(log.toString()).isEmpty();
        assertThat(answer).isEqualTo(offline(review));
        assertThat(cluster.slots).isEmpty();
        assertThat(cluster.events).isEmpty();
    }

    @Test
    void anAnonymousCallerIsRefusedByItsOwnObjectsWithNoTrace() {
        assertThat(from(CallerTrust.ANONYMOUS, Reviews.of(THREE, ONE)).refusal())
                .isPresent();
        assertThat(admission()
                        .mutate(
                                Reviews.of(THREE, PARALLEL).request(),
                                EnforcementMode.ENFORCE,
                                CallerTrust.ANONYMOUS,
                                inAMinute())
                        .patch())
                .isPresent();

        assertThat(cluster.events).isEmpty();
        assertThat(log.toString()).isEmpty();
    }

    @Test
    void aPathThatAUserMaySeeTakesNoLock() {
        cluster.add(THREE).run(THREE, "a", List.of());

        from(CallerTrust.ENTRY_THAT_FAILS_CLOSED, Reviews.eviction("kv-1"));
        from(CallerTrust.ENTRY_FOR_GUARDED_OBJECTS, Reviews.of(CLAIM, null));
        assertThat(cluster.slots).isEmpty();
        from(CallerTrust.TRUSTED, Reviews.of(CLAIM, null));
        assertThat(cluster.slots).hasSize(1);
        assertThat(from(CallerTrust.ENTRY_FOR_GUARDED_OBJECTS, Reviews.of(CLAIM, null))
                        .refusal())
                .isEmpty();
    }

    @Test
    void aRequestThatComesThroughTwoEntriesLeavesOneTrace() {
        cluster.add(READER).add(SETTINGS);
        Reviews scaleIn = Reviews.scale("kv", "{replicas: 1}");

        assertThat(from(CallerTrust.ENTRY_FOR_GUARDED_OBJECTS, scaleIn)).isEqualTo(from(CallerTrust.TRUSTED, scaleIn));
        assertThat(cluster.events).hasSize(1);
        from(CallerTrust.ENTRY_FOR_GUARDED_OBJECTS, Reviews.of(SETTINGS, RECOVERING));
        from(CallerTrust.TRUSTED, Reviews.of(SETTINGS, RECOVERING));
        assertThat(cluster.events).hasSize(2);
    }

    private AdmissionResponse from(CallerTrust trust, Reviews review) {
        return admission().validate(review.request(), EnforcementMode.ENFORCE, trust, inAMinute());
    }

    private AdmissionResponse offline(Reviews review) {
        return admission(
                        () -> checker,
                        OfflineBackend.INSTANCE,
                        new WebhookMetrics(),
                        new JsonLog(new PrintWriter(log), clock))
                .validate(review.request(), EnforcementMode.ENFORCE, CallerTrust.TRUSTED, inAMinute());
    }
}
