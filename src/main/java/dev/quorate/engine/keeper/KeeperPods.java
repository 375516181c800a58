package dev.quorate.engine.keeper;

import dev.quorate.engine.Containers;
import dev.quorate.engine.PodDesign;
import dev.quorate.engine.PodDesign.Boot;
import dev.quorate.engine.Site;
import dev.quorate.model.Version;
import dev.quorate.plan.MemberRecord;
import dev.quorate.plan.PodValues;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The stock image's container. */
final class KeeperPods implements PodDesign {
    /** Later releases serve the data beside /ready, to anyone, which would undo TLS. */
    private static final Version OPEN_HTTP_API = Version.parse("25.12").orElseThrow();

    @Override
    public int clientPort() {
        return Server.CLIENT_PORT;
    }

    @Override
    public long user() {
        return 101;
    }

    @Override
    public boolean needsPassword() {
        return false;
    }

    @Override
    public boolean rereadsCertificate() {
        return false;
    }

    @Override
    public Container container(Site site, String member, PodValues values) {
        boolean health = !site.tls()
                || Version.parse(values.version())
                        .filter(it -> it.isBefore(OPEN_HTTP_API))
                        .isPresent();
        KeeperXml xml = KeeperXml.of(site, member, values.config(), health);
        ContainerBuilder container = Containers.scripted("engines/keeper/start.sh", KeeperXml.DATA)
                .addToEnv(
                        Containers.variable("QUORATE_BEFORE_SERVERS", xml.beforeServers()),
                        Containers.variable("QUORATE_AFTER_SERVERS", xml.afterServers()))
                .withPorts(Containers.port("client", Server.CLIENT_PORT), Containers.port("raft", Server.RAFT_PORT))
                .withReadinessProbe(
                        health
                                ? Containers.httpProbe("/ready", KeeperXml.HEALTH_PORT)
                                : Containers.tcpProbe(Server.CLIENT_PORT));
        if (site.tls()) {
            container.addToVolumeMounts(Containers.mount(TLS_VOLUME, KeeperXml.TLS));
        }
        return container.build();
    }

    /** Keeper heeds start_as_follower at every start, so a member that has served must not keep it. */
    @Override
    public Map<String, String> startup(Site site, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        return Containers.startup(
                boot,
                peers.stream()
                        .map(peer -> KeeperXml.server(
                                Server.of(site, peer.name()),
                                boot == Boot.JOIN && peer.equals(member) && peers.size() > 1))
                        .collect(Collectors.joining("\n")));
    }

    @Override
    public boolean reportsEmptyStore(String lastWords) {
        return Containers.reportsEmptyStore(lastWords);
    }
}
