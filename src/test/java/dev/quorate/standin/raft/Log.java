package dev.quorate.standin.raft;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a member keeps on disk: its entries, from index 1 and never compacted, and its vote. Nothing is synced, since
 * tests kill processes and not machines.
 */
final class Log implements Closeable {
    private final RandomAccessFile file;
    private final RandomAccessFile voteFile;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Long> ends = new ArrayList<>(List.of(0L));
    private final NavigableMap<Long, List<Peer>> memberships = new TreeMap<>();
    private long term;
    private int vote;

    Log(Path entriesPath, Path votePath, List<Peer> initial) throws IOException {
        memberships.put(0L, initial);
        file = new RandomAccessFile(entriesPath.toFile(), "rw");
        voteFile = new RandomAccessFile(votePath.toFile(), "rw");
        if (voteFile.length() > 0) {
            term = voteFile.readLong();
            vote = voteFile.readInt();
        }
        byte[] bytes = Files.readAllBytes(entriesPath);
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        try {
            while (in.available() > 0) {
                remember(Entry.read(Message.read(in)), bytes.length - in.available());
            }
        } catch (EOFException e) {
            // Killed in the middle of a write.
        }
        keep(last());
    }

    long term() {
        return term;
    }

    int vote() {
        return vote;
    }

    void vote(long newTerm, int candidate) throws IOException {
        voteFile.seek(0);
        voteFile.write(
                ByteBuffer.allocate(12).putLong(newTerm).putInt(candidate).array());
        term = newTerm;
        vote = candidate;
    }

    long last() {
        return entries.size();
    }

    Entry get(long index) {
        return entries.get((int) index - 1);
    }

    long termAt(long index) {
        return index == 0 || index > last() ? 0 : get(index).term();
    }

    /** A membership counts from when it is written, committed or not. */
    List<Peer> peers() {
        return peersAt(last());
    }

    List<Peer> peersAt(long index) {
        return memberships.floorEntry(index).getValue();
    }

    long lastMembershipIndex() {
        return memberships.lastKey();
    }

    void append(Entry entry) throws IOException {
        file.write(entry.message().bytes());
        remember(entry, file.getFilePointer());
    }

    /** Drops every entry after this index. */
    void keep(long index) throws IOException {
        file.setLength(ends.get((int) index));
        file.seek(file.length());
        entries.subList((int) index, entries.size()).clear();
        ends.subList((int) index + 1, ends.size()).clear();
        memberships.tailMap(index, false).clear();
    }

    private void remember(Entry entry, long end) {
        entries.add(entry);
        ends.add(end);
        if (entry.isMembership()) {
            memberships.put(last(), entry.peers());
        }
    }

    @Override
    public void close() throws IOException {
        try (voteFile) {
            file.close();
        }
    }
}
