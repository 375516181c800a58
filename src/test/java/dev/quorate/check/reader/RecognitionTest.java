package dev.quorate.check.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellVariables;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecognitionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{image: 'mirror.test:5000/a/etcd-arm64:3.5.21-0@sha256:abc'}",
                "{image: etcd, args: [--name=gateway]}",
                "{image: 'etcd-exporter:1'}, {image: etcd}",
                "{image: etcd, command: [sh, -c, 'while true; do etcdctl defrag; done']}, {image: etcd, command: [etcd]}",
                "{image: etcd, command: [sh, -c, 'etcdctl member add a; exec /usr/local/bin/etcd']}",
                "{image: 'acme/kv:1', command: [/sbin/tini, --, /usr/bin/etcd]}",
                "{image: 'bitnami/zookeeper:3.9', command: [/scripts/setup.sh]}",
                "{image: 'confluentinc/cp-zookeeper:7.9.0', command: [bash, -c, 'export ID=1 && /etc/confluent/docker/run']}",
                "{image: zookeeper, command: [java, -cp, lib, QuorumPeerMain]}",
                "{image: clickhouse/clickhouse-server, command: [clickhouse, keeper]}",
                "{image: cockroachdb/cockroach, args: [shell, -ecx, 'exec /cockroach/cockroach start --join=a']}",
                "{image: cockroachdb/cockroach, args: [start, --insecure]}",
                "{image: 'rancher/hardened-etcd:v3.5.16-k3s1'}",
                "{image: acme/zookeeper-fips}",
                "{image: acme/dhi-clickhouse-keeper}",
                "{image: acme/ironbank/cockroachdb, args: [start]}",
                "{image: acme/kv, args: ['--initial-cluster=a-0=http://a-0.a:2380']}",
                "{image: acme/kv, command: [/kv, --listen-peer-urls, 'http://0.0.0.0:2380']}",
                "{image: acme/kv, env: [{name: ETCD_LISTEN_PEER_URLS, value: 'http://0.0.0.0:2380'}]}",
                "{image: acme/coord, command: [/start.sh], ports: [{containerPort: 2888}, {containerPort: 3888}]}",
                "{image: acme/coord, env: [{name: ZOO_SERVERS, value: 'server.1=a-0.a:2888:3888'}]}",
                "{image: acme/jre, command: [java, -cp, '/lib/*', org.apache.zookeeper.server.quorum.QuorumPeerMain, zoo.cfg]}",
                "{image: acme/coord, ports: [{containerPort: 9181}, {containerPort: 9234}]}",
                "{image: acme/sql, args: [start, '--join=a-0.a:26257']}",
                "{image: apachepulsar/pulsar, command: [sh, -c, 'OPTS=-Da exec bin/pulsar zookeeper']}",
                "{image: apachepulsar/pulsar, command: [bin/pulsar-daemon, start, zookeeper]}",
                "{image: apache/kafka, command: [/opt/kafka/bin/zookeeper-server-start.sh, zk.properties]}"
            })
    void aServerIsAnEnsemble(String containers) {
        assertThat(ensembles("", containers)).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{image: etcd, command: [etcd, grpc-proxy, start]}",
                "{image: etcd, args: [gateway, start]}",
                "{image: etcd, args: [--proxy=on]}",
                "{image: etcd, command: [sh, -c, 'while true; do etcdctl snapshot save /var/lib/etcd; sleep 60; done']}",
                "{image: bitnami/etcd, args: [sleep, infinity]}",
                "{image: zookeeper, command: [tail, -f, /dev/null]}",
                "{image: etcd-operator}",
                "{image: etcd-backup-fips}",
                "{image: etcd-fips, args: [grpc-proxy, start]}",
                "{image: hardened-etcd, command: [etcdctl, defrag]}",
                "{image: acme/kv, args: [gateway, start, '--initial-cluster=a=http://a:2380']}",
                "{image: acme/kv, command: [/tool, snapshot, restore, '--initial-cluster=a=http://a:2380']}",
                "{image: acme/kv, command: [tail, -f, /dev/null], env: [{name: ETCD_INITIAL_CLUSTER, value: 'a=http://a:2380'}]}",
                "{image: pingcap/dm, args: ['--initial-cluster=a=http://a:2380', '--peer-urls=http://a:2380']}",
                "{image: rancher/kine, args: ['--listen-address=0.0.0.0:2379'], ports: [{containerPort: 2379}]}",
                "{image: kube-apiserver, command: [kube-apiserver, '--etcd-servers=http://a:2379']}",
                "{image: app, env: [{name: ETCD_ENDPOINTS, value: 'a:2379'}, {name: ZOO_SERVERS, value: 'zk:2181'}]}",
                "{image: haproxy, ports: [{containerPort: 26257}, {containerPort: 2181}]}",
                "{image: yugabyte, args: [start, '--join=a-0.a']}",
                "{image: acme/sql, args: [start-single-node, --max-sql-memory=.25]}",
                "{image: apachepulsar/pulsar, command: [sh, -c, 'until bin/pulsar zookeeper-shell ls /; do sleep 1; done; exec bin/pulsar bookie']}",
                "{image: zookeeper-exporter}",
                "{image: etcd/dashboard}",
                "{image: kafka, env: [{name: ZOOKEEPER, value: 'zookeeper:2181'}]}",
                "{image: clickhouse/clickhouse-server}",
                "{image: cockroachdb/cockroach, args: [sql]}",
                "{image: cockroachdb/cockroach, command: [sleep, '2147483648']}",
                "{image: cockroachdb/cockroach, args: [start-single-node]}",
                "{image: app, command: [sh, -c, 'echo etcd; mkdir /var/lib/etcd']}"
            })
    void aLookAlikeIsNot(String containers) {
        assertThat(ensembles("", containers)).isZero();
    }

    @Test
    void theAnnotationAndTheOwnerDecideFirst() {
        assertThat(ensembles(", annotations: {quorate.dev/engine: zookeeper}", "{image: acme/coord}"))
                .isOne();
        assertThat(ensembles(", annotations: {quorate.dev/engine: none}", "{image: etcd}"))
                .isZero();
        assertThat(ensembles(", ownerReferences: [{apiVersion: druid.gardener.cloud/v1alpha1}]", "{image: etcd}"))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"2380, 1", "8080, 0"})
    void sharedVariablesAreASignOnlyBesideThePeerPort(int port, int ensembles) {
        String text = """
     {apiVersion: v1, kind: ConfigMap, metadata: {name: kv}, data: {ETCD_INITIAL_CLUSTER: 'a-0=http://a-0.a:2380'}}
     ---
     {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {template: {spec: {containers: [
       {image: acme/kv, envFrom: [{configMapRef: {name: kv}}], ports: [{containerPort: %d}]}]}}}}
     """.formatted(port);

        assertThat(Checks.check(null, "---\n" + text).coverage().ensembles()).isEqualTo(ensembles);
    }

    @Test
    void aRenamedImageWithKeepersConfigurationIsOne() {
        String text = Checks.fixture("keeper")
                .replace("clickhouse/clickhouse-keeper:", "acme/coord:")
                .replace("</keeper_server>", "<raft_configuration/></keeper_server>");

        assertThat(Checks.check(null, text).coverage().ensembles()).isOne();
    }

    @Test
    void aClickHouseServerWithKeeperInsideIsOne() {
        String text =
                Checks.fixture("keeper").replace("clickhouse/clickhouse-keeper:", "clickhouse/clickhouse-server:");

        assertThat(Checks.check(null, text).coverage().ensembles()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# etcdctl member add",
                "set -euo pipefail\necho \"etcdctl member add; done at $(date)\" >&2\nexit 0",
                "join() {\n  if true; then etcdctl member add; fi\n}\nfunction other { curl x; }\necho later",
                "log() { echo \"$1\" >> /tmp/join.log; }\nlog joining",
                "case $A in a|b) echo one ;; *) : ;; esac",
                "if [[ $HOST =~ (.*)-([0-9]+)$ ]]; then X=$((1 + 2)); fi",
                "again() { again; }; again"
            })
    void aScriptThatOnlyPrintsDoesNothing(String script) {
        assertThat(launch(script).doesNothing()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "join() { etcdctl member add; }\njoin",
                "OUT=$(etcdctl member add)",
                "echo \"`etcdctl member add`\"",
                "echo rqld > /dev/tcp/localhost/9181",
                "echo rqld | nc localhost 9181",
                ". /scripts/join.sh",
                "echo etcdctl member add | sh",
                "case $A in a) echo ;; *) curl x ;; esac",
                "[[ -f x ]] || $JOIN",
                "echo 'it''s' # \"\npython3 <<EOF\nprint(1)\nEOF"
            })
    void aScriptThatRunsAnythingElseMayDoItsJob(String script) {
        assertThat(launch(script).doesNothing()).isFalse();
    }

    private static LaunchedCommands launch(String script) {
        return new LaunchedCommands(
                List.of("/bin/bash", "-ec", script), new ShellVariables(), path -> Optional.empty());
    }

    private static int ensembles(String metadata, String containers) {
        String text =
                "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a%s}, spec: {replicas: 3, template: {spec: {containers: [%s]}}}}"
                        .formatted(metadata, containers);
        assertThat(Checks.file("a", text).manifests()).hasSize(1);
        return Checks.check(null, text).coverage().ensembles();
    }
}
