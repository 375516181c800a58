package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptionAdmissionTest extends Reviewer {
    private static final String OPERATOR = "system:serviceaccount:quorate:quorate-operator";
    private static final String ADOPTER = Checks.fixture("adopter");
    private static final String REQUEST = "  adopt: {statefulSet: kv}\n";
    private static final String CONSENTING =
            THREE.replace("namespace: db}", "namespace: db, annotations: {quorate.dev/adopted-by: demo}}");

    private static String in(String phase) {
        return ADOPTER + """
      status:
        adoption: {statefulSet: kv, phase: %s, retired: 1, remaining: 2}
        members: [{name: demo-0, role: Voter}, {name: demo-1, role: Voter}, {name: demo-2, role: Voter}]
      """.formatted(phase);
    }

    private static String sized(int replicas) {
        return CONSENTING.replace("replicas: 3", "replicas: " + replicas);
    }

    private static Reviews claimDeletion(String name) {
        return Reviews.of(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s, namespace: db}}".formatted(name),
                null);
    }

    private boolean passes(Reviews review) {
        return validate(review).refusal().isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pending", "Joining", "Withdrawing", "Retiring", "Complete"})
    void thePhaseDecides(String phase) {
        boolean complete = phase.equals("Complete");
        boolean underWay = !complete && !phase.equals("Pending");
        boolean retiring = phase.equals("Retiring");
        String demo = in(phase);
        cluster.add(
                "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: 'True'}]}}");
        cluster.add(CONSENTING).add(demo).run(CONSENTING, "a", List.of()).run(demo, "a", List.of());

        assertThat(passes(Reviews.of(CONSENTING, THREE))).isTrue();
        assertThat(passes(Reviews.of(demo, demo.replace(REQUEST, "")))).isEqualTo(!retiring);
        assertThat(passes(Reviews.of(demo, null))).isEqualTo(!retiring && !complete);
        assertThat(List.of(
                        Reviews.of(CONSENTING, null),
                        Reviews.of(THREE, null),
                        Reviews.scale("kv", "{}"),
                        Reviews.of(CONSENTING, sized(1))))
                .allMatch(review -> passes(review) == complete);
        assertThat(List.of(
                        Reviews.of(CONSENTING, CONSENTING.replace("500m", "600m")),
                        Reviews.eviction("kv-0"),
                        Reviews.podDeletion("kv-0"),
                        claimDeletion("data-kv-0"),
                        Reviews.eviction("demo-0")))
                .allMatch(review -> passes(review) == !underWay);
        assertThat(List.of(
                        Reviews.podDeletion("demo-1").by(OPERATOR),
                        claimDeletion("data-demo-1").by(OPERATOR)))
                .allMatch(this::passes);
    }

    @Test
    void itStartsInEitherOrder() {
        cluster.add(THREE).run(THREE, "a", List.of());
        assertThat(List.of(Reviews.of(null, ADOPTER), Reviews.of(THREE, CONSENTING)))
                .allMatch(this::passes);
        assertThat(message(Reviews.of(null, ADOPTER.replace("3.5.16", "3.6.4"))))
                .contains("kv runs release 3.5");

        cluster.add(in("Pending"));
        assertThat(validate(Reviews.of(THREE, CONSENTING)).warnings()).noneMatch(it -> it.contains("adopt"));
        assertThat(message(Reviews.of(null, ADOPTER.replace("demo", "rival")))).contains("demo adopts kv too");
    }

    @Test
    void aRetiredPodMayGoButNotItsClaim() {
        cluster.add(CONSENTING).add(in("Retiring")).run(CONSENTING, "a", List.of("kv-2"));

        assertThat(passes(Reviews.eviction("kv-2"))).isTrue();
        assertThat(message(claimDeletion("data-kv-2"))).contains("old claims are kept");
    }

    @Test
    void theStatefulSetMayReturnToItsSizeAndNoMore() {
        cluster.add(sized(0)).add(in("Complete"));

        assertThat(passes(Reviews.of(sized(0), sized(3)))).isTrue();
        assertThat(message(Reviews.of(sized(0), sized(5)))).contains("second ensemble");
    }

    @Test
    void theStatusOutlastsTheRequestButNotTheStatefulSet() {
        String created = "namespace: db, creationTimestamp: '%d-01-01T00:00:00Z'}";
        cluster.add(in("Complete").replace(REQUEST, "").replace("namespace: db}", created.formatted(2025)));

        assertThat(passes(Reviews.of(THREE.replace("namespace: db}", created.formatted(2024)), null)))
                .isTrue();
        assertThat(message(Reviews.of(THREE.replace("namespace: db}", created.formatted(2026)), null)))
                .contains("cluster-deletion");
    }

    @Test
    void aRequestThatTheOperatorIgnoredExcusesNothing() {
        String ignored = ADOPTER + "status: {members: [{name: demo-0}, {name: demo-1}, {name: demo-2}]}\n";
        cluster.add(CONSENTING).add(ignored);

        assertThat(List.of(Reviews.of(CONSENTING, null), Reviews.of(ignored, null)))
                .noneMatch(this::passes);
    }

    @Test
    void theChartsJobIsRefused() {
        String job = Checks.fixture("removal-job").replace("kv-0=http://kv-0.kv:2379", "kv-0=a,kv-1=b,kv-2=c");
        cluster.add(THREE);
        assertThat(passes(Reviews.of(null, job))).isTrue();

        cluster.add(in("Joining"));
        assertThat(message(Reviews.of(null, job))).contains("preUpgradeJob");
        cluster.add(CONSENTING);
        assertThat(message(Reviews.of(null, job))).contains("preUpgradeJob");
    }

    @Test
    void aStatefulSetThatOwnsNoPodMayGoWhereItsClusterIsOutOfView() {
        assertThat(Checks.labels(Checks.check(CONSENTING + "status: {replicas: 0}\n", "")))
                .containsExactly("info cluster-deletion");
        assertThat(Checks.labels(Checks.check(CONSENTING + "status: {replicas: 1}\n", "")))
                .containsExactly("error cluster-deletion");
    }
}
