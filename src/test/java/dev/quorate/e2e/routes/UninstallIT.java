package dev.quorate.e2e.routes;

import static dev.quorate.e2e.routes.Lab.sh;
import static dev.quorate.e2e.routes.Lab.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.e2e.routes.Lab.Run;
import dev.quorate.standin.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What is left after uninstalling Quorate, or a release that it guards. {@code ci/e2e uninstall} runs it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UninstallIT {
    private static final String SMALL = "--set=replicas=1,shutdownDelaySeconds=0,operator.replicas=1";
    private static final String DATA = "persistentvolumeclaims,secrets";
    private static final List<EtcdCluster> CLUSTERS = List.of(
            new EtcdCluster("db", "retained", 1, "Retain"),
            new EtcdCluster("db", "deleted", 3, "Delete"),
            new EtcdCluster("db", "pinned", 1, "DoNotTerminate"));

    @TempDir
    static Path folder;

    private static List<String> data;

    @BeforeAll
    static void install() throws IOException {
        for (String namespace : List.of("db", "other")) {
            sh("kubectl create namespace " + namespace).passes();
        }
        watch("db,other");
        CLUSTERS.forEach(EtcdCluster::apply);
        for (EtcdCluster cluster : CLUSTERS) {
            cluster.awaitReady();
            cluster.etcdctl(folder, "put key of-" + cluster.name());
            assertThat(cluster.uids(DATA)).hasSizeGreaterThan(cluster.replicas());
        }
        data = uids(DATA);
    }

    @Test
    @Order(1)
    void thePreDeleteHookStopsARefusedUninstallBeforeAnythingIsDeleted() throws IOException {
        Path templates = Files.createDirectories(folder.resolve("chart/templates"));
        Files.writeString(templates.resolveSibling("Chart.yaml"), "{apiVersion: v2, name: etcd, version: 1.0.0}");
        Files.copy(Path.of("src/test/resources/routes/etcd.yaml"), templates.resolve("etcd.yaml"));
        Files.writeString(
                templates.resolve("pre-delete.yaml"),
                Files.readString(Path.of("ci/helm/pre-delete.yaml"))
                        .replaceFirst("registry.k8s.io/kubectl:[^\"]+", "localhost/kubectl:1"));
        String install = "helm upgrade --install etcd %s --namespace other".formatted(templates.getParent());
        sh(install).passes();
        String objects =
                "kubectl -n other get services,statefulsets,configmaps --selector app.kubernetes.io/managed-by=Helm"
                        + " -o jsonpath={.items[*].metadata.uid}";
        String before = sh(objects).passes().said();
        assertThat(before.split(" ", -1)).hasSize(5);

        assertThat(sh("helm uninstall etcd --namespace other").passed()).isFalse();

        assertThat(sh(objects).said()).isEqualTo(before);
        Run refusal = sh("kubectl -n other logs job/etcd-pre-delete").passes();
        assertThat(refusal.said()).contains("cluster-deletion on StatefulSet other/etcd");
        assertThat(sh("helm status etcd --namespace other").said()).contains("STATUS: uninstalling");
        sh("helm rollback etcd 1 --namespace other").passes();
        sh(install).passes();
        assertThat(sh(objects).said()).isEqualTo(before);

        assertThat(sh("helm uninstall etcd --namespace other --no-hooks").passed())
                .isFalse();
        assertThat(sh("kubectl -n other get services,statefulsets,configmaps -o name")
                        .passes()
                        .said()
                        .lines())
                .contains("statefulset.apps/etcd", "configmap/etcd-settings", "service/etcd")
                .doesNotContain("statefulset.apps/etcd-web");

        refusal.waiveAsPrinted();
        sh("helm uninstall etcd --namespace other").passes();
        assertThat(sh("kubectl -n other get statefulsets,services,jobs,roles -o name")
                        .passes()
                        .said())
                .doesNotContain("etcd");
    }

    @Test
    @Order(2)
    void narrowingTheOperatorsNamespacesKeepsTheData() throws IOException {
        List<String> pods = uids("pods");

        watch("other");

        assertThat(uids("pods")).isEqualTo(pods);
        assertDataIsKept();
        loseEveryPod();
        watch("db,other");
        assertResumed();
    }

    @Test
    @Order(3)
    void uninstallingTheChartKeepsIt() throws IOException {
        List<String> pods = uids("pods");

        uninstall();

        assertThat(uids("pods")).isEqualTo(pods);
        assertDataIsKept();
        loseEveryPod();
        watch("db,other");
        assertResumed();
    }

    /** The next operator finds every cluster marked for deletion, and must not take that for its owner's wish. */
    @Test
    @Order(4)
    void soDoesDeletingItsNamespaceAndCrdsAfterwards() throws IOException {
        uninstall();
        sh("kubectl delete namespace quorate").passes();
        sh("kubectl delete --filename charts/quorate/crds --wait=false").passes();
        until(
                run -> run.json().findValues("deletionTimestamp").size() == CLUSTERS.size(),
                () -> sh("kubectl -n db get quorumclusters -o json"));

        Release.helm(SMALL).passes();
        sh("kubectl wait crd/quorumclusters.quorate.dev --for delete --timeout 3m")
                .passes();

        Await.until("the members are gone", () -> uids("pods").isEmpty());
        assertDataIsKept();
        sh("kubectl apply --server-side --force-conflicts --filename charts/quorate/crds")
                .passes();
        assertResumed();
    }

    private static void watch(String namespaces) {
        Release.helm(SMALL, "--set=operator.namespaces={%s}".formatted(namespaces), "--wait")
                .passes();
        until(run -> run.said().lines().count() == 2, () -> sh("kubectl -n quorate get pods -o name"));
    }

    private static void uninstall() {
        sh("helm uninstall quorate --namespace quorate --wait").passes();
        until(run -> run.said().isEmpty(), () -> sh("kubectl -n quorate get pods -o name"));
    }

    /** So that the keys can come only from the claims. The webhook lets a preemption take them all at once. */
    private static void loseEveryPod() {
        sh("kubectl -n db delete pods --all --grace-period 1 --as system:kube-scheduler")
                .passes();
        assertThat(uids("pods")).isEmpty();
    }

    private static void assertDataIsKept() {
        assertThat(uids(DATA)).isEqualTo(data);
    }

    private static void assertResumed() throws IOException {
        CLUSTERS.forEach(EtcdCluster::apply);
        for (EtcdCluster cluster : CLUSTERS) {
            Await.until("its members are back", () -> cluster.uids("pods").size() == cluster.replicas());
            cluster.awaitReady();
            assertThat(cluster.etcdctl(folder, "get key")).contains("of-" + cluster.name());
        }
        assertDataIsKept();
    }

    private static List<String> uids(String kinds) {
        return CLUSTERS.stream().flatMap(it -> it.uids(kinds).stream()).toList();
    }
}
