package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.Scenario;
import dev.quorate.check.Checker;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.policy.PolicyFile;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.AdmissionResponse;
import dev.quorate.webhook.protocol.EnforcementMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AdmissionHandlerTest extends Reviewer {
    private static final String CLUSTER = Checks.fixture("cluster");
    private static final String DEFINITION = Checks.fixture("definition");
    private static final String SHRINK =
            "{apiVersion: operations.kubeblocks.io/v1alpha1, kind: OpsRequest, metadata: {name: op, namespace: db},"
                    + " spec: {clusterName: kb, type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 2}}]}}";

    /** Those that one request can make: an edit to the first object, or one new operation. */
    static Stream<Scenario> singleRequests() {
        return RuleCatalogue.ids().stream()
                .flatMap(id -> Scenario.about(id).stream())
                .filter(scenario -> !scenario.entry().has("down") && scenario.before() != null)
                .filter(scenario -> changed(scenario).size() == 1
                        && objects(scenario.after()).size()
                                        - objects(scenario.before()).size()
                                == scenario.entry().path("operations").size()
                        && Checks.CHECKER.readers().reads(changed(scenario).get(0)))
                // The webhook reads no Secret and no ServiceAccount, and so cannot know their keys or their names.
                .filter(scenario -> objects(scenario.before()).stream()
                        .noneMatch(it -> GroupKind.SECRET.isKindOf(it) || GroupKind.SERVICE_ACCOUNT.isKindOf(it)))
                // The API server refuses a StatefulSet with no selector before it asks any webhook.
                .filter(scenario -> !Readers.isPartial(changed(scenario).get(0)));
    }

    @ParameterizedTest
    @MethodSource("singleRequests")
    void validateAndLintGiveTheSameFindings(Scenario scenario) {
        Manifest now = changed(scenario).get(0);
        int index =
                objects(scenario.after()).stream().map(Manifest::id).toList().indexOf(now.id());
        List<Manifest> before = objects(scenario.before());
        AdmissionRequest request = Reviews.of(index < before.size() ? before.get(index) : null, now)
                .request();

        // Lint takes what is not in its files to exist.
        Field pod = now.read().get("spec", "template", "spec");
        Map.of(
                        "serviceAccountName",
                        "{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: db}}",
                        "priorityClassName",
                        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}}",
                        "runtimeClassName",
                        "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %s}}")
                .forEach((field, object) ->
                        pod.get(field).text().ifPresent(name -> cluster.add(object.replace("%s", name))));

        List<Finding> admitted = new RequestCheck(
                        request, checker, cluster.add(scenario.before()), nothingKnownOf(cluster))
                .findings(false, clock);

        assertThat(visible(admitted))
                .containsExactlyInAnyOrderElementsOf(visible(scenario.verdict().findings()));
        assertThat(names(admitted)).isEqualTo(names(scenario.verdict().findings()));
    }

    @Test
    void aRefusalIsA403WithTheRemedyAndAWaiverCommand() {
        AdmissionResponse.Refusal refusal =
                validate(Reviews.of(THREE, ONE).by("o'brien")).refusal().orElseThrow();

        assertThat(refusal.code()).isEqualTo(403);
        assertThat(refusal.message())
                .contains("scale-in-below-quorum on StatefulSet db/kv", "Only 1 of 3 voters", "Keep 3 voters")
                .endsWith(
                        "\n  kubectl annotate --overwrite -n db statefulsets.apps/kv quorate.dev/waive=scale-in-below-quorum"
                                + " quorate.dev/waive-change=voters-3-to-1"
                                + " quorate.dev/waive-reason='Intended by o'\\''brien' quorate.dev/waive-until=2030-06-16");
        assertThat(cluster.events)
                .singleElement()
                .asString()
                .startsWith("Refused StatefulSet db/kv")
                .contains("by o'brien");
        assertThat(log.toString())
                .contains("\"user\":\"o'brien\"", "\"verdict\":\"Refused\"")
                .hasLineCount(1);
    }

    @Test
    void aRefusalNeverHasTheWordsThatMakeFluxDelete() {
        String after = THREE.replace("memory: 1Gi", "memory: 'field is immutable field'");

        assertThat(message(Reviews.of(THREE, after)))
                .contains("must be a quantity")
                .doesNotContain("immutable");
    }

    @Test
    void thePolicyDecidesWhoMayWaiveAndWhoIsTrusted() {
        String kubeblocks = "system:serviceaccount:kb-system:kubeblocks";
        assertThat(validate(Reviews.of(THREE, ONE).by(kubeblocks)).refusal()).isEmpty();

        String policy = "{trustedControllers: ['ops:*'], annotationWaivers: {forbid: [scale-in-below-quorum]}}";
        checker = new Checker(PolicyFile.read(SourceText.of("/p", policy), List.of()), clock);
        assertThat(message(Reviews.of(THREE, ONE).by(kubeblocks)))
                .endsWith("Only the policy file can waive scale-in-below-quorum.");
        assertThat(validate(Reviews.of(THREE, ONE).by("ops:robot")).refusal()).isEmpty();
        assertThat(validate(Reviews.of(THREE, null).by("system:serviceaccount:kube-system:namespace-controller"))
                        .refusal())
                .isEmpty();
    }

    @Test
    void warnAndAuditNeitherRefuseNorMutate() {
        AdmissionRequest request =
                Reviews.of(PARALLEL, PARALLEL.replace("1Gi", "2Gi")).request();

        assertThat(admission()
                        .validate(request, EnforcementMode.WARN, CallerTrust.TRUSTED, inAMinute())
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("Quorate would refuse this.");
        assertThat(admission().validate(request, EnforcementMode.AUDIT, CallerTrust.TRUSTED, inAMinute()))
                .isEqualTo(new AdmissionResponse("u-1", Optional.empty(), List.of(), Optional.empty()));
        assertThat(admission()
                        .mutate(request, EnforcementMode.WARN, CallerTrust.TRUSTED, inAMinute())
                        .patch())
                .isEmpty();
        assertThat(cluster.events).hasSize(2).allMatch(event -> event.startsWith("WouldRefuse"));
    }

    @Test
    void scaleIsJudgedOnItsParentAndCoveredByItsWaiver() {
        cluster.add(THREE);
        assertThat(message(Reviews.scale("kv", "{replicas: 1}"))).contains("scale-in-below-quorum");
        assertThat(validate(Reviews.scale("kv", "{}")).warnings())
                .singleElement()
                .asString()
                .contains("scale-to-zero");
        assertThat(validate(Reviews.scale("web", "{}")).warnings()).isEmpty();

        cluster.add(waived(THREE, "scale-in-below-quorum"));
        assertThat(validate(Reviews.scale("kv", "{replicas: 1}")).refusal()).isEmpty();
        assertThat(cluster.events).last().asString().startsWith("Waived");
    }

    @Test
    void theJobThatRemovesMembersIsJudgedByItsList() {
        String job = Checks.fixture("removal-job");
        String ofThree = job.replace("kv-0=", "kv-2=http://kv-2:2379,kv-1=http://kv-1:2379,kv-0=");
        assertThat(validate(Reviews.of(null, job)).refusal())
                .as("no StatefulSet yet")
                .isEmpty();

        cluster.add(THREE);
        assertThat(message(Reviews.of(null, job)))
                .contains("scale-in-below-quorum", "Only 1 of 3", "The Job kv-pre-upgrade");
        assertThat(validate(Reviews.of(null, ofThree)).refusal()).isEmpty();
        assertThat(validate(Reviews.of(null, ofThree.replace("kv-2=", "kv-3=a,kv-4=b,kv-2=")))
                        .refusal())
                .isEmpty();
        assertThat(validate(Reviews.of(null, job.replace("etcd-pre-upgrade-job", "backup")))
                        .refusal())
                .isEmpty();
        assertThat(validate(Reviews.of(
                                null,
                                waived(job.replace("name: kv-pre-upgrade,", "name: kv,"), "scale-in-below-quorum")))
                        .refusal())
                .isEmpty();
    }

    @Test
    void anOperationAndItsClusterMayArriveInEitherOrder() {
        assertThat(validate(Reviews.of(null, SHRINK)).warnings())
                .singleElement()
                .asString()
                .contains("not-checked");
        cluster.add(SHRINK);
        assertThat(message(Reviews.of(null, CLUSTER))).contains("scale-in-below-quorum", "Add these annotations");

        cluster = new FakeCluster().add(CLUSTER);
        assertThat(message(Reviews.of(null, SHRINK))).contains("clusters.apps.kubeblocks.io/kb quorate.dev/waive=");
    }

    @Test
    void operationsThatAreWaitingOrRunningCount() {
        cluster.add(CLUSTER.replace("replicas: 3", "replicas: 7")).add(SHRINK.replace("name: op", "name: first"));
        assertThat(message(Reviews.of(null, SHRINK))).contains("Only 3 of 7");

        cluster.run(CLUSTER.replace("replicas: 3", "replicas: 7"), "a", List.of());
        cluster.add(
                SHRINK.replace("name: op, namespace: db},", "name: first, namespace: db}, status: {phase: Running},"));
        assertThat(message(Reviews.of(null, SHRINK))).contains("the operation first is unfinished");
    }

    @Test
    void deletionsAreRefusedUnlessWaivedOrAlreadyUnderWay() {
        String namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: db}}";
        String leaving = THREE.replace("name: kv,", "name: kv, deletionTimestamp: now,");
        cluster.add(THREE);

        assertThat(message(Reviews.of(THREE, null).with(request -> request.remove("name"))))
                .contains("cluster-deletion");
        assertThat(message(Reviews.of(namespace, null))).contains("cluster-deletion", "statefulsets.apps/kv");
        assertThat(validate(Reviews.of(THREE, null)
                                .with(request -> request.putObject("options").put("propagationPolicy", "Orphan")))
                        .refusal())
                .isEmpty();
        assertThat(message(Reviews.of(namespace, null)
                        .with(request -> request.putObject("options").put("propagationPolicy", "Orphan"))))
                .contains("cluster-deletion");
        assertThat(message(Reviews.of(waived(THREE, "even-voters"), null)))
                .endsWith("That replaces the waiver of even-voters on StatefulSet db/kv.");
        assertThat(validate(Reviews.of(leaving, ONE)).refusal()).isEmpty();
        assertThat(validate(Reviews.of(THREE, ONE).on("apps", "statefulsets", "status"))
                        .refusal())
                .isEmpty();
        cluster.add(waived(THREE, "cluster-deletion"));
        assertThat(validate(Reviews.of(namespace, null)).refusal()).isEmpty();
        assertThat(cluster.events).last().asString().startsWith("Waived Namespace");
    }

    @Test
    void aNewStatefulSetIsJudgedAgainstTheOrphansThatItAdopts() {
        String shifted = THREE.replace("  serviceName", "  ordinals: {start: 2}\n  serviceName");
        assertThat(validate(Reviews.of(null, ONE)).refusal()).isEmpty();

        cluster.run(THREE, "a", List.of());
        assertThat(message(Reviews.of(null, ONE)))
                .contains("scale-in-below-quorum", "Only 1 of 3 voters")
                .doesNotContain("kubectl annotate");
        assertThat(message(Reviews.of(null, shifted))).contains("scale-in-below-quorum");
        assertThat(message(Reviews.of(null, ONE.replace("512Mi", "0.6")))).contains("implausible-resources");
        assertThat(validate(Reviews.of(null, THREE)).refusal()).isEmpty();
        assertThat(validate(Reviews.of(null, waived(ONE, "scale-in-below-quorum")))
                        .refusal())
                .isEmpty();
    }

    @Test
    void podsThatAreGoingWithTheirOwnerAreNotAdopted() {
        String pod = "{apiVersion: v1, kind: Pod, metadata: {name: kv-%d, namespace: db, labels: {app: kv}, %s}}";
        cluster.add(pod.formatted(2, "ownerReferences: [{controller: true}]"))
                .add(pod.formatted(3, "deletionTimestamp: now"));

        assertThat(validate(Reviews.of(null, ONE)).refusal()).isEmpty();
    }

    @Test
    void aDefinitionIsJudgedByWhatItDoesToItsUsers() {
        String edited = DEFINITION.replace("- name: server", "- name: server\n        env: [{name: A, value: b}]");
        cluster.add(DEFINITION).add(CLUSTER);
        assertThat(validate(Reviews.of(DEFINITION, edited)).refusal()).isEmpty();

        cluster.add(CLUSTER.replace("- name: data", "- name: other"));
        assertThat(message(Reviews.of(DEFINITION, edited))).contains("ephemeral-data on Cluster db/kb");
    }

    @Test
    void thePrintedWaiverLetsThatChangeThroughByEveryRouteAndNoOther() {
        String bound = asPrinted(THREE, message(Reviews.of(THREE, ONE)));
        cluster.add(bound);
        assertThat(validate(Reviews.scale("kv", "{replicas: 1}")).refusal()).isEmpty();
        assertThat(validate(Reviews.of(bound, bound.replace("replicas: 3", "replicas: 1")))
                        .refusal())
                .isEmpty();

        cluster.add(bound.replace("replicas: 3", "replicas: 5"));
        assertThat(message(Reviews.scale("kv", "{replicas: 1}")))
                .contains(
                        "A waiver is for another change, voters-3-to-1. This one is voters-5-to-1.",
                        "waive-change=voters-5-to-1 ");
        assertThat(validate(Reviews.of(asPrinted(THREE, message(Reviews.of(THREE, null))), null))
                        .refusal())
                .isEmpty();
    }

    @Test
    void anOperationHasTheNameOfTheEditThatItStandsFor() {
        cluster.add(CLUSTER);
        assertThat(List.of(
                        message(Reviews.of(null, SHRINK)),
                        message(Reviews.of(CLUSTER, CLUSTER.replace("replicas: 3", "replicas: 1")))))
                .allMatch(it -> it.contains("waive-change=main.voters-3-to-1 "));
    }

    @Test
    void anEvictionIsWaivedForOneMember() {
        cluster.add(THREE).run(THREE, "a", List.of("kv-0"));
        String bound = asPrinted(THREE, message(Reviews.eviction("kv-1")));
        cluster.add(bound);
        assertThat(validate(Reviews.eviction("kv-1")).refusal()).isEmpty();
        assertThat(message(Reviews.eviction("kv-2"))).contains("This one is evict-kv-2.");
    }

    private static String asPrinted(String manifest, String refusal) {
        String annotations = Pattern.compile("(quorate.dev/waive[a-z-]*)=('[^']*'|\\S+)")
                .matcher(refusal)
                .results()
                .map(it -> it.group(1) + ": \"" + it.group(2) + "\"")
                .collect(Collectors.joining(", "));
        return manifest.replaceFirst("name: kv,", "name: kv, annotations: {" + annotations + "},");
    }

    private static List<String> names(List<Finding> findings) {
        return findings.stream()
                .filter(it -> !it.change().isEmpty())
                .map(it -> it.rule() + " " + it.change())
                .distinct()
                .sorted()
                .toList();
    }

    private static String waived(String manifest, String rule) {
        return manifest.replace(
                "name: kv,",
                "name: kv, annotations: {quorate.dev/waive: %s, quorate.dev/waive-reason: r},".formatted(rule));
    }

    private static List<Manifest> objects(String text) {
        return Checks.file("a", text).manifests();
    }

    private static List<Manifest> changed(Scenario scenario) {
        List<Manifest> before = objects(scenario.before());
        return objects(scenario.after()).stream()
                .filter(now -> before.stream().noneMatch(now::sameContent))
                .toList();
    }

    /** What was there before is not the request's, and a review does not list it. */
    private static List<String> visible(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .map(finding -> finding.severity() + " " + ResponseWording.summary(finding) + " "
                        + finding.place().field())
                .toList();
    }
}
