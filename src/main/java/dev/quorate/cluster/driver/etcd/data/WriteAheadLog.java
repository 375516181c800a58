package dev.quorate.cluster.driver.etcd.data;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import dev.quorate.backup.DamagedDataException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The end of a stopped member's Raft log. Each frame is a length and a record, whose checksum goes on from that of the one before. */
public final class WriteAheadLog {
    private static final int ENTRY = 2;
    private static final int STATE = 3;
    private static final int CHECKSUM = 4;
    private static final int SNAPSHOT = 5;
    private static final int COMMIT_FIELD = 3;
    private static final long LENGTH_BITS = (1L << 56) - 1;

    private long term;
    private long index;
    private long lastEntry;
    private UnknownFieldSet state = UnknownFieldSet.getDefaultInstance();
    private int checksum;
    private final Path lastFile;
    private int end;

    private WriteAheadLog(Path lastFile) {
        this.lastFile = lastFile;
    }

    /** Nothing only if the folder is known to hold no log. A last write that was cut short is left out, as etcd leaves it out. */
    public static Optional<WriteAheadLog> in(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return Optional.empty();
        }
        List<Path> files;
        try (Stream<Path> all = Files.list(folder)) {
            files = all.filter(it -> it.toString().endsWith(".wal")).sorted().toList();
        }
        if (files.isEmpty()) {
            return Optional.empty();
        }
        WriteAheadLog log = new WriteAheadLog(files.get(files.size() - 1));
        for (Path file : files) {
            log.read(file);
        }
        return Optional.of(log);
    }

    /** Of its last entry. */
    public long term() {
        return term;
    }

    public long index() {
        return index;
    }

    /**
     * A member that is forced alone drops the entries that it did not know to be committed. Clients may have been told that they were, so
     * this marks them all, as the member would if it were elected.
     */
    public void commitAll() throws IOException {
        if (number(state, COMMIT_FIELD) >= lastEntry) {
            return;
        }
        ByteString data = state.toBuilder()
                .addField(COMMIT_FIELD, varint(lastEntry))
                .build()
                .toByteString();
        byte[] record = UnknownFieldSet.newBuilder()
                .addField(1, varint(STATE))
                .addField(2, varint(Integer.toUnsignedLong(continued(checksum, data))))
                .addField(
                        3,
                        UnknownFieldSet.Field.newBuilder()
                                .addLengthDelimited(data)
                                .build())
                .build()
                .toByteArray();
        int padding = Math.floorMod(-record.length, Long.BYTES);
        ByteBuffer frame = ByteBuffer.allocate(Long.BYTES + record.length + padding)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(record.length | (padding == 0 ? 0 : (0x80L | padding) << 56))
                .put(record);
        try (FileChannel file = FileChannel.open(lastFile, StandardOpenOption.WRITE)) {
            file.truncate(end).write(frame.clear(), end);
        }
    }

    private void read(Path path) throws IOException {
        ByteBuffer file;
        try (FileChannel channel = FileChannel.open(path)) {
            file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).order(ByteOrder.LITTLE_ENDIAN);
        }
        end = 0;
        while (file.limit() - end >= Long.BYTES && file.getLong(end) != 0) {
            long length = file.getLong(end) & LENGTH_BITS;
            long frame = Long.BYTES + length + Math.floorMod(-length, Long.BYTES);
            if (frame > file.limit() - end || !take(ByteString.copyFrom(file.slice(end + Long.BYTES, (int) length)))) {
                if (path.equals(lastFile) && isTorn(file, end, frame)) {
                    return;
                }
                throw new DamagedDataException("its log %s is damaged at byte %d".formatted(path.getFileName(), end));
            }
            end += (int) frame;
        }
    }

    /** A write that was cut short leaves the file too short, or a sector of the frame still empty. */
    private static boolean isTorn(ByteBuffer file, int start, long frame) {
        int sector = 512;
        if (frame > file.limit() - start) {
            return true;
        }
        int limit = start + (int) frame;
        for (int from = start + Long.BYTES; from < limit; from = (from / sector + 1) * sector) {
            if (IntStream.range(from, Math.min(limit, (from / sector + 1) * sector))
                    .allMatch(at -> file.get(at) == 0)) {
                return true;
            }
        }
        return false;
    }

    /** False if the record is not whole. */
    private boolean take(ByteString bytes) {
        try {
            UnknownFieldSet record = UnknownFieldSet.parseFrom(bytes);
            long type = number(record, 1);
            ByteString data = record.getField(3).getLengthDelimitedList().stream()
                    .findFirst()
                    .orElse(ByteString.EMPTY);
            int stated = (int) number(record, 2);
            if (type == 0
                    || (type != CHECKSUM && data.size() >= Integer.BYTES && continued(checksum, data) != stated)) {
                return false;
            }
            UnknownFieldSet fields = UnknownFieldSet.parseFrom(data);
            checksum = stated;
            if (type == ENTRY) {
                term = number(fields, 2);
                index = number(fields, 3);
                lastEntry = index;
            } else if (type == STATE) {
                state = fields;
            } else if (type == SNAPSHOT && number(fields, 1) > index) {
                index = number(fields, 1);
                term = number(fields, 2);
            }
            return true;
        } catch (InvalidProtocolBufferException e) {
            return false;
        }
    }

    /** The JDK's CRC cannot start from a value, but that is the same as folding the value into the first four bytes. */
    private static int continued(int earlier, ByteString data) {
        ByteBuffer bytes = ByteBuffer.wrap(data.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        CRC32C crc = new CRC32C();
        crc.update(bytes.putInt(0, bytes.getInt(0) ^ earlier));
        return (int) crc.getValue();
    }

    private static long number(UnknownFieldSet fields, int field) {
        return fields.getField(field).getVarintList().stream().findFirst().orElse(0L);
    }

    private static UnknownFieldSet.Field varint(long value) {
        return UnknownFieldSet.Field.newBuilder().addVarint(value).build();
    }
}
