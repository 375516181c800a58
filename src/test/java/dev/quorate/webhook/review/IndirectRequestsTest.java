package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.check.Checker;
import dev.quorate.check.policy.PolicyFile;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deleting a CRD, and writing a ConfigMap. */
public class IndirectRequestsTest extends Reviewer {
    public static final String READER =
            THREE.replace("args: [--data-dir=/srv/etcd/member]", "envFrom: [{configMapRef: {name: settings}}]");
    public static final String SETTINGS = """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: settings, namespace: db}
            data:
              ETCD_DATA_DIR: /srv/etcd/member
              ETCD_INITIAL_CLUSTER: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380
              ETCD_FORCE_NEW_CLUSTER: "false"
            """;
    public static final String RECOVERING = SETTINGS.replace("\"false\"", "\"true\"");

    private static final String ZOOKEEPER = Checks.fixture("pravega");
    private static final String WAIVER = "annotations: {quorate.dev/waive: %s, quorate.dev/waive-reason: Meant}";

    @Test
    void aCrdIsRefusedForEachEnsembleOfItsKindAndTakesOneWaiver() {
        cluster.add(ZOOKEEPER).add(ZOOKEEPER.replace("namespace: db", "namespace: queue"));

        assertThat(message(deleteCrd("")))
                .contains("on ZookeeperCluster db/zk", "on ZookeeperCluster queue/zk")
                .containsOnlyOnce("kubectl annotate")
                .contains("--overwrite customresourcedefinitions.apiextensions.k8s.io/zookeeperclusters.zookeeper.");
        AdmissionResponse waived = validate(deleteCrd(WAIVER.formatted("cluster-deletion")));
        assertThat(waived.refusal()).isEmpty();
        assertThat(waived.warnings()).hasSize(2).allMatch(it -> it.contains("Waived: Meant"));
    }

    @Test
    void anEnsemblesOwnWaiverCountsBesideAnotherOnTheCrd() {
        cluster.add(waiving(ZOOKEEPER, "cluster-deletion"));

        assertThat(validate(deleteCrd(WAIVER.formatted("even-voters"))).refusal())
                .isEmpty();
        cluster.add(ZOOKEEPER.replace("name: zk", "name: other"));
        assertThat(message(deleteCrd(WAIVER.formatted("even-voters"))))
                .contains("db/other")
                .doesNotContain("db/zk");
    }

    @Test
    void aPolicyThatForbidsTheWaiverForbidsItOnTheCrd() {
        cluster.add(ZOOKEEPER);
        checker = new Checker(
                PolicyFile.read(SourceText.of("policy", "annotationWaivers: {forbid: [cluster-deletion]}"), List.of()),
                clock);

        assertThat(message(deleteCrd(WAIVER.formatted("cluster-deletion")))).contains("Only the policy file");
    }

    @Test
    void aCrdWithNoEnsembleLeftPasses() {
        cluster.add(THREE).add(ZOOKEEPER.replace("name: zk", "name: zk, deletionTimestamp: '2030-01-01T00:00:00Z'"));

        assertThat(validate(deleteCrd("")))
                .isEqualTo(new AdmissionResponse("u-1", Optional.empty(), List.of(), Optional.empty()));
    }

    @Test
    void thousandsOfFindingsLeaveAFewEvents() {
        for (int i = 0; i < 50; i++) {
            cluster.add(ZOOKEEPER.replace("name: zk", "name: zk" + i));
        }

        assertThat(message(deleteCrd(""))).contains("And 40 more.");
        assertThat(cluster.events).hasSize(20);
        assertThat(log.toString().lines()).hasSize(50);
    }

