package dev.quorate.cluster.driver.zookeeper;

import dev.quorate.backup.DurableFiles;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.driver.zookeeper.data.LeaderSync;
import dev.quorate.cluster.driver.zookeeper.data.ZnodeTree;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.webhook.known.KnownEnsembles.Snapshot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.server.util.ZxidUtils;

/** A snapshot here is one that ZooKeeper could have written, at an exact transaction, so it needs no log. */
record ZooKeeperData(BiFunction<ClusterNames, String, ZooKeeperServer> servers) implements EngineData {
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    @Override
    public List<String> sources(EngineView view) {
        return view.caughtUpVoters().stream()
                .filter(member ->
                        Objects.requireNonNull(view.reports().get(member)).leader())
                .toList();
    }

    @Override
    public Snapshot snapshot(ClusterConnection connection, String member, Position observed, Path scratch)
            throws IOException {
        String address = connection.addressOf(member);
        int port = servers.apply(connection.names(), member).quorumPort();
        ZnodeTree tree;
        try (Socket plain = new Socket()) {
            plain.setSoTimeout((int) LONGEST_SILENCE.toMillis());
            plain.connect(new InetSocketAddress(address, port), (int) LONGEST_SILENCE.toMillis());
            tree = new LeaderSync(
                            connection.names().transport().peers().isCertified()
                                    ? connection.socketFactory().createSocket(plain, address, port, true)
                                    : plain)
                    .fetch();
        } catch (IOException e) {
            throw new IOException(
                    "the leader does not send its data from port %d (%s)"
                            .formatted(port, Objects.requireNonNullElse(e.getMessage(), "the connection was closed")),
                    e);
        }
        if (tree.zxid() < observed.index()) {
            throw new IOException("the data that was sent is older than what the quorum had");
        }
        Path file = scratch.resolve("snapshot." + Long.toHexString(tree.zxid()));
        tree.save(file);
        return new Snapshot(
                String.valueOf(file.getFileName()),
                Files.size(file),
                Files.newInputStream(file),
                /* live= */ false,
                position(0, tree.zxid()).text());
    }

    @Override
    public Position positionOfSnapshot(Path snapshot, Path scratch) throws IOException {
        return position(0, ZnodeTree.loadSaved(snapshot, scratch).zxid());
    }

    /** As in an election, the epoch that a server has last followed counts before its zxid. */
    @Override
    public Optional<Position> positionOfVolume(Path volume, Path scratch) throws IOException {
        Map<String, Path> files = filesOf(volume);
        if (files.isEmpty()) {
            return Optional.empty();
        }
        long zxid = ZnodeTree.load(files, scratch).zxid();
        Path epoch = volume.resolve(ZnodeTree.STORE).resolve("currentEpoch");
        String followed = Files.notExists(epoch) ? "" : Files.readString(epoch).strip();
        return Optional.of(position(followed.matches("\\d{1,10}") ? Long.parseLong(followed) : 0, zxid));
    }

    static Position position(long epoch, long zxid) {
        return new Position(
                Math.max(epoch, ZxidUtils.getEpochFromZxid(zxid)), zxid, 0, "zxid 0x" + Long.toHexString(zxid));
    }

    @Override
    public void export(Path volume, SeedFolders folders) throws IOException {
        ZnodeTree.load(filesOf(volume), folders.work()).save(folders.snapshot());
    }

    /**
     * The epoch follows the clock, so that it is beyond any that the old members reached. A client that has seen one of theirs is then told that
     * its session has expired, and is not turned away for ever.
     */
    @Override
    public void install(SeedFolders folders, ClusterNames names, String founder, Instant now) throws IOException {
        ZnodeTree tree = ZnodeTree.loadSaved(folders.snapshot(), folders.work());
        long epoch = Math.max(
                ZxidUtils.getEpochFromZxid(tree.zxid()) + 1,
                Duration.between(CLOCK_STARTS, now).toMinutes());
        tree.found(Files.createDirectories(folders.staged()), epoch, now);
        // With that version, no old member's list of servers can pass for the newer.
        Path conf = Files.createDirectory(folders.staged().resolve("conf"));
        Files.writeString(
                conf.resolve("zoo.cfg.dynamic." + Long.toHexString(ZxidUtils.makeZxid(epoch, 0))),
                servers.apply(names, founder).line() + "\n");
        for (String folder : List.of("conf", ZnodeTree.STORE)) {
            DurableFiles.publish(
                    folders.staged().resolve(folder), folders.volume().resolve(folder));
        }
    }

    private static Map<String, Path> filesOf(Path volume) throws IOException {
        Path store = volume.resolve(ZnodeTree.STORE);
        // One that cannot be looked at is not empty.
        if (Files.notExists(store)) {
            return Map.of();
        }
        try (Stream<Path> files = Files.list(store)) {
            return files.filter(it -> String.valueOf(it.getFileName()).matches("(snapshot|log)\\..*"))
                    .collect(Collectors.toMap(it -> String.valueOf(it.getFileName()), it -> it));
        }
    }
}
