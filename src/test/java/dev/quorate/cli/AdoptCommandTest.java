package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.Checks;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Field;
import dev.quorate.survey.RunningSet;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdoptCommandTest extends OperatedCluster {
    AdoptCommandTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    @Override
    void created(ObjectNode object) {}

    private void start(RunningSet running) {
        for (HasMetadata object : running.objects()) {
            String kind = (object instanceof StatefulSet ? "/apis/" : "/api/") + object.getApiVersion() + "/"
                    + object.getPlural();
            server.serve(kind).put("db/" + object.getMetadata().getName(), new ObjectMapper().valueToTree(object));
        }
    }

    @Test
    void printsOnlyTheClusterAndChangesNothing() {
        start(RunningSet.of("etcd").secret("root", Map.of("word", "hunter2")));
        Workspace.Run run = run("adopt", "kv", "--password-secret", "root:word");
        assertThat(run.status()).as(run.err()).isZero();
        Field printed = Checks.file("out.yaml", run.out()).manifests().get(0).read();
        assertThat(printed.get("metadata").scalars()).isEqualTo(Map.of("name", "kv-quorate", "namespace", "db"));
        assertThat(printed.get("spec", "adopt", "passwordSecret").scalars())
                .isEqualTo(Map.of("name", "root", "key", "word"));
        assertThat(Checks.CHECKER
                        .check(List.of(Checks.file("out.yaml", run.out())), Baseline.of(List.of()))
                        .findings())
                .noneMatch(it -> it.severity() == Severity.ERROR);
        assertThat(run.out() + run.err()).doesNotContain("hunter2");
        assertThat(server.writes()).isEmpty();
    }

    @Test
    void theNameIsTheOptionsOrTheAnnotationsOrMadeToFit() {
        start(RunningSet.of("etcd").with("annotations: {}", "annotations: {quorate.dev/adopted-by: store}"));
        assertThat(run("adopt", "kv").out()).contains("name: store\n");
        assertThat(run("adopt", "kv", "--name", "other").err()).contains("names the cluster store, and not other");
        String stem = "a".repeat(31);
        start(RunningSet.of("etcd").with("kv", stem + "-long"));
        assertThat(run("adopt", stem + "-long").out()).contains("name: " + stem + "-quorate\n");
    }

    @Test
    void obstaclesGoToStandardErrorUntilOptionsRemoveThem() {
        start(RunningSet.of("zookeeper")
                .with("zookeeper:3.9.5", "zookeeper:3.9")
                .secret("super", Map.of("password", "x")));
        Workspace.Run blocked = run("adopt", "zk");
        assertThat(blocked.status()).isEqualTo(1);
        assertThat(blocked.out()).isEmpty();
        assertThat(blocked.err()).contains("--version X.Y.Z", "--password-secret NAME:KEY");
        assertThat(run("adopt", "zk", "--version", "3.8.4", "--password-secret", "absent")
                        .err())
                .contains("is not of the version 3.8.4", "no Secret absent");
        assertThat(run("adopt", "zk", "--version", "3.9.5", "--password-secret", "super", "--image", "mirror/zk:1")
                        .out())
                .contains("version: 3.9.5\n", "mirror/zk:1");
    }

    @Test
    void wrongUsageAndRefusalsAreErrors() {
        start(RunningSet.of("etcd"));
        server.refusals = path -> path.endsWith("/services") ? 403 : 0;
        Map.of(
                        "absent",
                        "there is no StatefulSet absent in the namespace db",
                        "kv --name Kv",
                        "cannot name a QuorumCluster",
                        "kv --version 3.5",
                        "takes a whole version",
                        "kv",
                        "cannot survey the StatefulSet kv")
                .forEach((arguments, words) -> {
                    Workspace.Run run = run(("adopt " + arguments).split(" "));
                    assertThat(run.status()).isEqualTo(2);
                    assertThat(run.err()).contains(words);
                });
    }
}
