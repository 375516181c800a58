package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.driver.zookeeper.ZooKeeperEngine;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import dev.quorate.operator.resources.Credentials;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** A new operator takes over what an earlier one left, and restarts no member for it. */
class OperatorUpgradeTest {
    private static final String RECORD = ClusterNames.recordOf(World.NAME);

    private final World world = World.running(Flavour.LIKE_ETCD, 3);

    @Test
    void aSettledClusterIsLeftAlone() {
        Map<String, String> pods = podUids();
        takeOver("record-1-settled.yaml");
        ConfigMap record = world.api.find(ConfigMap.class, RECORD).orElseThrow();

        world.run(60);

        assertThat(world.is(ClusterStatus.READY)).isTrue();
        assertThat(world.api.find(ConfigMap.class, RECORD)).contains(record);
        assertThat(podUids()).isEqualTo(pods);
    }

    @Test
    void aResizeGoesOn() {
        Map<String, String> pods = podUids();
        world.user.set("replicas", 5);
        world.runUntil(
                "learning",
                () -> world.record()
                        .flatMap(it -> it.member("demo-3"))
                        .filter(it -> it.stage() == MemberRecord.Stage.LEARNING)
                        .isPresent());
        takeOver("record-1-resizing.yaml");

        world.settle();

        assertThat(world.engine.requests)
                .containsExactly("ADD demo-3", "PROMOTE demo-3", "ADD demo-4", "PROMOTE demo-4");
        assertThat(podUids()).hasSize(5).containsAllEntriesOf(pods);
    }

    @Test
    void aRestartGoesOnAndTakesEachMemberOnce() {
        String operation = world.user.ask("Restart", null, 600);
        world.runUntil("restarting", () -> !world.hasLivePod("demo-2"));
        takeOver("record-1-restarting.yaml");

        assertThat(world.outcomeOf(operation).phase()).isEqualTo("Succeeded");
        assertThat(world.api.events)
                .filteredOn(it -> it.startsWith("Restart demo-"))
                .containsExactlyInAnyOrder("Restart demo-0", "Restart demo-1", "Restart demo-2");
    }

    @Test
    void anotherSpellingIsTheSameRevision() {
        assertThat(
                        revision(
                                "{version: v3.5.16, replicas: 5, config: {}, resources: {limits: {memory: 1024Mi, cpu: 500m}, requests: {}}}"))
                .isEqualTo(revision("{resources: {limits: {cpu: 0.5, memory: 1Gi}}, version: 3.5.16}"))
                .isNotEqualTo(revision("{resources: {limits: {cpu: 0.5, memory: 1G}}, version: 3.5.16}"));
    }

    @Test
    void credentialsKeepTheirStamp() {
        assertThat(new Credentials(Optional.empty(), Optional.empty(), "secret", "")
                        .fingerprint(new ZooKeeperEngine().pods()))
                .isEqualTo("cef748b9-c74b");
        assertThat(new Credentials(Optional.empty(), Optional.empty(), "", "").fingerprint(new EtcdEngine().pods()))
                .isEqualTo("7215ee9c-7d9d");
    }

    /** The earlier operator ran in a world of its own, where the same objects had other UIDs. */
    private void takeOver(String file) {
        Map<String, String> data = new TreeMap<>(
                new Yaml().<Map<String, String>>load(Checks.read(Path.of("src/test/resources/stored", file))));
        Pattern uid = Pattern.compile("uid-\\d+(?=\")");
        var uids = uid.matcher(world.api
                        .find(ConfigMap.class, RECORD)
                        .orElseThrow()
                        .getData()
                        .get("record.json"))
                .results()
                .iterator();
        data.put(
                "record.json",
                uid.matcher(data.get("record.json"))
                        .replaceAll(old -> uids.next().group()));
        assertThat(uids).isExhausted();
        world.api.edit(ConfigMap.class, RECORD, record -> record.setData(data));
        world.restartOperator();
    }

    private Map<String, String> podUids() {
        return world.api.all(Pod.class).stream()
                .collect(Collectors.toMap(
                        SimulatedApi::name, pod -> pod.getMetadata().getUid()));
    }

    private static String revision(String spec) {
        return ClusterSpec.of(new Yaml().load(spec)).pods().revision();
    }
}
