package dev.quorate.cluster.driver.zookeeper;

import static dev.quorate.cluster.driver.ContainerParts.port;
import static dev.quorate.cluster.driver.ContainerParts.variable;
import static java.util.stream.Collectors.joining;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.model.value.Quantity;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The official image's container. It does not reread its certificate: ZooKeeper can watch the file, but the kubelet
 * changes only a link above it.
 */
final class ZooKeeperPods implements EnginePods {
    static final String START_SCRIPT = "engines/zookeeper/start.sh";
    private static final String LOGGING = "engines/zookeeper/logback.xml";
    private static final String OLDER_LOGGING = "engines/zookeeper/log4j.properties";
    static final String DATA = "/data";

    /** On the claim, since ZooKeeper keeps the membership beside zoo.cfg. */
    private static final String CONFIGURATION = DATA + "/conf";

    private static final long UNLIMITED_MEBIBYTES = 768;

    @Override
    public int clientPort() {
        return ZooKeeperServer.CLIENT_PORT;
    }

    @Override
    public int clientPort(ClusterNames names) {
        return ZooKeeperServer.clientPort(names.transport());
    }

    @Override
    public long user() {
        return 1000;
    }

    @Override
    public boolean needsPassword() {
        return true;
    }

    @Override
    public boolean loadsDataInJobs() {
        return true;
    }

    @Override
    public Container container(ClusterNames names, String member, PodValues values) {
        return ContainerParts.scripted(names, START_SCRIPT, DATA)
                .addToEnv(
                        variable("ZOO_MY_ID", ZooKeeperServer.of(names, member).id()),
                        variable("ZOO_DATA_DIR", DATA),
                        variable("ZOO_CONF_DIR", CONFIGURATION),
                        variable("ZOOCFGDIR", CONFIGURATION),
                        variable("JMXDISABLE", true),
                        variable("QUORATE_SETTINGS", StaticZooCfg.text(names, values.config())),
                        variable("QUORATE_LOGGING", PackagedFiles.text(LOGGING)),
                        variable("QUORATE_OLDER_LOGGING", PackagedFiles.text(OLDER_LOGGING)),
                        variable("QUORATE_MEMORY", memory(values)),
                        memoryLimit(),
                        ContainerParts.password(names))
                .withPorts(ContainerParts.ports(
                        names,
                        List.of(
                                ZooKeeperServer.CLIENT_PORT,
                                clientPort(names),
                                ZooKeeperServer.QUORUM_PORT,
                                ZooKeeperServer.ELECTION_PORT),
                        port("client", clientPort(names)),
                        port("quorum", ZooKeeperServer.QUORUM_PORT),
                        port("election", ZooKeeperServer.ELECTION_PORT)))
                .withReadinessProbe(readiness(names))
                .build();
    }

    @Override
    public Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        Stream<String> old = names.listedOldMembers().stream().map(Adoption.OldMember::address);
        Stream<String> own = peers.stream()
                .sorted(Comparator.comparingInt(MemberRecord::number))
                .map(peer -> ZooKeeperServer.of(names, peer.name()).line());
        return ContainerParts.startup(boot, Stream.concat(old, own).collect(joining("\n")));
    }

    /** In MiB: what the heap is sized from. */
    private static long memory(PodValues values) {
        return mebibytes(values.limits())
                .orElseGet(() -> Math.max(
                        UNLIMITED_MEBIBYTES, mebibytes(values.requests()).orElse(0L)));
    }

    private static Optional<Long> mebibytes(Map<String, String> amounts) {
        return Optional.ofNullable(amounts.get("memory"))
                .flatMap(Quantity::parse)
                .filter(amount -> !amount.isZero())
                .map(amount -> (long) amount.over(Quantity.MEBIBYTE));
    }

    private static EnvVar memoryLimit() {
        return new EnvVarBuilder()
                .withName("QUORATE_MEMORY_LIMIT")
                .withNewValueFrom()
                .withNewResourceFieldRef()
                .withResource("limits.memory")
                .withNewDivisor("1Mi")
                .endResourceFieldRef()
                .endValueFrom()
                .build();
    }

    /** A server states its mode only while it serves, which takes a quorum. */
    private static Probe readiness(ClusterNames names) {
        String check = "exec 3<>/dev/tcp/127.0.0.1/" + ZooKeeperServer.plainPort(names.transport())
                + " && printf srvr >&3 && grep -Eq '^Mode: (leader|follower)' <&3";
        return new ProbeBuilder()
                .withNewExec()
                .withCommand("bash", "-c", check)
                .endExec()
                .withPeriodSeconds(2)
                .withTimeoutSeconds(5)
                .withFailureThreshold(2)
                .build();
    }
}
