package dev.quorate.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the hook makes of a sync that prunes, forces or replaces. */
class HookDeletionTest extends ArgoCdFixture {
    HookDeletionTest() throws IOException {}

    @Test
    void aComponentThatIsWrittenByHandIsNotPrunedInSilence() {
        live(Checks.fixture("component"));
        target(JOB, Checks.fixture("component"));
        assertThat(run().status()).isZero();
        target(JOB);
        assertThat(run().out()).contains("error  cluster-deletion");
    }

    @Test
    void aSecretThatIsPrunedIsNeverFetched() {
        live(Workspace.THREE, "{apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: db}}");
        // Asking for it would now fail the sync.
        replies.remove("/db/resource/Secret");
        target(JOB, Workspace.THREE);
        assertPasses();
    }

    @Test
    void onlyWhatIsReallyPrunedIsDeleted() {
        target(JOB);
        assertThat(run().out()).contains("cluster-deletion");
        application(APPLICATION.replace("prune: true", "prune: false"));
        assertThat(run().status()).isZero();
        application(APPLICATION);
        live(annotated("argocd.argoproj.io/sync-options: 'A=b, Prune=false'"));
        assertThat(run().status()).isZero();
    }

    @Test
    void anObjectOverridesThePruneOptionOfItsApplication() {
        target(JOB);
        request("prune: true, syncOptions: [Prune=false]");
        assertPasses();
        for (String own : List.of("Prune=true", "Prune=confirm", "Prune=confirm,Prune=false")) {
            live(withOptions(own));
            assertDeletes("");
        }
        live(Workspace.THREE);
        request("prune: true, syncOptions: [Prune=confirm]");
        assertDeletes("");
    }

    @Test
    void pruningThatOrphansThePodsOfAStatefulSetPasses() {
        target(JOB);
        request("prune: true, syncOptions: [PrunePropagationPolicy=orphan]");
        assertPasses();
        request("prune: true, syncOptions: [PrunePropagationPolicy=background]");
        assertDeletes("");
    }

    @Test
    void aManifestThatBecomesAHookOutsideTheSyncIsPruned() {
        for (String hook :
                List.of("argocd.argoproj.io/hook: PostDelete", "argocd.argoproj.io/hook: Typo", "helm.sh/hook: test")) {
            target(JOB, annotated(hook));
            assertDeletes("");
        }
        target(JOB, annotated("argocd.argoproj.io/hook: Skip").replace("replicas: 3", "replicas: 1"));
        assertPasses();
        target(JOB);
        for (String hook : List.of("argocd.argoproj.io/hook: Skip", "helm.sh/hook: test")) {
            live(annotated(hook));
            assertPasses();
        }
    }

    @Test
    void anEnsembleThatIsAHookIsDeletedUnlessOnlyItsFailureDeletesIt() {
        for (String hook : List.of(
                "helm.sh/hook: pre-install",
                "argocd.argoproj.io/hook: Sync, argocd.argoproj.io/hook-delete-policy: 'HookFailed,HookSucceeded'")) {
            live(annotated(hook));
            target(JOB, annotated(hook));
            assertDeletes("It is a hook");
        }
        target(JOB, annotated("helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-failed"));
        assertPasses();
    }

    @Test
    void pruningACrdDeletesItsEnsembles() {
        String cluster = Checks.fixture("quorumcluster");
        String crd =
                "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: quorumclusters.quorate.dev}}";
        live(cluster, crd);
        target(JOB, cluster, crd);
        assertPasses();
        target(JOB, cluster);
        assertDeletes("prunes its CRD");
        target(JOB);
        assertDeletes("");
    }

    @Test
    void forceAndReplaceComeFromTheSyncTheManifestOrTheLiveObject() {
        Map<String, String> ofSync = Map.of(
                "Force=true", "syncStrategy: {hook: {force: true}}", "Replace=true", "syncOptions: [Replace=true]");
        List<String> places = List.of("sync", "manifest", "live", "nowhere");
        for (String force : places) {
            for (String replace : places) {
                Function<String, Stream<String>> in = place -> Stream.of("Force=true", "Replace=true")
                        .filter(option -> place.equals(option.equals("Force=true") ? force : replace));
                request(in.apply("sync").map(ofSync::get).collect(joining(", ")));
                target(JOB, withOptions(in.apply("manifest").collect(joining(","))));
                live(withOptions(in.apply("live").collect(joining(","))));
                if (force.equals("nowhere") || replace.equals("nowhere")) {
                    assertPasses();
                } else {
                    assertDeletes(Map.of("sync", "--force", "live", "from the live object")
                            .getOrDefault(force, "Remove Force=true"));
                }
            }
        }
    }

