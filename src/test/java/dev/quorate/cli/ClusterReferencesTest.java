package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.FakeApiServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What pods name, and only the cluster can show to be absent. */
class ClusterReferencesTest {
    private static final String NAMING = Workspace.THREE.replace("      containers:", """
      serviceAccountName: runner
      priorityClassName: high
      runtimeClassName: gvisor
      nodeSelector: {pool: db}
      containers:\
""");
    private static final String ACCOUNT =
            "{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: db}}";
    private static final String PRIORITY =
            "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1}";
    private static final String RUNTIME =
            "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gvisor}, handler: runsc}";
    private static final String NODE = "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {pool: db}}}";
    private static final String[] ALL = {
        "the ServiceAccount runner", "the PriorityClass high", "the RuntimeClass gvisor", "a node with pool=db"
    };

    private final FakeApiServer cluster;
    private final Workspace here;

    ClusterReferencesTest(@TempDir Path folder) throws IOException {
        cluster = new FakeApiServer(folder);
        here = new Workspace(Files.createDirectory(folder.resolve("here")));
        cluster.add(
                Workspace.THREE,
                PRIORITY.replace("high", "low"),
                RUNTIME.replace("gvisor", "kata"),
                NODE.replace("db", "web"));
        cluster.run("db", "kv", true, true, true);
        here.write("kv.yaml", NAMING);
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void eachThatTheClusterLacksIsAWarningUntilItIsThere() throws IOException {
        assertThat(missing("lint", ".", "--live")).containsExactlyInAnyOrder(ALL);
        cluster.add(ACCOUNT, PRIORITY, RUNTIME, NODE);
        assertThat(missing("lint", ".", "--live")).isEmpty();
    }

    @Test
    void whatTheSameChangeBringsIsNotMissing() throws IOException {
        here.write("others.yaml", String.join("\n---\n", ACCOUNT, PRIORITY, RUNTIME));
        assertThat(missing("lint", ".", "--live")).containsExactly("a node with pool=db");
    }

    @Test
    void namesThatStayAreNotAskedAbout() throws IOException {
        cluster.add(NAMING);
        here.write("kv.yaml", NAMING.replace("memory: 1Gi", "memory: 2Gi"));
        assertThat(missing("lint", ".", "--live")).isEmpty();
        assertThat(cluster.requests).noneMatch(ClusterReferencesTest::isQuestion);
    }

    @Test
    void aKindThatMayNotBeReadSaysNothing() throws IOException {
        cluster.refusals = path -> isQuestion(path) ? 403 : 0;
        assertThat(missing("lint", ".", "--live")).isEmpty();
        cluster.add(NAMING);
        assertThat(missing("scan")).isEmpty();
        assertThat(here.run("scan").out()).doesNotContain("not-checked");
    }

    @Test
    void aScanAsksAboutWhatRuns() throws IOException {
        cluster.add(NAMING);
        assertThat(missing("scan")).containsExactlyInAnyOrder(ALL);
    }

    @Test
    void aScanOfManyListsTheirAccounts() throws IOException {
        cluster.add(PRIORITY, RUNTIME, NODE);
        for (int i = 0; i < 80; i++) {
            cluster.add(NAMING.replace("kv", "kv" + i).replace("runner", "runner" + i));
            cluster.run("db", "kv" + i, true, true, true);
            if (i != 70) {
                cluster.add(ACCOUNT.replace("runner", "runner" + i));
            }
        }
        assertThat(missing("scan")).containsExactly("the ServiceAccount runner70");
        assertThat(cluster.requests)
                .filteredOn(ClusterReferencesTest::isQuestion)
                .hasSizeLessThan(40);
    }

    private static boolean isQuestion(String path) {
        return path.matches(".*/(serviceaccounts|priorityclasses|runtimeclasses|nodes).*");
    }

    private List<String> missing(String... command) throws IOException {
        Workspace.Run run = here.run(
                Stream.concat(Stream.of(command), Stream.of("--format", "json")).toArray(String[]::new));
        assertThat(run.status()).as(run.toString()).isZero();
        return run.json()
                .path("findings")
                .valueStream()
                .filter(it -> it.path("rule").asText().equals("missing-dependency"))
                .map(it -> it.path("message")
                        .asText()
                        .replaceFirst("The pods need (.*), which the cluster does not have.*", "$1"))
                .toList();
    }
}
