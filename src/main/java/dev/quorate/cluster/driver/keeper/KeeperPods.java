package dev.quorate.cluster.driver.keeper;

import static dev.quorate.cluster.driver.ContainerParts.httpProbe;
import static dev.quorate.cluster.driver.ContainerParts.port;
import static dev.quorate.cluster.driver.ContainerParts.tcpProbe;
import static dev.quorate.cluster.driver.ContainerParts.variable;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.api.model.Container;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The stock image's container. */
final class KeeperPods implements EnginePods {
    /** Later releases serve the data beside /ready, to anyone, which would undo TLS. */
    private static final Version OPEN_HTTP_API = Version.parse("25.12").orElseThrow();

    @Override
    public int clientPort() {
        return KeeperServer.CLIENT_PORT;
    }

    @Override
    public long user() {
        return 101;
    }

    @Override
    public Container container(ClusterNames names, String member, PodValues values) {
        boolean health = !names.tls()
                || Version.parse(values.version())
                        .filter(it -> it.isBefore(OPEN_HTTP_API))
                        .isPresent();
        KeeperXml xml = KeeperXml.of(names, member, values.config(), health);
        return ContainerParts.scripted(names, "engines/keeper/start.sh", KeeperXml.DATA)
                .addToEnv(
                        variable("QUORATE_BEFORE_SERVERS", xml.beforeServers()),
                        variable("QUORATE_AFTER_SERVERS", xml.afterServers()))
                .withPorts(port("client", KeeperServer.CLIENT_PORT), port("raft", KeeperServer.RAFT_PORT))
                .withReadinessProbe(
                        health ? httpProbe("/ready", KeeperXml.HEALTH_PORT) : tcpProbe(KeeperServer.CLIENT_PORT))
                .build();
    }

    /** Keeper heeds start_as_follower at every start, so a member that has served must not keep it. */
    @Override
    public Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        return ContainerParts.startup(
                boot,
                peers.stream()
                        .map(peer -> KeeperXml.server(
                                KeeperServer.of(names, peer.name()),
                                boot == Boot.JOIN && peer.equals(member) && peers.size() > 1))
                        .collect(Collectors.joining("\n")));
    }
}
