package dev.quorate.cluster.driver.cockroach;

import static dev.quorate.cluster.driver.ContainerParts.httpProbe;
import static dev.quorate.cluster.driver.ContainerParts.mount;
import static dev.quorate.cluster.driver.ContainerParts.port;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.MemberRecord;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stock image's container. A node would reread its certificate on SIGHUP, which nothing sends. */
final class CockroachPods implements EnginePods {
    static final String BINARY = "/cockroach/cockroach";

    private static final String DATA = "/cockroach/cockroach-data";
    private static final int MOST_JOIN_ADDRESSES = 5;
    private static final Map<String, String> DEFAULTS =
            Map.of("cache", ".25", "max-sql-memory", ".25", "log", "{sinks: {stderr: {filter: INFO}}}");

    /** What the server and its command line both need. The name keeps a node from joining another cluster at a reused address. */
    static List<String> commonFlags(ClusterNames names) {
        return List.of(names.tls() ? "--certs-dir=/tmp/certs" : "--insecure", "--cluster-name=" + names.name());
    }

    @Override
    public int clientPort() {
        return CockroachNode.SQL_PORT;
    }

    @Override
    public long user() {
        return 1000;
    }

    @Override
    public String memberSubject(ClusterNames names) {
        return "node";
    }

    @Override
    public String clientSubject(ClusterNames names) {
        return "root";
    }

    /** A node that is told to stop first moves its leases and lets its clients finish. */
    @Override
    public Duration gracePeriod() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Container container(ClusterNames names, String member, PodValues values) {
        Map<String, String> flags = new TreeMap<>(DEFAULTS);
        flags.putAll(values.config());
        flags.put("store", DATA + "/store");
        flags.put("listen-addr", "0.0.0.0:" + CockroachNode.SQL_PORT);
        flags.put("http-addr", "0.0.0.0:" + CockroachNode.HTTP_PORT);
        flags.put("advertise-addr", CockroachNode.of(names, member).address());
        ContainerBuilder container = ContainerParts.scripted(names, "engines/cockroach/start.sh", DATA)
                .withArgs(Stream.concat(
                                flags.entrySet().stream().map(it -> "--" + it.getKey() + "=" + it.getValue()),
                                commonFlags(names).stream())
                        .map(EnginePods::literal)
                        .toList())
                .withPorts(port("client", CockroachNode.SQL_PORT), port("http", CockroachNode.HTTP_PORT))
                .withReadinessProbe(httpProbe("/health?ready=1", CockroachNode.HTTP_PORT));
        if (names.tls()) {
            container.addToVolumeMounts(mount(CLIENT_VOLUME, "/client"));
        }
        return container.build();
    }

    /** The oldest, since the newest leave first. */
    @Override
    public Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        return ContainerParts.startup(
                boot,
                peers.stream()
                        .limit(MOST_JOIN_ADDRESSES)
                        .map(peer -> CockroachNode.of(names, peer.name()).address())
                        .collect(Collectors.joining(",")));
    }

    /** A node looks at its free space before it opens the store. */
    @Override
    public boolean reportsFullDisk(String terminationMessage) {
        return EnginePods.super.reportsFullDisk(terminationMessage)
                || terminationMessage.contains(": out of disk space");
    }

    /** It leaves a file with its reason, and prints that at every later start. Kubernetes keeps only the end of it. */
    @Override
    public boolean reportsDamage(String terminationMessage) {
        return Stream.of("replica inconsistency was detected", "A file preventing this node from restarting")
                .anyMatch(terminationMessage::contains);
    }
}
