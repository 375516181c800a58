package dev.quorate.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.spec.AdoptionSource;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StatefulSetSurveyorTest {
    private static final StatefulSetSurveyor SURVEYOR = new StatefulSetSurveyor();
    private static final RunningSet ETCD = RunningSet.of("etcd");
    private static final RunningSet ZOOKEEPER = RunningSet.of("zookeeper");
    private static final RunningSet BITNAMI_ETCD =
            ETCD.with("gcr.io/etcd-development/etcd:v3.5.33", "bitnami/etcd:3.5.21-debian-12-r5");
    private static final RunningSet BITNAMI_ZOOKEEPER = ZOOKEEPER
            .with("zookeeper:3.9.5", "bitnami/zookeeper:3.9.3-debian-12-r1")
            .with("/docker-entrypoint.sh zkServer.sh start-foreground", "/entrypoint.sh /run.sh")
            .with("            - {name: ZOO_CFG_EXTRA, value: reconfigEnabled=true snapCount=5000}\n", "");
    private static final String JOB =
            "{apiVersion: batch/v1, kind: Job, metadata: {name: kv-pre-upgrade, labels: {app.kubernetes.io/component: etcd-pre-upgrade-job}},"
                    + " spec: {template: {spec: {containers: [{name: a, env: [{name: ETCD_INITIAL_CLUSTER, value: 'kv-0=http://kv-0:2379'}]}]}}}}";
    private static final String POLICY =
            "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: closed, namespace: db}, spec: %s}";
    private static final CertificateAuthority AUTHORITY = authority();

    private static CertificateAuthority authority() {
        return CertificateAuthority.create("old", Instant.now(), Duration.ofDays(1));
    }

    private static String pemOf(CertificateAuthority authority) {
        return Pem.write(List.of(authority.certificate()));
    }

    private static RunningSet withTls(String trusted) {
        X509Certificate own = AUTHORITY
                .issue(List.of("kv.example.org"), Instant.now(), Duration.ofDays(1))
                .certificate();
        return ETCD.with("http://0.0.0.0:2379", "https://0.0.0.0:2379")
                .flags("--cert-file=/files/tls.crt", "--key-file=/files/tls.key", "--trusted-ca-file=/files/ca.crt")
                .secret("files", Map.of("tls.crt", Pem.write(List.of(own)), "ca.crt", trusted));
    }

    private static RunningSet withFile(String text) {
        return ETCD.flags("--config-file=/files/etcd.yaml")
                .with("secret: {secretName: files}", "configMap: {name: files}")
                .and(
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: files, namespace: db}, data: {etcd.yaml: \"listen-client-urls: http://0.0.0.0:2379\\n"
                                + "initial-advertise-peer-urls: http://kv-0.kv-headless:2380\\n" + text + "\"}}");
    }

    private static RunningSet withRelease(int version, String hook) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(packed)) {
            zip.write(SurveyedNamespace.JSON
                    .asJson(Map.of("hooks", List.of(Map.of("manifest", "---\n" + hook))))
                    .getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return BITNAMI_ETCD
                .with("annotations: {}", "annotations: {meta.helm.sh/release-name: kv}")
                .secret(
                        "sh.helm.release.v1.kv.v%d, labels: {owner: helm, name: kv, status: deployed}"
                                .formatted(version),
                        Map.of("release", Base64.getEncoder().encodeToString(packed.toByteArray())));
    }

    private static Survey.Adoptable adoptable(RunningSet running) {
        Survey survey = SURVEYOR.survey(running.set(), "next", running);
        assertThat(survey).isInstanceOf(Survey.Adoptable.class);
        return (Survey.Adoptable) survey;
    }

    private static Survey asCommand(RunningSet running, Choices choices) {
        return SURVEYOR.survey(running.set(), "next", running, choices);
    }

    private static Choices authorityIn(String secret) {
        return new Choices(Optional.empty(), Optional.empty(), Optional.of(secret), Optional.empty());
    }

    static Stream<Arguments> obstacles() {
        return Stream.of(
                Arguments.of(
                        "No ensemble of etcd or ZooKeeper",
                        ZOOKEEPER
                                .with("zookeeper:3.9.5", "nginx:1")
                                .with("ZOO_", "X_")
                                .with("zkServer.sh", "nginx")),
                Arguments.of(
                        "It runs CockroachDB",
                        new RunningSet(
                                ETCD.text()
                                        .replaceFirst(
                                                "(?s)image: gcr.*?retention=1h",
                                                "image: cockroachdb/cockroach:v24.1.0\n          args: [start, --join=kv-0.kv-headless]"))),
                Arguments.of(
                        "belongs to the Thing t",
                        ETCD.with(
                                "annotations: {}",
                                "ownerReferences: [{apiVersion: a.b/v1, kind: Thing, name: t, controller: true}]")),
                Arguments.of("Not every pod is ready: kv-1.", ETCD.with("name: kv-1,", "name: other,")),
                Arguments.of(
                        "A rollout is unfinished",
                        ETCD.with("spec:\n  replicas", "status: {updateRevision: r2}\nspec:\n  replicas")),
                Arguments.of(
                        "voters outside this StatefulSet: far",
                        ETCD.with("--initial-cluster=", "--initial-cluster=far=http://far.example.org:2380,")),
                Arguments.of(
                        "names of those of the StatefulSet next",
                        ETCD.and("{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: next}}")),
                Arguments.of(
                        "the Service next-peers, which is not its own",
                        ETCD.and("{apiVersion: v1, kind: Service, metadata: {name: next-peers}}")),
                Arguments.of(
                        "the PodDisruptionBudget next,",
                        ETCD.and("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: next}}")),
                Arguments.of(
                        "names the cluster other",
                        ETCD.with("annotations: {}", "annotations: {quorate.dev/adopted-by: other}")),
                Arguments.of(
                        "An adoption by other has retired",
                        ETCD.with("controller-revision-hash: r1", "quorate.dev/retired-by: other")),
                Arguments.of("no headless Service", ETCD.with("clusterIP: None", "clusterIP: 10.0.0.8")),
                Arguments.of("kv-0 is listed as kv-0.db.svc", ETCD.with("kv-0.kv-headless", "kv-0.db.svc")),
                Arguments.of(
                        "value of client-cert-auth comes from a Secret",
                        withVariablesFromSecret(ETCD, "ETCD_CLIENT_CERT_AUTH")),
                Arguments.of(
                        "does not show its zoo.cfg",
                        ZOOKEEPER
                                .with("volumeMounts: [", "volumeMounts: [{name: conf, mountPath: /conf}, ")
                                .with(
                                        "      containers:",
                                        "      volumes: [{name: conf, secret: {secretName: conf}}]\n      containers:")),
                Arguments.of(
                        "host's network", ETCD.with("      containers:", "      hostNetwork: true\n      containers:")),
                Arguments.of("listen at port 4001", ETCD.with("0.0.0.0:2379", "0.0.0.0:4001")),
                Arguments.of("operator runs 3.4 and later", ETCD.with("v3.5.33", "v3.3.27")),
                Arguments.of("peer URLs are on localhost", ETCD.with("$(POD).kv-headless", "localhost")),
                Arguments.of(
                        "peer URLs are on IP addresses",
                        ETCD.variable("IP", "valueFrom: {fieldRef: {fieldPath: status.podIP}}")
                                .with("$(POD).kv-headless", "$(IP)")),
                Arguments.of("gateway, which the operator calls, is off.", ETCD.flags("--enable-grpc-gateway=false")),
                Arguments.of(
                        "Add enable-grpc-gateway: true to the file",
                        withFile("").with("v3.5.33", "v3.4.37")),
                Arguments.of("does not show where etcd listens", ETCD.flags("--config-file=/files/etcd.yaml")),
                Arguments.of(
                        "With auto-tls",
                        ETCD.with("http://0.0.0.0:2379", "https://0.0.0.0:2379").flags("--auto-tls")),
                Arguments.of("Remove the option peer-cert-allowed-cn", ETCD.flags("--peer-cert-allowed-cn=kv")),
                Arguments.of(
                        "tokens is in no Secret",
                        ETCD.flags("--auth-token=jwt,priv-key=/data/key.pem,sign-method=RS256")),
                Arguments.of(
                        "set disasterRecovery.enabled to false",
                        BITNAMI_ETCD.variable("ETCD_DISASTER_RECOVERY", "value: 'yes'")),
                Arguments.of(
                        "set startFromSnapshot.enabled to false",
                        BITNAMI_ETCD.variable("ETCD_START_FROM_SNAPSHOT", "value: 'yes'")),
                Arguments.of("Then delete the Job kv-pre-upgrade", BITNAMI_ETCD.and(JOB)),
                Arguments.of("set preUpgradeJob.enabled to false", withRelease(10, JOB)),
                Arguments.of("more than one authority", withTls(pemOf(AUTHORITY) + pemOf(authority()))),
                Arguments.of("more than one authority", withTls(pemOf(authority()))),
                Arguments.of(
                        "is not self-signed",
                        withTls(Pem.write(List.of(AUTHORITY
                                .issue(List.of("middle"), Instant.now(), Duration.ofDays(1))
                                .certificate())))),
                Arguments.of(
                        "keeps a joining member from port 2380",
                        ETCD.and(
                                POLICY.formatted(
                                        "{podSelector: {matchLabels: {app: kv}}, ingress: [{from: [{podSelector: {matchLabels: {app: kv}}}]}]}"))),
                Arguments.of(
                        "from port 2380 of one that is joining",
                        ETCD.and(POLICY.formatted("{podSelector: {}}"))
                                .and(POLICY.replace("closed", "open")
                                        .formatted("{podSelector: {matchLabels: {app: kv}}, ingress: [{}]}"))),
                Arguments.of("operator runs 3.6 and later", ZOOKEEPER.with("3.9.5", "3.5.10")),
                Arguments.of(
                        "Add reconfigEnabled=true to the variable ZOO_CFG_EXTRA",
                        ZOOKEEPER.with("reconfigEnabled=true ", "")),
                Arguments.of("ZOO_RECONFIG_ENABLED", BITNAMI_ZOOKEEPER),
                Arguments.of(
                        "A single server runs standalone",
                        new RunningSet(ZOOKEEPER
                                .with("replicas: 3", "replicas: 1")
                                .text()
                                .replaceFirst(" server\\.2=.*", ""))),
                Arguments.of(
                        "no user named super", ZOOKEEPER.with("DigestAuthenticationProvider.superDigest", "other")),
                Arguments.of("no user named super", ZOOKEEPER.with("super:abc", "admin:abc")),
                Arguments.of(
                        "Clients log in with SASL",
                        ZOOKEEPER.with(
                                "snapCount=5000",
                                "authProvider.1=org.apache.zookeeper.server.auth.SASLAuthenticationProvider")),
                Arguments.of("each other with SASL", ZOOKEEPER.with("snapCount=5000", "quorum.auth.enableSasl=true")),
                Arguments.of(
                        "has observers",
                        ZOOKEEPER.with("zk-2.zk-headless:2888:3888", "zk-2.zk-headless:2888:3888:observer")),
                Arguments.of(
                        "lists itself as 0.0.0.0",
                        ZOOKEEPER.with(
                                "exec /docker",
                                "ZOO_SERVERS=${ZOO_SERVERS/$HOSTNAME.zk-headless/0.0.0.0}; exec /docker")),
                Arguments.of("these do on 2182", ZOOKEEPER.with(";2181", ";0.0.0.0:2182")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("obstacles")
    void eachObstacleComesAloneWithItsEdit(String words, RunningSet running) {
        assertThat(SURVEYOR.survey(running.set(), "next", running))
                .isInstanceOfSatisfying(
                        Survey.Blocked.class,
                        blocked -> assertThat(blocked.obstacles())
                                .singleElement()
                                .asString()
                                .contains(words));
    }

    @Test
    void theSpecMatchesWhatRuns() {
        ClusterSpec spec = adoptable(ETCD).spec();
        assertThat(spec.pods().version()).isEqualTo("3.5.33");
        assertThat(spec.pods().image()).isEmpty();
        assertThat(spec.tls()).isFalse();
        assertThat(spec.storageSize()).isEqualTo("12Gi");
        assertThat(spec.storageClass()).contains("fast");
        assertThat(spec.pods().requests()).isEqualTo(Map.of("cpu", "250m", "memory", "512Mi"));
        assertThat(spec.pods().config()).isEqualTo(Map.of("auto-compaction-retention", "1h", "snapshot-count", "5000"));
        assertThat(spec.pods().labels()).as("without the Service's selector").isEqualTo(Map.of("team", "a"));
        assertThat(spec.pods().placement().toString())
                .contains("{quorate.dev/cluster=next}", "{app=batch}")
                .doesNotContain("app=kv");
        assertThat(adoptable(ZOOKEEPER).spec().pods().config())
                .isEqualTo(Map.of("snapCount", "5000", "tickTime", "1000"));
    }

    @Test
    void aFileTakesThePlaceOfFlagsAndVariables() {
        assertThat(adoptable(withFile("grpc-keepalive-timeout: 5000000000"))
                        .spec()
                        .pods()
                        .config())
                .isEqualTo(Map.of("grpc-keepalive-timeout", "5000000000ns"));
    }

    @Test
    void onlyAnImageWithTheStockLayoutIsKept() {
        assertThat(adoptable(ETCD.with("gcr.io/etcd-development", "localhost"))
                        .spec()
                        .pods()
                        .image())
                .contains("localhost/etcd:v3.5.33");
        assertThat(adoptable(ZOOKEEPER.with("image: ", "image: localhost/"))
                        .spec()
                        .pods()
                        .image())
                .contains("localhost/zookeeper:3.9.5");
        assertThat(adoptable(ZOOKEEPER.with("image: ", "image: someone/"))
                        .spec()
                        .pods()
                        .image())
                .isEmpty();
        assertThat(adoptable(BITNAMI_ETCD).spec().pods().image()).isEmpty();
    }

    @Test
    void theServicesOfClientsAreInheritedWithoutTheirOwnersMarks() {
        Survey.Adoptable survey = adoptable(
                ETCD.and(
                        "{apiVersion: v1, kind: Service, metadata: {name: first}, spec: {selector: {statefulset.kubernetes.io/pod-name: kv-0}, ports: [{port: 2379}]}}"));
        assertThat(survey.inheritance().ports()).isEqualTo(Map.of("client", 2379));
        assertThat(survey.inheritance().hostNames())
                .containsExactlyInAnyOrder("kv", "kv.db", "kv.db.svc", "*.kv.db.svc");
        assertThat(survey.inheritance().services())
                .singleElement()
                .extracting(Inheritance.ClientService::manifest)
                .asString()
                .contains("10.0.0.7", "example.org/note", "team", "\"port\":80")
                .doesNotContain("u-1", "resourceVersion", "status", "argocd", "elm", "fluxcd");
        assertThat(survey.notes())
                .anyMatch(it -> it.endsWith("will reach nothing: first."))
                .anyMatch(it -> it.contains("next-N.next-peers.db.svc"));
        assertThat(adoptable(ZOOKEEPER).inheritance().services())
                .extracting(Inheritance.ClientService::name)
                .containsExactly("zk-headless");
    }

    @Test
    void bitnamisLoginAndTokenKeyAreFoundInTheirSecrets() {
        Survey.Adoptable survey = adoptable(BITNAMI_ETCD
                .variable("ETCD_ROOT_PASSWORD_FILE", "value: /files/root")
                .variable("ETCD_AUTH_TOKEN", "value: 'jwt,priv-key=/files/key.pem,sign-method=RS256,ttl=10m'"));
        assertThat(survey.inheritance().transport())
                .isEqualTo(
                        new Transport(Security.PLAIN, Security.PLAIN, 0, false, true, "jwt,sign-method=RS256,ttl=10m"));
        assertThat(survey.spec().adopt())
                .contains(new AdoptionSource(
                        "kv",
                        Optional.empty(),
                        Optional.of(new SecretKey("files", "root")),
                        Optional.of(new SecretKey("files", "key.pem"))));
        assertThat(survey.spec().pods().config()).doesNotContainKey("auth-token");
    }

    @Test
    void bitnamisZooKeeperKeepsBothClientPorts() {
        Survey.Adoptable survey = adoptable(BITNAMI_ZOOKEEPER
                .variable("ZOO_RECONFIG_ENABLED", "value: 'yes'")
                .variable("ZOO_TLS_CLIENT_ENABLE", "value: 'true'")
                .variable("ZOO_TLS_CLIENT_AUTH", "value: none")
                .variable("ZOO_CFG_globalOutstandingLimit", "value: '9'"));
        assertThat(survey.inheritance().transport())
                .isEqualTo(new Transport(Security.TLS, Security.PLAIN, 3181, true, false, ""));
        assertThat(survey.spec().pods().config()).containsEntry("globalOutstandingLimit", "9");
        assertThat(survey.notes()).anyMatch(it -> it.contains("is a keystore"));
    }

    @Test
    void whatHasBeenPutRightIsNoObstacle() {
        adoptable(withRelease(10, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"));
        adoptable(ETCD.and(
                "{apiVersion: v1, kind: Service, metadata: {name: next, labels: {quorate.dev/cluster: next}}}"));
        adoptable(ETCD.and(
                POLICY.formatted("{podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {team: a}}}]}]}")));
        assertThat(adoptable(ZOOKEEPER.with("DigestAuthenticationProvider.superDigest=super:abc=", "skipACL=yes"))
                        .notes())
                .anyMatch(it -> it.contains("check ACLs"));
        assertThat(adoptable(ETCD.with(
                                "  replicas: 3",
                                "  replicas: 3\n  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}"))
                        .notes())
                .anyMatch(it -> it.contains("deletes the old claims"));
    }

    @Test
    void whatOnlyAnOptionSuppliesStopsOnlyTheCommand() {
        Map.of(
                        "--authority-secret",
                        withTls(pemOf(AUTHORITY)),
                        "--version",
                        ETCD.with("v3.5.33", "latest"),
                        "--password-secret",
                        ZOOKEEPER)
                .forEach((option, running) -> {
                    adoptable(running);
                    assertThat(asCommand(running, Choices.NONE))
                            .isInstanceOf(Survey.Blocked.class)
                            .asString()
                            .contains(option);
                });
    }

    @Test
    void theAuthorityMustBeThatOfTheOldCertificates() {
        CertificateAuthority stranger = authority();
        RunningSet running = withTls(pemOf(AUTHORITY))
                .secret(
                        "right",
                        Map.of(
                                "tls.crt",
                                pemOf(AUTHORITY),
                                "tls.key",
                                Pem.write(AUTHORITY.keyAndCertificate().key())))
                .secret(
                        "wrong",
                        Map.of(
                                "tls.crt",
                                pemOf(stranger),
                                "tls.key",
                                Pem.write(stranger.keyAndCertificate().key())));
        assertThat(asCommand(running, authorityIn("wrong"))).asString().contains("not the members' authority");
        assertThat(asCommand(running, authorityIn("absent"))).asString().contains("The Secret absent is missing");
        assertThat(asCommand(running, authorityIn("right"))).isInstanceOfSatisfying(Survey.Adoptable.class, survey -> {
            assertThat(survey.spec().tls()).isTrue();
            assertThat(survey.spec().adopt().flatMap(AdoptionSource::authoritySecret))
                    .contains("right");
            assertThat(survey.inheritance().transport())
                    .isEqualTo(new Transport(Security.MUTUAL_TLS, Security.PLAIN, 0, false, false, ""));
            assertThat(survey.inheritance().hostNames()).contains("kv.example.org");
        });
    }

    private static RunningSet withVariablesFromSecret(RunningSet running, String... names) {
        return running.with("          env:", "          envFrom: [{secretRef: {name: more}}]\n          env:")
                .secret("more", Stream.of(names).collect(Collectors.toMap(name -> name, name -> "hunter2")));
    }

    @Test
    void ofASecretsVariablesOnlyTheNamesAreTold() {
        Survey.Adoptable survey =
                adoptable(withVariablesFromSecret(BITNAMI_ETCD, "ETCD_ROOT_PASSWORD", "ETCD_LOG_LEVEL"));
        assertThat(survey.spec().adopt().flatMap(AdoptionSource::password))
                .contains(new SecretKey("more", "ETCD_ROOT_PASSWORD"));
        assertThat(survey.notes()).anyMatch(it -> it.endsWith("in the pod: log-level."));
        assertThat(survey.toString()).doesNotContain("hunter2");
    }

    @Test
    void aConfigurationThatAScriptWritesIsRead() {
        RunningSet scripted = ZOOKEEPER
                .with(
                        "exec /docker",
                        "echo reconfigEnabled=true >> /conf/zoo.cfg; echo initLimit=30 >> /conf/zoo.cfg; exec /docker")
                .with("reconfigEnabled=true snapCount", "snapCount");
        assertThat(adoptable(scripted).spec().pods().config()).containsEntry("initLimit", "30");
    }
}
