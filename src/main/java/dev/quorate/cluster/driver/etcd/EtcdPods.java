package dev.quorate.cluster.driver.etcd;

import static dev.quorate.cluster.driver.ContainerParts.httpProbe;
import static dev.quorate.cluster.driver.ContainerParts.mount;
import static dev.quorate.cluster.driver.ContainerParts.port;
import static dev.quorate.cluster.driver.MemberHttp.url;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stock image has no shell, so all is said in flags and variables. */
final class EtcdPods implements EnginePods {
    static final int CLIENT_PORT = 2379;
    private static final int PEER_PORT = 2380;
    private static final int HEALTH_PORT = 2381;
    private static final String DATA = "/var/lib/etcd";
    private static final String TLS = "/etc/etcd/tls/";
    private static final String TOKEN = "/etc/etcd/token/";
    private static final long NOBODY = 65_532;
    private static final Version FLAGS_GRADUATE = new Version(3, 6, 0);

    /** Without these a member that comes back can depose a healthy leader. */
    private static final Map<String, String> DEFAULTS =
            Map.of("pre-vote", "true", "initial-election-tick-advance", "false");

    static String peerUrl(ClusterNames names, String member) {
        return url(names.transport().peers(), names.host(member), PEER_PORT);
    }

    @Override
    public int clientPort() {
        return CLIENT_PORT;
    }

    @Override
    public long user() {
        return NOBODY;
    }

    @Override
    public boolean takesGivenPassword() {
        return true;
    }

    @Override
    public boolean rereadsCertificate() {
        return true;
    }

    /** Once authentication is on, the gateway turns away a certificate that has a common name. */
    @Override
    public String clientSubject(ClusterNames names) {
        return names.transport().login() ? "" : EnginePods.super.clientSubject(names);
    }

    @Override
    public Container container(ClusterNames names, String member, PodValues values) {
        ContainerBuilder container = new ContainerBuilder()
                .withCommand("/usr/local/bin/etcd")
                .withArgs(flags(names, member, values).entrySet().stream()
                        .map(flag -> EnginePods.literal("--" + flag.getKey() + "=" + flag.getValue()))
                        .toList())
                .withPorts(ContainerParts.ports(
                        names,
                        List.of(CLIENT_PORT, PEER_PORT),
                        port("client", CLIENT_PORT),
                        port("peer", PEER_PORT),
                        port("metrics", HEALTH_PORT)))
                // A full database must stay reachable, or nobody could make room in it.
                .withReadinessProbe(httpProbe("/health?exclude=NOSPACE", HEALTH_PORT))
                .withVolumeMounts(mount(DATA_VOLUME, DATA));
        if (names.tls()) {
            container
                    .addNewVolumeMountLike(mount(TLS_VOLUME, TLS))
                    .withReadOnly(true)
                    .endVolumeMount();
        }
        if (!names.transport().signedTokens().isEmpty()) {
            container
                    .addNewVolumeMountLike(mount(TOKEN_VOLUME, TOKEN))
                    .withReadOnly(true)
                    .endVolumeMount();
        }
        return container.build();
    }

    private static Map<String, String> flags(ClusterNames names, String member, PodValues values) {
        Map<String, String> flags = new TreeMap<>(DEFAULTS);
        flags.putAll(values.config());
        flags.put("name", member);
        flags.put("data-dir", DATA + "/data");
        flags.put("listen-client-urls", url(names, "0.0.0.0", CLIENT_PORT));
        flags.put("listen-peer-urls", url(names.transport().peers(), "0.0.0.0", PEER_PORT));
        flags.put("listen-metrics-urls", "http://0.0.0.0:" + HEALTH_PORT);
        flags.put("advertise-client-urls", url(names, names.host(member), CLIENT_PORT));
        flags.put("initial-advertise-peer-urls", peerUrl(names, member));
        Transport transport = names.transport();
        // An authority makes etcd demand certificates. Peers need it all the same, to check those that they call.
        secure(flags, "", transport.clients(), transport.clients() == Security.MUTUAL_TLS);
        secure(flags, "peer-", transport.peers(), /* trusts= */ true);
        if (transport.peers().isCertified()) {
            // etcd would check a peer's address by reverse DNS, which lags behind a new pod.
            boolean old = Version.parse(values.version())
                    .filter(it -> it.isBefore(FLAGS_GRADUATE))
                    .isPresent();
            flags.put((old ? "experimental-" : "") + "peer-skip-client-san-verification", "true");
            // The name tells members from clients, but old members have names of their own.
            if (names.adoption() == null) {
                flags.put("peer-cert-allowed-cn", names.name());
            }
        }
        if (!transport.signedTokens().isEmpty()) {
            flags.put("auth-token", transport.signedTokens() + ",priv-key=" + TOKEN + TOKEN_KEY_FILE);
        }
        return flags;
    }

    private static void secure(Map<String, String> flags, String side, Security security, boolean trusts) {
        if (security == Security.SELF_SIGNED) {
            flags.put(side + "auto-tls", "true");
        }
        if (security.isCertified()) {
            flags.put(side + "cert-file", TLS + CERTIFICATE_FILE);
            flags.put(side + "key-file", TLS + KEY_FILE);
            if (trusts) {
                flags.put(side + "trusted-ca-file", TLS + AUTHORITY_FILE);
            }
        }
        if (security == Security.MUTUAL_TLS) {
            flags.put(side + "client-cert-auth", "true");
        }
    }

    /** etcd reads these only when it has no log, and will not start from a list that lacks its own name. */
    @Override
    public Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        Stream<String> old = names.listedOldMembers().stream()
                .flatMap(it -> Stream.of(it.address().split(",")).map(url -> it.name() + "=" + url));
        Stream<String> own = peers.stream().map(peer -> peer.name() + "=" + peerUrl(names, peer.name()));
        String list = boot == Boot.RESUME
                ? "only-with-its-own-data=" + url(names.transport().peers(), "localhost", PEER_PORT)
                : Stream.concat(old, own).collect(Collectors.joining(","));
        return Map.of(
                "ETCD_INITIAL_CLUSTER", list, "ETCD_INITIAL_CLUSTER_STATE", boot == Boot.FOUND ? "new" : "existing");
    }

    @Override
    public Optional<List<String>> replayer() {
        return Optional.of(EtcdSeedCommands.replayer());
    }

    @Override
    public Optional<List<String>> converter(ClusterNames names, JobOrder.Seed order, PodValues values, Instant now) {
        return Optional.of(EtcdSeedCommands.converter(names, order, values, now));
    }

    @Override
    public boolean reportsEmptyStore(String terminationMessage) {
        return terminationMessage.contains("couldn't find local name");
    }
}