    @ParameterizedTest
    @CsvSource({
        "'\"false\"', '\"true\"', recovery-flag",
        "/srv/etcd/member, /srv/etcd/other, ephemeral-data",
        ".kv:2380, .elsewhere:2380, identity-change"
    })
    void aHarmfulSettingInAConfigMapIsRefusedAsInLint(String old, String now, String rule) {
        cluster.add(READER).add(SETTINGS);
        String edited = SETTINGS.replace(old, now);

        assertThat(Checks.labels(Checks.check(READER + "---\n" + SETTINGS, READER + "---\n" + edited)))
                .contains("error " + rule);
        assertThat(message(Reviews.of(SETTINGS, edited))).contains(rule, "-n db statefulsets.apps/kv");
        cluster.add(waiving(READER, rule));
        assertThat(validate(Reviews.of(SETTINGS, edited)).refusal()).isEmpty();
    }

    @Test
    void aConfigMapThatIsCreatedForARunningEnsembleIsJudged() {
        cluster.add(READER);

        assertThat(message(Reviews.of(null, RECOVERING))).contains("recovery-flag");
        assertThat(validate(Reviews.of(null, SETTINGS)).refusal()).isEmpty();
    }

    @Test
    void aConfigMapThatThePodsNeedGoesOnlyAfterThem() {
        cluster.add(READER).add(SETTINGS);

        assertThat(message(Reviews.of(SETTINGS, null))).contains("missing-dependency", "do so first");
        cluster.add(THREE);
        assertThat(validate(Reviews.of(SETTINGS, null)).refusal()).isEmpty();
    }

    @Test
    void anAccountThatThePodsNewlyNameIsLookedFor() {
        String named = THREE.replace("      containers:", "      serviceAccountName: runner\n      containers:");
        cluster.add(THREE);

        AdmissionResponse early = validate(Reviews.of(THREE, named));
        assertThat(early.refusal()).isEmpty();
        assertThat(early.warnings()).anyMatch(it -> it.contains("the ServiceAccount runner"));
        cluster.add("{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: db}}");
        assertThat(validate(Reviews.of(THREE, named)).warnings()).noneMatch(it -> it.contains("ServiceAccount"));
    }

    @Test
    void theWayBackAndAnOldProblemPass() {
        cluster.add(READER.replace("memory: 1Gi", "memory: 600m")).add(RECOVERING);

        assertThat(validate(Reviews.of(RECOVERING, SETTINGS)).refusal()).isEmpty();
        assertThat(validate(Reviews.of(RECOVERING, RECOVERING + "  ETCD_LOG_LEVEL: debug\n"))
                        .refusal())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"name: unread, namespace: db", "name: settings, namespace: other"})
    void aConfigMapThatNoEnsembleReadsPasses(String metadata) {
        cluster.add(READER).add(SETTINGS);
        String own = "name: settings, namespace: db";

        assertThat(validate(Reviews.of(SETTINGS.replace(own, metadata), RECOVERING.replace(own, metadata)))
                        .refusal())
                .isEmpty();
    }

    @Test
    void everyEnsembleThatSharesAConfigMapIsAsked() {
        cluster.add(SETTINGS);
        for (int i = 0; i < 30; i++) {
            cluster.add(READER.replace("name: kv", "name: kv" + i));
        }

        assertThat(message(Reviews.of(SETTINGS, RECOVERING))).contains("And 20 more.");
    }

    @Test
    void aConfigMapWhoseDataStaysNeedsNoCall() {
        cluster = new FakeCluster() {
            @Override
            public Optional<Manifest> read(ObjectId id) {
                throw new IllegalStateException("it asked for " + id);
            }
        }.add(READER);

        assertThat(validate(Reviews.of(SETTINGS, SETTINGS.replace("db}", "db, labels: {a: b}}")))
                        .refusal())
                .isEmpty();
    }

    private static String waiving(String object, String rule) {
        return object.replace("namespace: db}", "namespace: db, " + WAIVER.formatted(rule) + "}");
    }

    public static Reviews deleteCrd(String metadata) {
        return Reviews.of("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: zookeeperclusters.zookeeper.pravega.io, %s}
                """.formatted(metadata), null);
    }
}
