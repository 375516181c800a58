package dev.quorate.cluster.driver.etcd.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.quorate.backup.DamagedDataException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the newest revision from etcd's database, a bbolt file: the last key of the bucket {@code key}. It is the one that etcdutl bumps. */
public final class BoltFile {
    private static final int MAGIC = 0xED0CDAED;
    private static final int PAGE_HEADER = 16;
    private static final int ELEMENT = 16;
    private static final int BUCKET_HEADER = 16;
    private static final int META_BYTES = 56;
    private static final int BRANCH = 1;
    private static final int DEEPEST = 32;

    private interface Reading<T> {
        T of(BoltFile file) throws IOException;
    }

    private final FileChannel file;
    private final int pageSize;

    private BoltFile(FileChannel file, int pageSize) {
        this.file = file;
        this.pageSize = pageSize;
    }

    /** 0 if it has no keys. */
    public static long revisionOf(Path database) throws IOException {
        return read(database, BoltFile::revision);
    }

    public static boolean hasAuthenticationOn(Path database) throws IOException {
        return read(database, file -> {
            Optional<ByteBuffer> bucket = file.bucket("auth");
            return bucket.isPresent()
                    && file.find(bucket.get(), "authEnabled", 0)
                            .filter(it -> it.get(0) != 0)
                            .isPresent();
        });
    }

    private static <T> T read(Path database, Reading<T> reading) throws IOException {
        try (FileChannel file = FileChannel.open(database)) {
            return reading.of(
                    new BoltFile(file, slice(file, 0, PAGE_HEADER + META_BYTES).getInt(PAGE_HEADER + 8)));
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    /** Its top page. A small bucket has its one page inside it. */
    private Optional<ByteBuffer> bucket(String name) throws IOException {
        ByteBuffer meta = Stream.of(meta(0), meta(1))
                .flatMap(Optional::stream)
                .max(Comparator.comparingLong(it -> it.getLong(48)))
                .orElseThrow(BoltFile::damaged);
        ByteBuffer bucket = find(page(meta.getLong(16)), name, 0).orElse(null);
        if (bucket == null) {
            return Optional.empty();
        }
        return Optional.of(
                bucket.getLong(0) == 0
                        ? part(bucket, BUCKET_HEADER, bucket.limit() - BUCKET_HEADER)
                        : page(bucket.getLong(0)));
    }

    private long revision() throws IOException {
        ByteBuffer page = bucket("key").orElse(null);
        if (page == null) {
            // etcd makes it only once it has a log.
            return 0;
        }
        for (int depth = 0; isBranch(page); depth++) {
            if (depth == DEEPEST) {
                throw damaged();
            }
            page = child(page, count(page) - 1);
        }
        return count(page) == 0
                ? 0
                : key(page, count(page) - 1).order(ByteOrder.BIG_ENDIAN).getLong(0);
    }

    /** There are two, so that one is whole whenever a write was cut short. */
    private Optional<ByteBuffer> meta(int number) throws IOException {
        ByteBuffer meta = slice(file, (long) number * pageSize + PAGE_HEADER, META_BYTES + Long.BYTES);
        long fnv = 0xcbf29ce484222325L;
        for (int i = 0; i < META_BYTES; i++) {
            fnv = (fnv ^ Byte.toUnsignedInt(meta.get(i))) * 0x100000001b3L;
        }
        return meta.getInt(0) == MAGIC && meta.getLong(META_BYTES) == fnv ? Optional.of(meta) : Optional.empty();
    }

    private Optional<ByteBuffer> find(ByteBuffer page, String name, int depth) throws IOException {
        ByteBuffer wanted = ByteBuffer.wrap(name.getBytes(US_ASCII));
        for (int i = 0; i < count(page) && depth < DEEPEST; i++) {
            int at = element(i);
            Optional<ByteBuffer> found = isBranch(page)
                    ? find(child(page, i), name, depth + 1)
                    : key(page, i).equals(wanted)
                            ? Optional.of(
                                    part(page, at + page.getInt(at + 4) + page.getInt(at + 8), page.getInt(at + 12)))
                            : Optional.empty();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private ByteBuffer page(long id) throws IOException {
        int overflow = slice(file, id * pageSize, PAGE_HEADER).getInt(12);
        return slice(file, id * pageSize, (overflow + 1L) * pageSize);
    }

    private ByteBuffer child(ByteBuffer branch, int index) throws IOException {
        return page(branch.getLong(element(index) + 8));
    }

    private static ByteBuffer key(ByteBuffer leaf, int index) {
        int at = element(index);
        return part(leaf, at + leaf.getInt(at + 4), leaf.getInt(at + 8));
    }

    private static boolean isBranch(ByteBuffer page) {
        return (page.getShort(8) & BRANCH) != 0;
    }

    private static int count(ByteBuffer page) {
        return Short.toUnsignedInt(page.getShort(10));
    }

    private static int element(int index) {
        return PAGE_HEADER + index * ELEMENT;
    }

    private static ByteBuffer part(ByteBuffer whole, int from, int length) {
        return whole.slice(from, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer slice(FileChannel file, long from, long length) throws IOException {
        if (from < 0 || length < 0 || length > file.size() - from) {
            throw damaged();
        }
        return file.map(FileChannel.MapMode.READ_ONLY, from, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static DamagedDataException damaged() {
        return new DamagedDataException("its database is damaged");
    }
}