    @Test
    void optionsThatHaveAlwaysBeenThereStillDelete() {
        live(withOptions("Force=true,Replace=true"));
        target(JOB, withOptions("Force=true,Replace=true"));
        assertDeletes("from the live object");
    }

    @Test
    void forceAloneDeletesOnlyWhereAClientSideApplyIsRefused() {
        String force = "syncStrategy: {hook: {force: true}}";
        UnaryOperator<String> refused = it -> it.replace("Policy: Parallel", "Policy: OrderedReady");
        request(force);
        target(JOB, Workspace.THREE.replace("memory: 1Gi", "memory: 2Gi"));
        assertPasses();
        target(JOB, refused.apply(Workspace.THREE));
        assertDeletes("podManagementPolicy");
        request(force + ", syncOptions: [ServerSideApply=true]");
        assertThat(run().out()).doesNotContain("cluster-deletion");
        target(JOB, refused.apply(withOptions("ServerSideApply=false")));
        assertDeletes("--force");
        request("syncOptions: [ServerSideApply=true]");
        target(JOB, refused.apply(withOptions("Force=true")));
        assertThat(run().out()).doesNotContain("cluster-deletion");
        request("");
        target(JOB, refused.apply(withOptions("Replace=true")));
        assertThat(run().out()).doesNotContain("cluster-deletion");
        target(JOB, refused.apply(Workspace.THREE));
        live(withOptions("Force=true"));
        assertDeletes("from the live object");
    }

    @Test
    void aWaivedChangeOfIdentityDoesNotCoverTheDeletionThatForceMakesOfIt() {
        String waived = annotated("quorate.dev/waive: identity-change, quorate.dev/waive-reason: why");
        Map<String, String> edits = Map.of(
                "spec.serviceName",
                        waived.replace("serviceName: kv", "serviceName: peers")
                                .replace("Policy: Parallel", "Policy: OrderedReady"),
                "spec.selector", waived.replace("app: kv", "app: store"));
        edits.forEach((field, manifest) -> {
            target(JOB, manifest);
            request("");
            assertThat(run().out()).doesNotContain("cluster-deletion");
            request("syncStrategy: {hook: {force: true}}");
            assertDeletes("refuses the change at " + field);
        });
    }

    @Test
    void pruningWhatAnEnsembleNeedsIsJudged() {
        String map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: db}, data: {A: b}}";
        String user = Workspace.THREE.replace(
                "          args:", "          envFrom: [{configMapRef: {name: settings}}]\n          args:");
        live(user, map);
        target(JOB, user, map);
        assertPasses();
        target(JOB, user);
        assertThat(run().out()).contains("error  missing-dependency");
        request("prune: false");
        assertPasses();
    }

    @Test
    void forceMeansNothingAmongTheOptionsOfASync() {
        target(JOB, Workspace.THREE);
        request("syncOptions: [Force=true, Replace=true]");
        assertPasses();
    }

    @Test
    void anObjectThatIsNotAppliedIsNotMadeAgain() {
        String both = withOptions("Force=true,Replace=true");
        request("syncOptions: [ApplyOutOfSyncOnly=true]");
        live(both.replace("spec:\n  replicas", "status: {replicas: 3}\nspec:\n  revisionHistoryLimit: 10\n  replicas"));
        target(JOB, both);
        assertPasses();
        target(JOB, both.replace("memory: 1Gi", "memory: 2Gi"));
        assertDeletes("makes it again");
    }

    @Test
    void anAdoptedStatefulSetIsPrunedOnlyOnceTheAdoptionIsComplete() {
        String adopter = Checks.fixture("adopter");
        String status = "status: {adoption: {statefulSet: kv, phase: %s}}\n";
        live(Workspace.THREE);
        target(JOB, Workspace.THREE, adopter);
        assertPasses();
        target(JOB, Workspace.THREE, adopter, Checks.fixture("removal-job"));
        assertThat(run().out()).contains("error  unsafe-adoption");

        for (String cluster : List.of(adopter, Checks.fixture("quorumcluster"))) {
            target(JOB, cluster);
            live(Workspace.THREE, adopter + status.formatted("Retiring"));
            assertThat(run().out()).contains("error  cluster-deletion", "Retiring");
            live(Workspace.THREE, adopter + status.formatted("Complete"));
            assertPasses();
        }
    }
}
