package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.FakeApiServer;
import dev.quorate.cli.io.ReportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code quorate scan}, and {@code lint --live} on what ensembles lean on. */
class ScanTest {
    private static final String SERVICE =
            "{apiVersion: v1, kind: Service, metadata: {name: kv, namespace: db}, spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: kv}}}";
    private static final String BUDGET =
            "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: kv, namespace: db}, spec: {minAvailable: 2, selector: {matchLabels: {app: kv}}}}";
    private static final String SETTINGS =
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {level: info}}";
    private static final String LEANING = Workspace.THREE.replace("args: [--data-dir=/srv/etcd/member]", """
args: [--data-dir=/srv/etcd/member, "--initial-cluster=kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"]
          env:
            - {name: LEVEL, valueFrom: {configMapKeyRef: {name: kv, key: level}}}
            - {name: TOKEN, valueFrom: {secretKeyRef: {name: kv, key: token}}}
            - {name: PASSWORD, value: hunter2}""");

    private final FakeApiServer cluster;
    private final Workspace here;

    ScanTest(@TempDir Path folder) throws IOException {
        cluster = new FakeApiServer(folder);
        here = new Workspace(Files.createDirectory(folder.resolve("here")));
        cluster.add(LEANING, SERVICE, BUDGET, SETTINGS);
        cluster.run("db", "kv", true, true, true);
    }

    @AfterEach
    void stop() {
        cluster.close();
        assertThat(cluster.writes()).isEmpty();
        assertThat(cluster.requests).noneMatch(it -> it.contains("secrets"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Retiring", "Complete"})
    void anAdoptedStatefulSetIsNoEnsembleOfItsOwn(String phase) throws IOException {
        cluster.add(Checks.fixture("adopter")
                + "status: {adoption: {statefulSet: kv, phase: %s}, members: [{name: kv-0}, {name: kv-1}, {name: kv-2}]}\n"
                        .formatted(phase));

        assertThat(scan().path("ensembles")).singleElement().satisfies(it -> {
            assertThat(it.path("file").asText()).endsWith("/demo");
            assertThat(it.path("healthyVoters").asInt()).isEqualTo(3);
        });
    }

    @Test
    void aSoundEnsemblePasses() throws IOException {
        assertThat(findings(0)).isEmpty();
        JsonNode ensemble = scan().at("/ensembles/0");
        assertThat(ensemble.path("file").asText()).isEqualTo("namespaces/db/statefulsets.apps/kv");
        assertThat(Stream.of("voters", "healthyVoters", "failuresSurvivedNow", "changed")
                        .map(it -> ensemble.path(it).asText()))
                .containsExactly("3", "3", "1", "false");
    }

    @Test
    void theTextTellsProblemsAndThenHowEachEnsembleStands() {
        cluster.add(BUDGET.replace("minAvailable: 2", "maxUnavailable: 2"));
        cluster.run("db", "kv", true, false, true);
        assertThat(here.run("scan")).isEqualTo(new Workspace.Run(1, """
StatefulSet db/kv
  error  disruption-budget  spec.maxUnavailable of PodDisruptionBudget db/kv
     The budget lets 2 of 3 voters be evicted together, and only 1 can be spared: one drain can stop etcd.
     Allow at most 1 eviction at a time.
  warning  live-quorum  spec.replicas
     etcd is one failure from losing its quorum: 2 of 3 voters are healthy, and it needs 2. Not healthy: kv-1.
     Repair or replace those members before you restart, evict or resize any other.

ENSEMBLE           ENGINE  HEALTHY VOTERS  FAILURES SURVIVED NOW
StatefulSet db/kv  etcd    2 of 3          0

1 error, 1 warning, 0 info. Scanned 1 ensemble in the namespace db.
To read about a rule: quorate explain disruption-budget
""", ""));
    }

    @Test
    void aLostQuorumIsAnErrorInEveryFormatAndNoneQuotesTheObject() throws IOException {
        cluster.run("db", "kv", false, false, true);
        for (ReportOptions.Format format : ReportOptions.Format.values()) {
            Workspace.Run run = here.run("scan", "--format", format.name());
            assertThat(run.status()).as(run.toString()).isEqualTo(1);
            assertThat(run.out())
                    .contains("has lost its quorum: 1 of 3 voters is healthy")
                    .doesNotContain("hunter2", "change alone names it", "No baseline was given");
        }
        assertThat(here.run("scan").out()).contains("1 of 3          no quorum");
        assertThat(here.run("scan", "--fail-on", "never", "--report", "sarif=scan.sarif")
                        .status())
                .isZero();
        assertThat(here.folder().resolve("scan.sarif"))
                .content()
                .contains("namespaces/db/statefulsets.apps/kv", "failuresSurvivedNow");
    }

    @Test
    void aMemberWhoseClaimIsGoingOrWhosePodIsMissingIsNotHealthy() throws IOException {
        cluster.add(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-kv-0, namespace: db, deletionTimestamp: now}}");
        assertThat(findings(0)).containsExactly("warning live-quorum");
        cluster.serve("/api/v1/pods").clear();
        assertThat(findings(1)).containsExactly("error live-quorum");
    }

    @Test
    void aLostQuorumIsToldFromOneWithNoneToSpare() throws IOException {
        cluster.run("db", "kv", true, true, false);
        assertThat(scan().at("/ensembles/0").toString()).contains("\"failuresSurvivedNow\":0", "\"hasQuorum\":true");
        cluster.run("db", "kv", true, false, false);
        assertThat(scan().at("/ensembles/0").toString()).contains("\"failuresSurvivedNow\":0", "\"hasQuorum\":false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cilium.io/v2/ciliumnetworkpolicies",
                "crd.projectcalico.org/v1/networkpolicies",
                "projectcalico.org/v3/networkpolicies"
            })
    void aNetworkPluginsOwnPoliciesMayOpenWhatANetworkPolicyCloses(String kind) throws IOException {
        cluster.add(Checks.fixture("deny-all"));
        assertThat(findings(1)).containsExactly("error peer-connectivity");
        cluster.refusals = path -> path.equals("/apis/" + kind.split("/", 2)[0]) ? 403 : 0;
        assertThat(findings(0)).as("while that cannot be told").containsExactly("warning peer-connectivity");
        cluster.refusals = path -> 0;
        cluster.serve("/apis/" + kind);
        assertThat(findings(0)).containsExactly("warning peer-connectivity");
        assertThat(cluster.requests).noneMatch(it -> it.endsWith("ciliumnetworkpolicies"));
    }

    @Test
    void lintHearsFromTheClusterThatANewlyNeededConfigMapIsNotThere() throws IOException {
        cluster.add(Workspace.THREE.replace("kv", "plain"));
        cluster.run("db", "plain", true, true, true);
        here.write(
                "change.yaml",
                Workspace.THREE
                        .replace("kv", "plain")
                        .replace(
                                "- name: etcd\n", "- name: etcd\n          envFrom: [{configMapRef: {name: more}}]\n"));
        assertThat(here.lint("change.yaml", "--live")).anyMatch(it -> it.startsWith("warning missing-dependency"));
        cluster.add("{apiVersion: v1, kind: ConfigMap, metadata: {name: more, namespace: db}, data: {A: b}}");
        assertThat(here.lint("change.yaml", "--live")).noneMatch(it -> it.contains("missing-dependency"));
    }

    @Test
    void setsThatListEachOtherShareTheirVoters() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            cluster.add(
                    Workspace.ONE
                            .replace("kv", name)
                            .replace(
                                    "/member]",
                                    "/member, '--initial-cluster=a-0=http://a-0.a:2380,b-0=http://b-0.b:2380,c-0=http://c-0.c:2380']"));
            cluster.run("db", name, !name.equals("c"));
        }
        assertThat(scan().path("ensembles").findValuesAsText("healthyVoters")).containsExactly("2", "2", "2", "3");
    }

    @Test
    void whatTheMembersNeedAndTheClusterLacksIsAnError() throws IOException {
        cluster.serve("/api/v1/services").clear();
        cluster.serve("/api/v1/configmaps").clear();
        assertThat(findings(1)).containsExactlyInAnyOrder("error peer-connectivity", "error missing-dependency");
        cluster.add(Workspace.THREE);
        assertThat(findings(0)).isEmpty();
    }

    @Test
    void thePolicyAndWaiversCount() throws IOException {
        cluster.add(LEANING.replace("memory: 1Gi", "memory: 600m"));
        assertThat(findings(1)).contains("error implausible-resources");
        cluster.add(LEANING.replace(
                "db}", "db, annotations: {quorate.dev/waive: live-quorum, quorate.dev/waive-reason: moving}}"));
        cluster.run("db", "kv", false, false);
        assertThat(findings(0)).containsExactly("info live-quorum");
        here.write(".quorate.yaml", "rules: {live-quorum: 'off'}");
        assertThat(findings(0)).isEmpty();
    }

    @Test
    void anOperatorsStatefulSetIsItsResourcesEnsemble() throws IOException {
        cluster.add(
                "{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: kv, namespace: db}, spec: {size: 3, version: v3.5.21}}",
                LEANING.replace(
                        "db}",
                        "db, ownerReferences: [{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, name: kv, uid: uid-kv}]}"));
        assertThat(scan().path("ensembles").findValuesAsText("kind")).containsExactly("EtcdCluster");
        // Its pods lack the operator's labels here, which says nothing of their health.
        assertThat(scan().path("findings").findValuesAsText("rule"))
                .contains("not-checked")
                .doesNotContain("live-quorum");
        here.write(".quorate.yaml", "annotationWaivers: {forbid: [even-voters]}");
        assertThat(scan().path("ensembles").findValuesAsText("kind")).containsExactly("EtcdCluster");
    }

    @Test
    void aQuorumClusterIsCountedAsItRunsAndOtherKindsAreFound() throws IOException {
        cluster.add(
                "{apiVersion: quorate.dev/v1alpha1, kind: QuorumCluster, metadata: {name: own, namespace: db}, spec: {engine: etcd, version: 3.5.21, replicas: 5}, status: {members: [{name: own-0}, {name: own-4}, {name: own-7}]}}",
                Checks.fixture("cluster"),
                Checks.fixture("member-deployment"));
        for (String pod : List.of("own-0", "own-4")) {
            cluster.add(
                    "{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: db, labels: {quorate.dev/cluster: own}}, status: {conditions: [{type: Ready, status: 'True'}]}}"
                            .formatted(pod));
        }
        assertThat(scan().path("ensembles").findValuesAsText("kind"))
                .containsExactlyInAnyOrder("Cluster", "Deployment", "QuorumCluster", "StatefulSet");
        assertThat(here.run("scan").out())
                .contains("2 of 3 voters are healthy, and it needs 2. Not healthy: own-7.")
                .doesNotContain("lost its quorum");
    }

    @Test
    void anEngineThatOnlyAConfigMapShowsAndAnAutoscalerAreFound() throws IOException {
        cluster.add(
                Workspace.THREE
                        .replace("kv", "own")
                        .replace("etcd:v3.5.21", "tools:1")
                        .replace("args: [--data-dir=/srv/etcd/member]", "command: [sh, /scripts/start.sh]")
                        .replace(
                                "- {name: data, mountPath: /srv/etcd}",
                                "- {name: data, mountPath: /srv/etcd}\n            - {name: scripts, mountPath: /scripts}\n      volumes: [{name: scripts, configMap: {name: scripts}}]"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: scripts, namespace: db}, data: {start.sh: exec etcd --data-dir=/srv/etcd/member}}",
                Workspace.THREE.replace("kv", "web").replace("etcd", "nginx"),
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: load, namespace: db}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: kv}}}");
        assertThat(scan().path("ensembles").findValuesAsText("name")).containsExactly("kv", "own");
        assertThat(scan().path("findings").findValuesAsText("rule")).contains("autoscaled-quorum");
    }

    @Test
    void whatMayNotBeReadIsNotCheckedAndNeitherPassesNorCountsAsMissing() throws IOException {
        for (String kind : List.of("statefulsets", "pods", "configmaps", "services", "poddisruptionbudgets")) {
            cluster.refusals = path -> path.contains("/" + kind) ? 403 : 0;
            assertThat(findings(1)).as(kind).contains("error not-checked").allMatch(it -> it.endsWith("not-checked"));
            JsonNode unread = scan().at("/notChecked/0");
            assertThat(unread.path("file").asText()).startsWith("namespaces/db/" + kind);
            assertThat(unread.path("likelyEnsemble").asBoolean()).isTrue();
        }
        cluster.refusals = path -> path.contains("/pods") ? 403 : 0;
        assertThat(here.run("scan").out())
                .contains("Not checked\n  error  not-checked\n", "Could not read pods in the namespace db", "? of 3");
        assertThat(here.run("lint", "--live").out()).contains("error  not-checked\n   Could not read pods");
        cluster.refusals = path -> 401;
        assertThat(here.run("scan").status()).isEqualTo(2);
    }

    @Test
    void rightsInOneNamespaceGiveThatOneAndNameTheRest() throws IOException {
        cluster.add("{apiVersion: v1, kind: Namespace, metadata: {name: other}}");
        for (String open : List.of("", "|/api/v1/namespaces")) {
            cluster.refusals = path -> path.matches(".*/namespaces/db/.*|/apis/[^/]+(/[^/]+)?" + open) ? 0 : 403;
            assertThat(findings(0)).isEmpty();
            JsonNode report = here.run("scan", "-A", "--format", "json").json();
            assertThat(report.path("ensembles").findValuesAsText("healthyVoters"))
                    .containsExactly("3");
            assertThat(report.path("notChecked").findValuesAsText("file"))
                    .containsExactly((open.isEmpty() ? "" : "namespaces/other/") + "statefulsets.apps");
            assertThat(report.at("/summary/errors").asInt()).isEqualTo(1);
        }
    }

    @Test
    void aWrongScopeIsToldApartFromAnEmptyOne() {
        assertThat(here.run("scan", "-n", "bd").err()).contains("has no namespace bd");
        assertThat(here.run("scan", "-n", "").status()).isEqualTo(2);
        assertThat(here.run("scan", "-n", "db", "-A").status()).isEqualTo(2);
        cluster.serve("/apis/apps/v1/statefulsets").clear();
        assertThat(here.run("scan").out())
                .startsWith("Found no ensemble in the namespace db.")
                .contains("--all-namespaces");
    }

    @Test
    void manyEnsemblesTakeFewRequests() throws IOException {
        for (int number = 0; number < 300; number++) {
            String name = "kv" + number;
            String namespace = "team" + number / 2;
            cluster.add(Stream.of(LEANING, SERVICE, BUDGET, SETTINGS)
                    .map(it -> it.replace("kv", name).replace("db}", namespace + "}"))
                    .toArray(String[]::new));
            cluster.run(namespace, name, true, true, number != 299);
        }
        JsonNode report = here.run("scan", "-A", "--format", "json").json();
        assertThat(report.path("ensembles")).hasSize(301);
        assertThat(report.path("findings").findValuesAsText("name")).containsExactly("kv299");
        assertThat(cluster.requests).hasSizeLessThan(60);
    }

    @Test
    void lintJudgesARelatedObjectAloneThroughTheRunningEnsemble() throws IOException {
        cluster.add(Workspace.TINY.replace("kv", "bystander"));
        Map<String, String> harmful = Map.of(
                SERVICE.replace("app: kv", "app: other"),
                "peer-connectivity",
                SETTINGS.replace("level", "renamed"),
                "missing-dependency",
                BUDGET.replace("minAvailable: 2", "minAvailable: 0"),
                "disruption-budget",
                "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: closed, namespace: db}, spec: {podSelector: {matchLabels: {app: kv}}}}",
                "peer-connectivity");
        for (Map.Entry<String, String> change : harmful.entrySet()) {
            here.write("change.yaml", change.getKey());
            assertThat(here.lint("change.yaml", "--live"))
                    .filteredOn(it -> it.startsWith("error"))
                    .singleElement()
                    .asString()
                    .contains(change.getValue());
        }
        here.write("change.yaml", SERVICE + "\n---\n" + SETTINGS.replace("info", "debug"));
        assertThat(here.lint("change.yaml", "--live"))
                .noneMatch(it -> it.startsWith("error") || it.contains("implausible-resources"));
        here.write("less.yaml", SERVICE);
        assertThat(here.lint("less.yaml", "--live", "--before", "change.yaml"))
                .anyMatch(it -> it.startsWith("error missing-dependency"));
    }

    @Test
    void lintNeedsNoRightInOtherNamespacesToJudgeAConfigMap() throws IOException {
        cluster.add(Checks.fixture("cluster"));
        cluster.refusals = path -> path.endsWith("/v1/clusters") ? 403 : 0;
        here.write("change.yaml", SETTINGS.replace("level", "renamed"));
        assertThat(here.lint("change.yaml", "--live")).anyMatch(it -> it.startsWith("error missing-dependency"));
    }

    private JsonNode scan() throws IOException {
        return here.run("scan", "--format", "json").json();
    }

    private List<String> findings(int status) throws IOException {
        Workspace.Run run = here.run("scan", "--format", "json");
        assertThat(run.status()).as(run.toString()).isEqualTo(status);
        return run.json()
                .path("findings")
                .valueStream()
                .map(it -> it.path("severity").asText() + " " + it.path("rule").asText())
                .toList();
    }
}
