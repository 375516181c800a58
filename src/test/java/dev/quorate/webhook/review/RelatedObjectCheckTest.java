package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.webhook.protocol.AdmissionResponse;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RelatedObjectCheckTest extends Reviewer {
    private static final String READER = IndirectRequestsTest.READER;
    private static final String SETTINGS = IndirectRequestsTest.SETTINGS;
    private static final String ARGO_CD = "system:serviceaccount:argocd:argocd-application-controller";
    private static final String SERVICE = """
            apiVersion: v1
            kind: Service
            metadata: {name: kv, namespace: db}
            spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: kv}}
            """;
    private static final String DENY = """
            apiVersion: networking.k8s.io/v1
            kind: NetworkPolicy
            metadata: {name: deny, namespace: db}
            spec: {podSelector: {}, policyTypes: [Ingress]}
            """;
    private static final String ALLOW = """
            apiVersion: networking.k8s.io/v1
            kind: NetworkPolicy
            metadata: {name: peers, namespace: db}
            spec: {podSelector: {matchLabels: {app: kv}}, ingress: [{ports: [{port: 2380}]}]}
            """;
    private static final String BUDGET = """
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: kv, namespace: db}
            spec: {maxUnavailable: 1, selector: {matchLabels: {app: kv}}}
            """;

    static Stream<Arguments> needed() {
        return Stream.of(
                Arguments.of(SERVICE, "peer-connectivity"),
                Arguments.of(ALLOW, "peer-connectivity"),
                Arguments.of(SETTINGS, "missing-dependency"));
    }

    @BeforeEach
    void install() {
        List.of(READER, SETTINGS, SERVICE, DENY, ALLOW, BUDGET).forEach(cluster::add);
    }

    @ParameterizedTest
    @MethodSource("needed")
    void whatIsNeededGoesOnlyWhenItsEnsembleMay(String object, String rule) {
        assertThat(message(Reviews.of(object, null)))
                .contains(
                        rule,
                        "try again: kubectl annotate --overwrite -n db statefulsets.apps/kv quorate.dev/waive=cluster-deletion quorate.dev/waive-change=delete ");

        cluster.add(
                READER.replace(
                        "db}",
                        "db, annotations: {quorate.dev/waive: cluster-deletion, quorate.dev/waive-change: delete, quorate.dev/waive-reason: Meant}}"));
        AdmissionResponse waived = validate(Reviews.of(object, null));

        assertThat(waived.refusal()).isEmpty();
        assertThat(waived.warnings())
                .anyMatch(it -> it.contains(rule) && it.endsWith("StatefulSet db/kv may itself be deleted."));

        cluster.add(READER.replace("db}", "db, deletionTimestamp: '2030-01-01T00:00:00Z'}"));

        assertSilent(Reviews.of(object, null));
    }

    @ParameterizedTest
    @MethodSource("needed")
    void theWaiverThatEndsARefusalLetsOnlyThatObjectGo(String object, String rule) {
        Matcher waiver = Pattern.compile("(?s).*waive=(\\S+) quorate.dev/waive-change=(\\S+) .*")
                .matcher(message(Reviews.of(object, null)));
        assertThat(waiver.matches()).isTrue();
        assertThat(waiver.group(1).split(",", -1)).contains(rule);

        cluster.add(READER.replace(
                "db}",
                "db, annotations: {quorate.dev/waive: '%s', quorate.dev/waive-change: '%s', quorate.dev/waive-reason: Meant}}"
                        .formatted(waiver.group(1), waiver.group(2))));

        for (String other : List.of(SERVICE, ALLOW, SETTINGS)) {
            assertThat(validate(Reviews.of(other, null)).refusal().isEmpty())
                    .as(other)
                    .isEqualTo(other.equals(object));
        }
    }

    @Test
    void aWaiverOfTheDeletionExcusesNoEditAndNoOtherEnsemble() {
        String retired = READER.replace(
                "db}", "db, annotations: {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: Meant}}");
        cluster.add(retired).add(READER.replace("{name: kv,", "{name: other,"));

        assertThat(message(Reviews.of(SERVICE, SERVICE.replace("app: kv", "app: web"))))
                .contains("statefulsets.apps/kv");
        assertThat(message(Reviews.of(SETTINGS, null))).contains("db/other").doesNotContain("db/kv");
    }

    @Test
    void anEditIsJudgedThoughItsFindingIsAtAnotherObject() {
        assertThat(message(Reviews.of(ALLOW, ALLOW.replace("app: kv", "app: web"))))
                .contains("peer-connectivity");
        assertThat(validate(Reviews.of(BUDGET, BUDGET.replace("app: kv", "app: web")))
                        .warnings())
                .singleElement()
                .asString()
                .contains("No disruption budget");
        assertThat(message(Reviews.of(BUDGET, BUDGET.replace("maxUnavailable: 1", "maxUnavailable: 2"))))
                .contains("disruption-budget");
    }

    @Test
    void deletingTheBudgetOnlyWarns() {
        AdmissionResponse answer = validate(Reviews.of(BUDGET, null));

        assertThat(answer.refusal()).isEmpty();
        assertThat(answer.warnings()).singleElement().asString().contains("disruption-budget");
    }

    @Test
    void harmlessEditsRepairsAndOtherObjectsPass() {
        assertSilent(Reviews.of(SERVICE, SERVICE.replace("clusterIP: None", "clusterIP: None, ports: [{port: 2381}]")));
        assertSilent(Reviews.of(SERVICE.replace("app: kv", "app: web"), SERVICE));
        assertSilent(Reviews.of(null, SERVICE));
        assertSilent(Reviews.of(SERVICE.replace("name: kv", "name: clients"), null));
        assertSilent(Reviews.of(DENY, null));
        assertSilent(Reviews.of(BUDGET.replace("kv", "web"), null));
    }

    @Test
    void aRenamedConfigMapGoesOnceThePodsNameTheNewOne() {
        cluster.add(SETTINGS.replace("settings", "renamed")).add(READER.replace("settings", "renamed"));

        assertSilent(Reviews.of(SETTINGS, null));
    }

    @Test
    void argoCdMayPruneAGeneratedConfigMapBeforeItApplies() {
        assertThat(message(Reviews.of(SETTINGS, null).by(ARGO_CD))).contains("PruneLast=true");

        String generated = SETTINGS.replace("settings", "settings-7g2hf8b54k");
        cluster.add(generated).add(READER.replace("settings", "settings-7g2hf8b54k"));

        assertThat(validate(Reviews.of(generated, null).by(ARGO_CD)).refusal()).isEmpty();
        assertThat(message(Reviews.of(generated, null)))
                .contains("missing-dependency")
                .doesNotContain("PruneLast");
    }

    private void assertSilent(Reviews review) {
        assertThat(validate(review))
                .isEqualTo(new AdmissionResponse("u-1", Optional.empty(), List.of(), Optional.empty()));
    }
}
