package dev.quorate.e2e.routes;

import static dev.quorate.e2e.routes.Lab.feed;
import static dev.quorate.e2e.routes.Lab.sh;
import static dev.quorate.e2e.routes.Lab.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.e2e.routes.Lab.Run;
import dev.quorate.standin.Await;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Tries each way round the webhook, on real etcd. The chart has its defaults, but for the scanner, which is off. {@code ci/e2e routes} runs it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RoutesIT {
    private static final String ETCD = "src/test/resources/routes/etcd.yaml";
    private static final String ZOOKEEPERS = "zookeeperclusters.zookeeper.pravega.io";
    private static final String RECOVERY = "{\"data\": {\"ETCD_FORCE_NEW_CLUSTER\": \"true\"}}";
    private static final String FORBID = "policy.annotationWaivers.forbid={implausible-resources}";
    private static final String UNWAIVE =
            " quorate.dev/waive- quorate.dev/waive-change- quorate.dev/waive-reason- quorate.dev/waive-until-";
    private static final String EVICTION =
            "{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"%s\"}}";

    @BeforeAll
    static void install() {
        Release.helm("--wait").passes();
        for (String namespace : List.of("db", "warned", "audited", "spare")) {
            sh("kubectl create namespace " + namespace).passes();
        }
        sh("kubectl label namespace warned quorate.dev/mode=warn").passes();
        sh("kubectl label namespace audited quorate.dev/mode=audit").passes();
        until(Run::passed, () -> sh("kubectl -n db apply -f " + ETCD));
        for (String namespace : List.of("warned", "audited")) {
            sh("kubectl -n %s create quota no-pods --hard pods=0".formatted(namespace))
                    .passes();
            sh("kubectl -n %s apply -f %s".formatted(namespace, ETCD)).passes();
        }
        awaitMembers(3);
    }

    @Test
    @Order(1)
    void aCrdGoesOnlyAsItsEnsemblesMay() {
        createZooKeeper("zk");
        createZooKeeper("second");
        sh("kubectl -n db annotate %s zk quorate.dev/waive=cluster-deletion quorate.dev/waive-reason=Retired"
                        .formatted(ZOOKEEPERS))
                .passes();

        Run refusal =
                sh("kubectl delete crd " + ZOOKEEPERS).refusedBy("cluster-deletion on ZookeeperCluster db/second");
        assertThat(refusal.said()).doesNotContain("cluster-deletion on ZookeeperCluster db/zk\n");
        sh("kubectl -n db get %s zk second".formatted(ZOOKEEPERS)).passes();
        refusal.waiveAsPrinted();
        assertThat(sh("kubectl delete crd " + ZOOKEEPERS).passes().said()).contains("Waived");

        sh("kubectl delete crd quorumclusters.quorate.dev --dry-run=server").passes();
    }

    @Test
    @Order(2)
    void aConfigMapIsJudgedThroughTheEnsemblesThatReadIt() {
        Run refusal =
                until(run -> run.isRefusedBy("recovery-flag"), () -> settings("db", RECOVERY, "--dry-run=server"));
        assertThat(refusal.said()).contains("StatefulSet db/etcd");
        settings("db", "{\"data\": {\"ETCD_DATA_DIR\": \"/var/lib/etcd/other\"}}")
                .refusedBy("ephemeral-data");
        settings(
                        "db",
                        "{\"data\": {\"ETCD_INITIAL_CLUSTER\": \"etcd-0=http://etcd-0.other:2380,etcd-1=http://etcd-1.other:2380,etcd-2=http://etcd-2.other:2380\"}}")
                .refusedBy("identity-change");
        sh("kubectl -n db delete configmap etcd-settings").refusedBy("missing-dependency");
        settings("db", "{\"data\": {\"ETCD_SNAPSHOT_COUNT\": \"50000\"}}").passes();

        until(
                run -> run.passed() && run.said().contains("recovery-flag"),
                () -> settings("warned", RECOVERY, "--dry-run=server"));
        assertThat(settings("audited", RECOVERY).passes().said()).doesNotContain("recovery-flag");
        until(run -> run.said().contains("recovery-flag"), () -> events("audited", "WouldRefuse"));

        assertThat(Release.lists("web")).isFalse();
    }

    @Test
    @Order(3)
    void aRestartThatWouldSetOffAWaivedFlagIsRefused() {
        try {
            settings("db", RECOVERY).refusedBy("recovery-flag").waiveAsPrinted();
            settings("db", RECOVERY).passes();
            sh("kubectl -n db annotate statefulset etcd" + UNWAIVE).passes();

            sh("kubectl -n db set env statefulset/etcd RESTARTED=once --dry-run=server")
                    .refusedBy("recovery-flag");
        } finally {
            settings("db", "{\"data\": {\"ETCD_FORCE_NEW_CLUSTER\": null}}").passes();
        }
    }

    @Test
    @Order(4)
    void anotherCallerLearnsNothingAndCausesNothing() {
        String eviction = """
                {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
                  "uid": "1", "operation": "CREATE", "namespace": "db", "name": "etcd-1", "userInfo": {"username": "forger"},
                  "resource": {"resource": "pods"}, "subResource": "eviction", "object": %s}}
                """.formatted(EVICTION.formatted("etcd-1"));
        String scaleIn = Release.reviewOfScaleIn("db", "etcd");
        for (String address : Release.addresses()) {
            for (String body : List.of(eviction, scaleIn)) {
                assertThat(Release.call(address, "/validate/enforce", body).said())
                        .contains("\"allowed\":true", "not checked")
                        .doesNotContain("etcd");
                for (String path : List.of("/", "/validate/enforce/" + "0".repeat(32))) {
                    assertThat(Release.call(address, path, body).said()).endsWith("HTTP 404");
                }
            }
        }

        assertThat(sh("kubectl -n quorate get leases -o name").passes().said()).doesNotContain("disruption");
        feed(
                        EVICTION.formatted("etcd-2"),
                        "kubectl create -f - --raw /api/v1/namespaces/db/pods/etcd-2/eviction?dryRun=All")
                .passes();
        sh("kubectl -n db scale statefulset etcd --replicas 1").refusedBy("scale-in-below-quorum");
        until(run -> run.said().contains("scale-in-below-quorum"), () -> events("db", "Refused"));
        String traces = Release.log()
                + sh("kubectl get events --all-namespaces -o json").said()
                + Release.call(Release.addresses().get(0), "/metrics", "").said();
        assertThat(traces).doesNotContain("forger").doesNotContainPattern("validate/[a-z-]+/[0-9a-f]{32}");
    }

    @Test
    @Order(5)
    void scalingBackOntoTheOldClaimsMendsALostQuorum() {
        awaitMembers(3);
        until(Run::passed, () -> etcdctl("put before loss"));
        sh("kubectl -n db scale statefulset etcd --replicas 1")
                .refusedBy("scale-in-below-quorum")
                .waiveAsPrinted();
        sh("kubectl -n db scale statefulset etcd --replicas 1").passes();
        sh("kubectl -n db annotate statefulset etcd" + UNWAIVE).passes();
        awaitMembers(0);
        assertThat(etcdctl("put during loss").passed()).isFalse();

        sh("kubectl -n db scale statefulset etcd --replicas 3").passes();

        until(Run::passed, () -> etcdctl("put after repair"));
        assertThat(etcdctl("get before").passes().said()).contains("loss");
    }

    @Test
    @Order(6)
    void aForbiddenWaiverCannotBeHadByAnOwnerOrByOptingOut() {
        String uid = createZooKeeper("zk");
        Release.helm("--set", FORBID).passes();
        String waiver = "annotations: {quorate.dev/waive: implausible-resources, quorate.dev/waive-reason: Testing}";
        String owner =
                "ownerReferences: [{apiVersion: zookeeper.pravega.io/v1beta1, kind: %s, name: %s, uid: %s, controller: true}]";
        for (String address : Release.addresses()) {
            until(
                    run -> run.said().contains("does not let an annotation"),
                    () -> Release.call(address, Release.pathOf("enforce-open"), """
                    {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
                      "uid": "1", "operation": "CREATE", "namespace": "db", "dryRun": true, "object": %s}}
                    """.formatted(
                                    feed(starved("probe", waiver), "kubectl create --dry-run=client -o json -f -")
                                            .said())));
        }

        offer("zk", owner.formatted("ZookeeperCluster", "zk", uid)).passes();
        offer("probe", "annotations: {quorate.dev/engine: none}").refusedBy("Quorate refuses");
        offer("zk", owner.formatted("ZookeeperCluster", "zk", "00000000-0000-0000-0000-000000000000"))
                .refusedBy("Quorate refuses");
        offer("absent", owner.formatted("ZookeeperCluster", "absent", uid)).refusedBy("Quorate refuses");
        Release.define("zookeeper.pravega.io", "v1beta1", "Note");
        String note = feed(
                        "{apiVersion: zookeeper.pravega.io/v1beta1, kind: Note, metadata: {name: zk}}",
                        "kubectl -n db create -f - -o jsonpath={.metadata.uid}")
                .passes()
                .said();
        offer("zk", owner.formatted("Note", "zk", note)).refusedBy("Quorate refuses");
    }

    /** Every replica restarts under a policy that was cut to nothing, which is an outage until it is mended. */
    @Test
    @Order(7)
    void inAnOutageKnownEnsemblesStayGuardedAndAllElsePasses() {
        createZooKeeper("zk");
        sh("kubectl -n spare create quota no-pods --hard pods=0").passes();
        sh("kubectl -n quorate patch configmap quorate --patch", "{\"data\": {\"policy.yaml\": \"\"}}")
                .passes();
        feed(Checks.fixture("etcd").replace("namespace: db", "namespace: spare"), "kubectl create -f -")
                .passes();
        sh("kubectl -n quorate delete pods --all").passes();
        until(
                run -> run.said().split("nothing is judged until it is mended", -1).length == 3,
                () -> sh("kubectl logs " + Release.PODS));

        String error = sh("kubectl -n db scale statefulset etcd --replicas 1")
                .failsClosed()
                .said();
        sh("kubectl -n spare scale statefulset kv --replicas 1").failsClosed();
        sh("kubectl -n db delete pvc data-etcd-1 --wait=false").failsClosed();
        sh("kubectl delete --raw /api/v1/namespaces/db/persistentvolumeclaims?labelSelector=app%3Detcd")
                .failsClosed();
        settings("db", RECOVERY).failsClosed();
        sh("kubectl -n db delete configmap etcd-settings").failsClosed();
        sh("kubectl delete namespace db --wait=false").failsClosed();
        sh("kubectl delete crd --wait=false " + ZOOKEEPERS).failsClosed();

        sh("kubectl -n db scale statefulset etcd-web --replicas 0").passes();
        sh("kubectl -n db delete pvc data-etcd-web-0 --wait=false").passes();
        sh("kubectl -n db delete configmap etcd-web-settings").passes();
        sh("kubectl -n db create configmap etcd-notes").passes();
        sh("kubectl -n db create deployment api --image localhost/pause:1").passes();
        sh("kubectl -n db rollout status deployment api --timeout 1m").passes();
        sh("kubectl delete crd quorumclusters.quorate.dev --dry-run=server").passes();
        settings("warned", RECOVERY).passes();
        sh("kubectl -n warned scale statefulset etcd --replicas 1").passes();
        String collector = " --as system:serviceaccount:kube-system:generic-garbage-collector";
        sh("kubectl -n db delete pvc data-etcd-1 --dry-run=server" + collector).passes();
        sh("kubectl drain lab --timeout 1m --pod-selector", "app!=etcd,app.kubernetes.io/component!=operator")
                .passes();
        sh("kubectl uncordon lab").passes();

        feed(Checks.fixture("quorumcluster").replace("namespace: db", "namespace: warned"), "kubectl create -f -")
                .passes();
        until(
                run -> run.said().contains("its policy is broken"),
                () -> sh("kubectl -n quorate logs --selector app.kubernetes.io/component=operator"));
        Supplier<Run> records = () -> sh("kubectl -n warned get configmaps -o name --selector quorate.dev/cluster");
        assertThat(records.get().passes().said()).isEmpty();

        Release.helm("--force-conflicts", "--wait").passes();
        until(
                run -> run.isRefusedBy("scale-in-below-quorum"),
                () -> sh("kubectl -n spare scale statefulset kv --replicas 1 --dry-run=server"));
        Matcher quoted = Pattern.compile("/validate/enforce/[0-9a-f]+").matcher(error);
        assertThat(quoted.find()).as(error).isTrue();
        for (String address : Release.addresses()) {
            assertThat(Release.call(address, quoted.group(), Release.reviewOfScaleIn("spare", "kv"))
                            .said())
                    .endsWith("HTTP 404");
        }
        until(run -> run.said().contains("-record"), records);
    }

    @Test
    @Order(8)
    void aDeletedEnsembleIsDroppedAndAnUpgradeChangesNothing() {
        assertThat(Release.lists(";spare=")).isTrue();
        sh("kubectl -n spare delete statefulset kv")
                .refusedBy("cluster-deletion")
                .waiveAsPrinted();
        sh("kubectl -n spare delete statefulset kv").passes();
        Await.until("its name is dropped", () -> !Release.lists(";spare="));
        var settled = Release.configuration().path("webhooks");

        Release.helm("--wait").passes();

        assertThat(Release.configuration().path("webhooks")).isEqualTo(settled);
    }

    @Test
    @Order(9)
    void nothingIsLeftInForceAfterAnUninstall() {
        sh("helm uninstall quorate --namespace quorate").passes();

        assertThat(sh("kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o name")
                        .passes()
                        .said())
                .isEmpty();
        settings("db", RECOVERY).passes();
        sh("kubectl -n db scale statefulset etcd --replicas 1").passes();
    }

    private static void awaitMembers(int ready) {
        until(
                run -> run.json().at("/status/readyReplicas").asInt() == ready,
                () -> sh("kubectl -n db get statefulset etcd -o json"));
    }

    private static Run etcdctl(String command) {
        return sh("etcdctl --endpoints etcd-0.etcd.db.svc.cluster.local:2379 --command-timeout 2s " + command);
    }

    private static Run settings(String namespace, String patch, String... options) {
        return feed(
                patch,
                "kubectl -n %s patch configmap etcd-settings --type merge --patch-file /dev/stdin".formatted(namespace),
                options);
    }

    private static Run events(String namespace, String reason) {
        return sh("kubectl -n %s get events --field-selector reason=%s".formatted(namespace, reason));
    }

    /** Returns its UID. */
    private static String createZooKeeper(String name) {
        Release.define("zookeeper.pravega.io", "v1beta1", "ZookeeperCluster");
        String manifest = Checks.fixture("pravega").replace("name: zk", "name: " + name);
        until(Run::passed, () -> feed(manifest, "kubectl apply -f -"));
        return sh("kubectl -n db get %s %s -o jsonpath={.metadata.uid}".formatted(ZOOKEEPERS, name))
                .passes()
                .said();
    }

    private static Run offer(String name, String metadata) {
        return feed(starved(name, metadata), "kubectl create --dry-run=server -f -");
    }

    /** An etcd whose memory is given in thousandths of a byte. */
    private static String starved(String name, String metadata) {
        return Checks.fixture("etcd")
                .replace("{name: kv, namespace: db}", "{name: %s, namespace: db, %s}".formatted(name, metadata))
                .replaceAll("memory: \\w+", "memory: 600m");
    }
}
