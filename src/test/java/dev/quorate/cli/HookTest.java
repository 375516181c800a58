package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hook, for the syncs that the suite argocd does not make. */
class HookTest extends ArgoCdFixture {
    HookTest() throws IOException {}

    @Test
    void refusesAnUnsafeSyncUnlessTheLiveObjectWaivesIt() {
        assertThat(run().status()).isEqualTo(1);
        assertThat(run().out())
                .contains("Judging db at abc", "scale-in-below-quorum  StatefulSet db/kv", "|   replicas: 1");
        live(annotated("quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: why"));
        assertThat(run().status()).isZero();
    }

    @Test
    void aSyncOfARelatedObjectAloneIsJudgedThroughTheRunningEnsemble() {
        String service =
                "{apiVersion: v1, kind: Service, metadata: {name: kv, namespace: db}, spec: {publishNotReadyAddresses: true, selector: {app: kv}}}";
        String ensemble = withOptions("Force=true,Replace=true");
        live(ensemble, service);
        request("prune: true, resources: [{kind: Service, namespace: db, name: kv}]");

        target(JOB, ensemble, service);
        assertPasses();
        target(JOB, ensemble, service.replace("app: kv", "app: other"));
        assertThat(run().out()).contains("error  peer-connectivity");
        target(JOB, ensemble);
        assertThat(run().out()).contains("error  peer-connectivity");
    }

    @Test
    void aMemberInADeploymentMayRestartButNotBePruned() {
        String member = Checks.fixture("member-deployment");
        live(member);

        target(JOB, member.replace("3.9.4", "3.9.5"));
        assertPasses();

        target(JOB);
        assertDeletes("1 member of an ensemble of 3 voters");
    }

    @Test
    void aRolloutIsJudgedAgainstItsLiveCluster() {
        String cluster = Checks.fixture("cluster").replace("replicas: 3", "replicas: 3\n      serviceVersion: 3.4.42");
        String rollout = "{apiVersion: apps.kubeblocks.io/v1alpha1, kind: Rollout, metadata: {name: next},"
                + " spec: {clusterName: kb, components: [{name: main, serviceVersion: %s, strategy: {inplace: {}}}]}}";
        live(cluster);
        target(JOB, cluster, rollout.formatted("3.6.14"));
        assertThat(run().out()).contains("error  version-path");
        target(JOB, cluster, rollout.formatted("3.5.33"));
        assertThat(run().status()).isZero();
    }

    @Test
    void aPolicyThatIsEmptyBrokenOrMissingIsNeverTheDefault(@TempDir Path folder) throws IOException {
        target(JOB, Workspace.THREE);
        Path file = folder.resolve("policy.yaml");
        for (String text :
                List.of("", " \n", "# cut\n", "---\n", "null\n", "rules: [", "rules: {no-such: error}", "\0\0")) {
            Files.writeString(file, text);
            Run run = run("--policy", file.toString(), "--fail-on", "never");
            assertThat(run.status()).as(text).isEqualTo(2);
            assertThat(run.err()).contains("policy.yaml").doesNotContain("internal error");
        }
        for (String unreadable :
                List.of(folder.toString(), folder.resolve("absent").toString(), "")) {
            assertThat(run("--policy", unreadable).status()).as(unreadable).isEqualTo(2);
        }
        Files.writeString(file, "version: 1\n");
        assertThat(run("--policy", file.toString()).status()).isZero();
    }

    @Test
    void whatArgoCdSaysStaysText() {
        String odd = "a\\n::error::b ##[error]c";
        application(APPLICATION.replace("revision: abc", "revision: \"" + odd + "\""));
        live(annotated("quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: \"" + odd + "\""));
        assertThat(run().out()).contains("Waived: a");
        PipelineLogTest.assertOnlyText(run());
    }

    @Test
    void aTokenNearItsEndIsNoted() {
        target(JOB, Workspace.THREE);
        for (int days : List.of(29, 31)) {
            long end = Checks.CLOCK.instant().plus(Duration.ofDays(days)).getEpochSecond();
            String claims =
                    Base64.getUrlEncoder().withoutPadding().encodeToString(("{\"exp\": " + end + "}").getBytes(UTF_8));
            environment.put("ARGOCD_AUTH_TOKEN", "token." + claims + ".signature");
            Run run = run();
            assertThat(run.status()).isZero();
            assertThat(run.err().contains("expiry is " + Instant.ofEpochSecond(end)))
                    .isEqualTo(days < 30);
        }
    }

    @Test
    void aFieldThatTheSyncLeavesAloneIsNoChange() {
        String ignoring = APPLICATION.replace(
                "project: p,",
                "project: p, ignoreDifferences: [{group: apps, kind: StatefulSet, jsonPointers: [/spec/replicas]}],");
        application(ignoring);
        assertThat(run().status()).isEqualTo(1);
        application(ignoring.replace("prune: true", "syncOptions: [RespectIgnoreDifferences=true]"));
        assertThat(run().status()).isZero();
    }

    @Test
    void anEnsembleThatIsAHookOrIsMadeAgainIsStillJudged() {
        for (String hook : List.of("argocd.argoproj.io/hook: Sync", "helm.sh/hook: crd-install")) {
            target(JOB, annotated(hook).replace("replicas: 3", "replicas: 1"));
            assertThat(run().out()).as(hook).contains("scale-in-below-quorum");
        }
        target(JOB, withOptions("Force=true,Replace=true").replace("replicas: 3", "replicas: 1"));
        assertThat(run().out()).contains("cluster-deletion", "scale-in-below-quorum");
        target(JOB, withOptions("Force=true,Replace=true"));
        assertThat(run().out()).contains("error  cluster-deletion");
    }

    @Test
    void aFieldOfAnIgnoredManagerIsNoChange() {
        live(Workspace.THREE.replace(
                "namespace: db}",
                "namespace: db, managedFields: [{manager: scaler, fieldsV1: {'f:spec': {'f:replicas': {}}}}]}"));
        application(APPLICATION
                .replace(
                        "project: p,",
                        "project: p, ignoreDifferences: [{group: '*', kind: '*', managedFieldsManagers: [scaler]}],")
                .replace("prune: true", "syncOptions: [RespectIgnoreDifferences=true]"));
        assertThat(run().status()).isZero();
    }

    @Test
    void everyErrorOfItsOwnStopsTheSync() {
        target(JOB, Workspace.THREE);
        assertThat(run().status()).isZero();
        for (String path : List.copyOf(replies.keySet())) {
            Object usual = replies.remove(path);
            assertStops("it went wrong");
            replies.put(path, usual);
        }
        replies.put("/db", yaml(APPLICATION.replace("revision: abc", "revision: def")));
        assertStops("changed while it was judged");
        application(APPLICATION.replace("prune: true", "manifests: [x]"));
        assertStops("local manifests");
        application(APPLICATION.replace("path: a, targetRevision", "path: b, targetRevision"));
        assertStops("other sources");
        application(APPLICATION.replace("name: quorate", "name: other"));
        assertStops("no Application that the token may read");
        environment.put("ARGOCD_AUTH_TOKEN", "wrong");
        assertStops("answers 401");
        assertStops("If the token has expired");
        environment.remove("ARGOCD_CA");
        assertStops("cannot verify");
        server.stop(0);
        assertStops("cannot reach");
        environment.put("ARGOCD_SERVER", "http://localhost:1");
        assertStops("unencrypted");
    }
}
