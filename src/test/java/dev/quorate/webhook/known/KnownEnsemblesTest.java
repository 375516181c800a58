package dev.quorate.webhook.known;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.check.Checker;
import dev.quorate.check.policy.PolicyFile;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KnownEnsemblesTest {
    private static final String ETCD = Checks.fixture("etcd");
    private static final ObjectId KV = GroupKind.STATEFUL_SET.named("db", "kv");
    private static final String SCRIPTED = ETCD.replace("etcd:v3.5.21", "own:1")
            .replace("args: [--data-dir=/srv/etcd/member]", "command: [/scripts/start.sh]")
            .replace(
                    "mountPath: /srv/etcd}",
                    "mountPath: /srv/etcd}\n            - {name: scripts, mountPath: /scripts}")
            .replace(
                    "      containers:",
                    "      volumes: [{name: scripts, configMap: {name: start}}]\n      containers:");
    private static final String SCRIPT = """
            {apiVersion: v1, kind: ConfigMap, metadata: {name: start, namespace: db},
             data: {start.sh: "exec etcd --data-dir=/srv/etcd/member"}}
            """;

    private final List<ObjectId> reads = new ArrayList<>();
    private final List<ObjectId> failures = new ArrayList<>();
    private boolean away;
    private Instant now = Checks.CLOCK.instant();
    private Checker checker = Checks.CHECKER;
    private final FakeCluster cluster = new FakeCluster() {
        @Override
        public Optional<Manifest> read(ObjectId id) {
            if (away) {
                throw new KubernetesClientException("away");
            }
            reads.add(id);
            return super.read(id);
        }
    };
    private final KnownEnsembles known = new KnownEnsembles(cluster, () -> now, (id, failure) -> failures.add(id));

    @Test
    void guardsWhatAnEnsembleLeansOnAndNothingOfOtherWorkloads() {
        cluster.add(ETCD).add(ETCD.replace("kv", "web").replace("etcd:v3.5.21", "nginx:1"));

        assertThat(guarded())
                .containsExactlyInAnyOrder(
                        "statefulsets/scale db/kv",
                        "persistentvolumeclaims db/data-kv-0",
                        "persistentvolumeclaims db/data-kv-1",
                        "persistentvolumeclaims db/data-kv-2",
                        "pods db/kv-0",
                        "pods db/kv-1",
                        "pods db/kv-2",
                        "services db/kv",
                        "namespaces /db");
        cluster.remove(KV);
        assertThat(guarded()).isEmpty();
    }

    @Test
    void guardsTheCrdAndWhatADefinitionReadsFromAnotherNamespace() {
        String definition = Checks.fixture("definition");
        cluster.add(Checks.fixture("cluster")).add(definition);
        assertThat(guarded())
                .contains("customresourcedefinitions /clusters.apps.kubeblocks.io")
                .noneMatch(it -> it.startsWith("configmaps"));

        cluster.add(definition.replace("etcd-3-own}", "etcd-3-own, generation: 2}")
                + "  scripts: [{name: a, template: actions, namespace: kb-system, volumeName: data}]\n");

        assertThat(guarded()).contains("configmaps kb-system/actions");
    }

    @Test
    void anEnsembleThatOnlyItsScriptShowsIsKnownOnceThatHasCome() {
        cluster.add(SCRIPTED);
        assertThat(guarded()).isEmpty();

        cluster.add(SCRIPT).add(SCRIPTED + "status: {readyReplicas: 1}");

        assertThat(guarded()).contains("statefulsets/scale db/kv", "configmaps db/start");
    }

    @Test
    void readsNothingAgainForAStatusButDoesInTime() {
        cluster.add(SCRIPTED).add(SCRIPT);
        guarded();
        KnownEnsembles.Snapshot first = known.snapshot();
        reads.clear();

        cluster.add(SCRIPTED + "status: {readyReplicas: 1}").add(SCRIPT.replace("exec etcd", "exec nginx"));
        guarded();
        assertThat(reads).isEmpty();
        assertThat(known.snapshot()).isSameAs(first);
        now = now.plus(Duration.ofMinutes(11));
        assertThat(guarded()).isEmpty();
    }

    @Test
    void anOptOutCountsAsThePolicyHasIt() {
        cluster.add(ETCD.replace("db}", "db, annotations: {quorate.dev/engine: none}}"));
        assertThat(guarded()).isEmpty();

        checker = new Checker(
                PolicyFile.read(SourceText.of("policy", "annotationWaivers: {forbid: [cluster-deletion]}"), List.of()),
                Checks.CLOCK);

        assertThat(guarded()).contains("statefulsets/scale db/kv");
    }

    @Test
    void whatCannotBeReadStaysGuardedAndIsReadLater() {
        cluster.add(ETCD);
        guarded();
        away = true;
        cluster.add(ETCD.replace("replicas: 3", "replicas: 5").replace("db}", "db, generation: 2}"));

        assertThat(guarded()).hasSize(9);
        now = now.plusSeconds(6);
        assertThat(guarded()).hasSize(9);
        assertThat(failures).containsExactly(KV);
        away = false;
        now = now.plusSeconds(6);
        assertThat(guarded()).contains("persistentvolumeclaims db/data-kv-4");
    }

    @Test
    void isIncompleteUntilAllAreReadAndReadsTheNewestFirst() {
        for (int i = 0; i < 300; i++) {
            cluster.add(ETCD.replace("name: kv", "name: kv" + i));
        }
        cluster.add(ETCD.replace("db}", "db, creationTimestamp: '2030-06-15T00:00:00Z'}"));

        assertThat(guarded()).contains("statefulsets/scale db/kv");
        assertThat(known.snapshot().complete()).isFalse();
        assertThat(guarded()).hasSize(301 * 7 + 2);
        assertThat(known.snapshot().complete()).isTrue();
    }

    @Test
    void rulesOutAConfigMapOnlyForAnObjectThatItHasRead() {
        ObjectId other = GroupKind.CONFIG_MAP.named("db", "other");
        Manifest set = cluster.add(SCRIPTED).add(SCRIPT).cached(KV).orElseThrow();
        assertThat(known.mayDependOn(set, other)).isTrue();

        guarded();

        assertThat(known.mayDependOn(set, other)).isFalse();
        assertThat(known.mayDependOn(set, GroupKind.CONFIG_MAP.named("db", "start")))
                .isTrue();
        Manifest edited = cluster.add(SCRIPTED.replace("db}", "db, generation: 2}"))
                .cached(KV)
                .orElseThrow();
        assertThat(known.mayDependOn(edited, other)).isTrue();
    }

    private List<String> guarded() {
        known.refresh(checker);
        return known.snapshot().guarded().stream()
                .map(it -> it.resource() + " " + it.namespace() + "/" + it.name())
                .toList();
    }
}
