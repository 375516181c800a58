package dev.quorate.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.apache.commons.compress.archivers.tar.TarConstants.DEFAULT_RCDSIZE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.apache.commons.io.IOUtils;

/**
 * A backup as it is stored: a tar file of {@code backup.json}, the engine's own snapshot, and {@code checksum}, which is the SHA-256 of all
 * bytes before that entry. So the file alone shows whether it is whole, and tar and the engine's tools can open it without Quorate.
 */
public final class BackupArchive {
    private static final String HEADER = "backup.json";
    private static final String CHECKSUM = "checksum";
    private static final int BLOCK = DEFAULT_RCDSIZE;
    /** The checksum's header and its text, and the two empty blocks that end a tar file. */
    private static final int TAIL_BYTES = 4 * BLOCK;

    private static final int LONGEST_HEADER = 65_536;
    private static final int BUFFER_BYTES = 1 << 18;
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private BackupArchive() {}

    /** What a whole archive was found to be. The size and the checksum are of the stored file. */
    public record Checked(BackupHeader header, long bytes, String sha256) {}

    /** An archive that is made as it is read, with a size that is known beforehand. */
    public static final class Packing {
        private final MessageDigest digest = DigestUtils.getSha256Digest();
        private final long bytes;
        private final InputStream stream;

        /** The snapshot must give exactly so many bytes. */
        public Packing(BackupHeader header, String name, long size, InputStream snapshot) throws IOException {
            byte[] json = JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(header);
            byte[] head = Bytes.concat(entry(HEADER, json.length), json, padding(json.length), entry(name, size));
            List<InputStream> body =
                    List.of(new ByteArrayInputStream(head), snapshot, new ByteArrayInputStream(padding(size)));
            this.bytes = head.length + size + padding(size).length + TAIL_BYTES;
            // The tail is made only once all before it has been read.
            Iterator<InputStream> parts = Iterators.transform(
                    List.<Supplier<InputStream>>of(
                                    () -> new SequenceInputStream(Collections.enumeration(body)),
                                    () -> new ByteArrayInputStream(tail(digest)))
                            .iterator(),
                    Supplier::get);
            this.stream = new DigestInputStream(new SequenceInputStream(Iterators.asEnumeration(parts)), digest);
        }

        public long bytes() {
            return bytes;
        }

        public InputStream stream() {
            return stream;
        }

        /** Once it has been read to its end. */
        public String sha256() {
            return hexSoFar(digest);
        }
    }

    /** Reads to the end, and writes the engine's snapshot. What was written is of no use if this throws. */
    public static Checked unpack(InputStream stored, OutputStream snapshot) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        InputStream in = new DigestInputStream(stored, digest);
        TarArchiveEntry first = entryIn(in);
        if (!first.getName().equals(HEADER) || first.getSize() > LONGEST_HEADER) {
            throw new DamagedDataException("it is not a backup of Quorate's");
        }
        BackupHeader header = header(read(in, padded(first.getSize())), (int) first.getSize());
        long size = entryIn(in).getSize();
        byte[] buffer = new byte[BUFFER_BYTES];
        if (IOUtils.copyLarge(in, snapshot, 0, size, buffer) < size) {
            throw truncated();
        }
        read(in, padding(size).length);
        if (!Arrays.equals(tail(digest), read(in, TAIL_BYTES)) || in.read() >= 0) {
            throw new DamagedDataException("it has been altered, and does not match its checksum");
        }
        return new Checked(
                header,
                2 * BLOCK + padded(first.getSize()) + size + padding(size).length + TAIL_BYTES,
                hexSoFar(digest));
    }

    private static BackupHeader header(byte[] json, int length) throws IOException {
        try {
            JsonNode tree = JSON.readTree(json, 0, length);
            if (tree.path("format").asInt() > BackupHeader.FORMAT) {
                throw new DamagedDataException("it has format %d, which needs a newer Quorate"
                        .formatted(tree.path("format").asInt()));
            }
            return JSON.readerFor(BackupHeader.class).readValue(tree.isObject() ? tree : JSON.createObjectNode());
        } catch (JsonProcessingException e) {
            throw new DamagedDataException("it has been altered, and its backup.json cannot be read");
        }
    }

    private static TarArchiveEntry entryIn(InputStream in) throws IOException {
        byte[] block = read(in, BLOCK);
        try {
            TarArchiveEntry entry = new TarArchiveEntry(block);
            if (entry.isCheckSumOK()) {
                return entry;
            }
        } catch (IllegalArgumentException | UncheckedIOException e) {
            // Told below, like any other block that is no header.
        }
        throw new DamagedDataException("it has been altered, or is not a backup of Quorate's");
    }

    private static byte[] read(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw truncated();
        }
        return bytes;
    }

    private static DamagedDataException truncated() {
        return new DamagedDataException("it is truncated");
    }

    private static byte[] tail(MessageDigest before) {
        byte[] text = (hexSoFar(before) + "\n").getBytes(US_ASCII);
        return Arrays.copyOf(Bytes.concat(entry(CHECKSUM, text.length), text), TAIL_BYTES);
    }

    /** With no time and no owner, so that the same entry always has the same bytes. */
    private static byte[] entry(String name, long size) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setModTime(0L);
        entry.setNames("", "");
        byte[] block = new byte[BLOCK];
        try {
            entry.writeEntryHeader(block, ZipEncodingHelper.getZipEncoding(US_ASCII), /* starMode= */ true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return block;
    }

    private static byte[] padding(long size) {
        return new byte[Math.floorMod(-size, BLOCK)];
    }

    private static int padded(long size) {
        return (int) size + padding(size).length;
    }

    private static String hexSoFar(MessageDigest digest) {
        try {
            return HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest());
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }
}
