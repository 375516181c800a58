package dev.quorate.cluster.driver.zookeeper;

import static java.util.stream.Collectors.joining;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.DriverContract;
import dev.quorate.cluster.state.MemberRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** Real servers in this process, on loopback, with the settings that pods get. */
final class LocalEnsemble implements AutoCloseable {
    static final String PASSWORD = "open sesame";
    static final String LOOPBACK = "127.0.0.1";
    private static final String OLD_HOSTS = "127.0.0.2";

    /** Below the ports that the system gives to outgoing connections, which could take one before its server does. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(10_000 + (int) (ProcessHandle.current().pid() % 100) * 200);

    private final Path folder;
    private final Optional<SSLContext> tls;
    private ClusterNames names;
    private final Map<String, ZooKeeperServer> servers = new ConcurrentHashMap<>();
    private final Map<String, QuorumPeer> running = new ConcurrentHashMap<>();

    /** ZooKeeper turns most settings into system properties. */
    private final Properties before = (Properties) System.getProperties().clone();

    /** With TLS, the folder holds the members' PEM files. */
    LocalEnsemble(Path folder, Optional<SSLContext> tls) {
        this(folder, tls, new ClusterNames("db", "demo", tls.isPresent()));
    }

    LocalEnsemble(Path folder, Optional<SSLContext> tls, ClusterNames names) {
        this.folder = folder;
        this.tls = tls;
        this.names = names;
    }

    /** As a StatefulSet starts them: with the servers in zoo.cfg, ids of their own, and only the word that is always allowed. */
    void foundOld(List<String> settings, String... members) throws Exception {
        for (String member : members) {
            List<String> lines = new ArrayList<>(List.of("4lw.commands.whitelist=srvr"));
            lines.addAll(settings);
            Stream.of(members).forEach(peer -> lines.add(server(peer).line()));
            start(member, lines);
        }
    }

    void know(ClusterNames newer) {
        names = newer;
    }

    /** An old member has a loopback address in place of its host name. */
    static String podAt(String host) {
        return host.startsWith(OLD_HOSTS) ? "old-" + host.substring(OLD_HOSTS.length()) : host;
    }

    ZooKeeperServer server(String member) {
        return servers.computeIfAbsent(member, name -> {
            int plain = freePort();
            int client = names.transport().clients().isCertified() ? freePort() : plain;
            if (names.isOld(name)) {
                int ordinal = MemberRecord.numberOf("old", name).orElseThrow();
                return new ZooKeeperServer(
                        5L + ordinal, OLD_HOSTS + ordinal, freePort(), freePort(), client, LOOPBACK + ":" + plain);
            }
            return new ZooKeeperServer(
                    ZooKeeperServer.of(names, name).id(),
                    "localhost",
                    freePort(),
                    freePort(),
                    client,
                    LOOPBACK + ":" + plain);
        });
    }

    void found(String... members) throws Exception {
        for (String member : members) {
            start(member, "zoo.cfg.dynamic.1", List.of(members));
        }
    }

    void join(String member) throws Exception {
        start(
                member,
                "servers.initial",
                Stream.concat(running.keySet().stream(), Stream.of(member)).toList());
    }

    /** Starts on what is in its folder already, with the membership that is there. */
    void resume(String member) throws Exception {
        try (Stream<Path> files = Files.list(folder.resolve(member).resolve("conf"))) {
            start(member, "conf/" + files.findFirst().orElseThrow().getFileName(), List.of());
        }
    }

    void stop(String member) throws InterruptedException {
        QuorumPeer peer = running.remove(member);
        peer.shutdown();
        peer.join();
    }

    QuorumPeer peer(String member) {
        return running.get(member);
    }

    /** It asks every member that was ever named, running or not. */
    Driver driver() {
        return driver(PASSWORD);
    }

    Driver driver(String password) {
        return new ZooKeeperDriver(
                connection(password, servers.keySet().toArray(String[]::new)), this::server, LocalEnsemble::podAt);
    }

    ClusterConnection connection(String password, String... members) {
        Map<String, String> addresses = new ConcurrentHashMap<>();
        Stream.of(members).forEach(member -> addresses.put(member, LOOPBACK));
        return new ClusterConnection(names, addresses, tls, password, Map.of(), DriverContract.NO_SHELL);
    }

    private void start(String member, String membershipFile, List<String> peers) throws Exception {
        Path data = Files.createDirectories(folder.resolve(member));

        Path initial = data.resolve(membershipFile);
        if (!peers.isEmpty()) {
            Files.writeString(
                    initial, peers.stream().map(peer -> server(peer).line()).collect(joining("\n")));
        }
        start(member, List.of("dynamicConfigFile=" + initial));
    }

    private void start(String member, List<String> settings) throws Exception {
        Path data = Files.createDirectories(folder.resolve(member));
        Files.writeString(data.resolve("myid"), Long.toString(server(member).id()));
        // With local sessions, merely opening one proves no quorum. Of a repeated key, the last counts.
        List<String> lines = new ArrayList<>(List.of(
                StaticZooCfg.text(
                        names,
                        Map.of(
                                "localSessionsEnabled",
                                "true",
                                "localSessionsUpgradingEnabled",
                                "true",
                                "syncLimit",
                                "10")),
                "quorumListenOnAllIPs=false",
                "forceSync=no",
                "dataDir=" + data));

        StaticZooCfg.tls(names.transport(), folder.toString()).forEach((key, value) -> lines.add(key + "=" + value));
        if (names.transport().clients().isCertified()) {
            lines.add("secureClientPort=" + server(member).clientPort());
            lines.add("secureClientPortAddress=" + LOOPBACK);
        }
        // The base64 of the SHA-1 of "super:" and the password.
        lines.add("DigestAuthenticationProvider.superDigest=super:my+s1j8VciUQS0QLKOzYaDvTNAg=");
        lines.addAll(settings);
        QuorumPeerConfig config = new QuorumPeerConfig();
        config.parse(Files.write(data.resolve("zoo.cfg"), lines).toString());
        running.put(member, run(config));
    }

    private static QuorumPeer run(QuorumPeerConfig config) throws Exception {
        CompletableFuture<QuorumPeer> started = new CompletableFuture<>();
        QuorumPeerMain main = new QuorumPeerMain() {
            @Override
            protected QuorumPeer getQuorumPeer() throws SaslException {
                return new QuorumPeer() {
                    @Override
                    public synchronized void start() {
                        super.start();
                        started.complete(this);
                    }
                };
            }
        };
        Thread thread = new Thread(() -> {
            try {
                main.runFromConfig(config);
            } catch (Exception e) {
                started.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return started.get(30, TimeUnit.SECONDS);
    }

    private static int freePort() {
        IOException failure = null;
        for (int attempt = 0; attempt < 100; attempt++) {
            try (ServerSocket socket =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException e) {
                failure = e;
            }
        }
        throw new UncheckedIOException(failure);
    }

    @Override
    public void close() {
        running.values().forEach(QuorumPeer::shutdown);
        System.getProperties()
                .keySet()
                .removeIf(key -> key.toString().startsWith("zookeeper.") && !before.containsKey(key));
    }
}
