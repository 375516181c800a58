package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.Bench;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.DriverContract;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.MemberHttp;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.standin.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** With the etcd on the PATH. Each member has a loopback address of its own, since all use the same ports. */
final class LocalEtcd implements Bench {
    static final List<String> FOUNDERS = List.of("demo-0", "demo-1", "demo-2");

    private final Path folder;
    private final int clientPort = Loopback.freeAddress().port();
    private final int peerPort = Loopback.freeAddress().port();
    private final Map<String, Process> processes = new TreeMap<>();
    private long quota;
    private int compactionBatch = 1_000;

    LocalEtcd(Path folder) {
        this.folder = folder;
    }

    /** For the members that start from now on. */
    void setQuota(long bytes) {
        quota = bytes;
    }

    /** Likewise. A compaction pauses for ten milliseconds after each batch of revisions. */
    void setCompactionBatch(int revisions) {
        compactionBatch = revisions;
    }

    void restart(String member) throws IOException {
        stop(member);
        start(member, FOUNDERS, "existing");
    }

    Path database(String member) {
        return folder.resolve(member).resolve("member/snap/db");
    }

    /** As a pod has it: with the data in a folder of that name. */
    Path volume(String member) throws IOException {
        Path volume = Files.createDirectories(folder.resolve("volume-" + member));
        PathUtils.copyDirectory(folder.resolve(member), volume.resolve("data"));
        return volume;
    }

    EngineData.Snapshot snapshot(String member, Position observed) throws IOException {
        return new EtcdData(clientPort).snapshot(connection(), member, observed, folder);
    }

    MemberHttp http() {
        return new MemberHttp(connection(), clientPort);
    }

    JsonGateway.Reply call(String member, String path, Map<String, Object> request) {
        return new JsonGateway(http()::call).call(member, path, request, Duration.ofSeconds(10));
    }

    private ClusterConnection connection() {
        Map<String, String> addresses =
                processes.keySet().stream().collect(Collectors.toMap(it -> it, LocalEtcd::address));
        return new ClusterConnection(NAMES, addresses, Optional.empty(), "", Map.of(), DriverContract.NO_SHELL);
    }

    @Override
    public EngineTraits traits() {
        return new EtcdEngine().traits();
    }

    @Override
    public void found() throws IOException {
        for (String member : FOUNDERS) {
            start(member, FOUNDERS, "new");
        }
    }

    @Override
    public void join(String member) throws IOException {
        start(member, Stream.concat(FOUNDERS.stream(), Stream.of(member)).toList(), "existing");
    }

    private void start(String member, List<String> peers, String state) throws IOException {
        String clients = "http://" + address(member) + ":" + clientPort;
        processes.put(
                member,
                new ProcessBuilder(
                                "etcd",
                                "--name=" + member,
                                "--quota-backend-bytes=" + quota,
                                "--experimental-compaction-batch-limit=" + compactionBatch,
                                "--data-dir=" + folder.resolve(member),
                                "--listen-client-urls=" + clients,
                                "--advertise-client-urls=" + clients,
                                "--listen-peer-urls=" + peerUrl(member),
                                "--initial-advertise-peer-urls=" + peerUrl(member),
                                "--initial-cluster-state=" + state,
                                "--initial-cluster="
                                        + peers.stream()
                                                .map(it -> it + "=" + peerUrl(it))
                                                .collect(Collectors.joining(",")))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start());
    }

    @Override
    public void stop(String member) {
        processes.get(member).destroyForcibly().onExit().join();
    }

    @Override
    public EtcdDriver driver() {
        return new EtcdDriver(
                connection(),
                clientPort,
                new EtcdDriver.Peers(
                        this::peerUrl,
                        host -> "demo-" + (Integer.parseInt(host.substring(host.lastIndexOf('.') + 1)) - 10)));
    }

    private String peerUrl(String member) {
        return "http://" + address(member) + ":" + peerPort;
    }

    private static String address(String member) {
        return "127.0.0." + (10 + Bench.number(member));
    }

    @Override
    public void close() {
        processes.keySet().forEach(this::stop);
    }
}
