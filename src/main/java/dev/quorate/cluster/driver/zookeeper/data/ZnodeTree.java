package dev.quorate.cluster.driver.zookeeper.data;

import dev.quorate.backup.DamagedDataException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.jute.InputArchive;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.TxnLogEntry;
import org.apache.zookeeper.server.persistence.FileSnap;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.util.SerializeUtils;
import org.apache.zookeeper.server.util.ZxidUtils;
import org.apache.zookeeper.txn.CreateSessionTxn;
import org.apache.zookeeper.txn.TxnHeader;

/** All of a server's data at one transaction, read and written by ZooKeeper's own classes. */
public final class ZnodeTree {
    public static final String STORE = "version-2";

    /** A checksum, and the string "/". */
    private static final int SEAL_BYTES = Long.BYTES + Integer.BYTES + 1;

    private final DataTree tree = new DataTree();
    private final ConcurrentHashMap<Long, Integer> sessions = new ConcurrentHashMap<>();

    private ZnodeTree() {}

    /** As a leader sends it, which is not whole until the transactions that follow have been applied. */
    static ZnodeTree receive(InputArchive leader, long zxid) throws IOException {
        ZnodeTree received = new ZnodeTree();
        SerializeUtils.deserializeSnapshot(received.tree, leader, received.sessions);
        received.tree.lastProcessedZxid = zxid;
        return received;
    }

    /**
     * As a server would load these snapshots and logs, none of which is changed.
     *
     * @param files by the names that they have in a server's store
     */
    public static ZnodeTree load(Map<String, Path> files, Path scratch) throws IOException {
        // ZooKeeper wants to write to its store, so it gets one of links.
        Path folder = Files.createTempDirectory(scratch, "store");
        Path store = Files.createDirectory(folder.resolve(STORE));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            // ZooKeeper would take a file that the disk cannot give for a damaged one.
            Files.copy(file.getValue(), OutputStream.nullOutputStream());
            Files.createSymbolicLink(
                    store.resolve(file.getKey()), file.getValue().toAbsolutePath());
        }
        ZnodeTree loaded = new ZnodeTree();
        FileTxnSnapLog log = new FileTxnSnapLog(folder.toFile(), folder.toFile());
        try {
            loaded.tree.lastProcessedZxid = log.restore(loaded.tree, loaded.sessions, (header, txn, digest) -> {});
        } catch (IOException e) {
            throw new DamagedDataException("ZooKeeper cannot load it (%s)"
                    .formatted(String.valueOf(e.getMessage()).replace(folder + "/", "")));
        } finally {
            log.close();
        }
        return loaded;
    }

    /** What {@link #save} has written, under any name. ZooKeeper takes a snapshot's zxid from its name, though it is also at its end. */
    public static ZnodeTree loadSaved(Path snapshot, Path scratch) throws IOException {
        try (DataInputStream file = new DataInputStream(Files.newInputStream(snapshot))) {
            file.skipNBytes(Files.size(snapshot) - Long.BYTES - SEAL_BYTES);
            return load(Map.of("snapshot." + Long.toHexString(file.readLong()), snapshot), scratch);
        }
    }

    public long zxid() {
        return tree.lastProcessedZxid;
    }

    void apply(TxnLogEntry entry) {
        TxnHeader header = entry.getHeader();
        if (header.getZxid() <= zxid()) {
            return;
        }
        if (entry.getTxn() instanceof CreateSessionTxn session) {
            sessions.put(header.getClientId(), session.getTimeOut());
        } else if (header.getType() == ZooDefs.OpCode.closeSession) {
            sessions.remove(header.getClientId());
        }
        tree.processTxn(header, entry.getTxn());
    }

    public void save(Path snapshot) throws IOException {
        new FileSnap(Objects.requireNonNull(snapshot.getParent()).toFile())
                .serialize(tree, sessions, snapshot.toFile(), false);
    }

    /**
     * Writes a server's store that begins this epoch. Every session is ended first: its client may think that it holds a lock, or has seen a
     * write, which this data lacks.
     */
    public void found(Path folder, long epoch, Instant now) throws IOException {
        long zxid = ZxidUtils.makeZxid(epoch, 0);
        for (long session : List.copyOf(sessions.keySet())) {
            apply(new TxnLogEntry(null, closing(session, ++zxid, now), null));
        }
        tree.lastProcessedZxid = zxid;
        FileTxnSnapLog log = new FileTxnSnapLog(folder.toFile(), folder.toFile());
        try {
            log.save(tree, sessions, true);
            // A member that has served must have a log, and this transaction changes nothing.
            log.append(new Request(closing(0, zxid + 1, now), null, null));
            log.commit();
        } finally {
            log.close();
        }
        for (String name : List.of("currentEpoch", "acceptedEpoch")) {
            Files.writeString(folder.resolve(STORE).resolve(name), Long.toString(epoch));
        }
    }

    private static TxnHeader closing(long session, long zxid, Instant now) {
        return new TxnHeader(session, 0, zxid, now.toEpochMilli(), ZooDefs.OpCode.closeSession);
    }
}
