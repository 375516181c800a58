package dev.quorate.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.manifest.text.Digests;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupArchiveTest {
    private static final BackupHeader HEADER =
            new BackupHeader(1, "etcd", "3.5.16", "db/kv", "kv-1", "2030-01-01T00:00:00Z", "revision 7");

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 511, 512, 513, 700_001})
    void givesBackWhatWasPackedAndKnowsItsSizeBeforehand(int size) throws IOException {
        byte[] snapshot = random(size);
        BackupArchive.Packing packing =
                new BackupArchive.Packing(HEADER, "snapshot.db", size, new ByteArrayInputStream(snapshot));
        long promised = packing.bytes();
        byte[] stored = packing.stream().readAllBytes();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThat(BackupArchive.unpack(new ByteArrayInputStream(stored), out))
                .isEqualTo(new BackupArchive.Checked(HEADER, stored.length, Digests.sha256(stored)));
        assertThat(out.toByteArray()).isEqualTo(snapshot);
        assertThat(promised).isEqualTo(stored.length);
        assertThat(packing.sha256()).isEqualTo(Digests.sha256(stored));
    }

    @Test
    void isAnOrdinaryTarFileWhoseLastEntryIsTheChecksumOfAllBeforeIt() throws IOException {
        byte[] stored = pack(HEADER, random(600));
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new ByteArrayInputStream(stored))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                entries.put(entry.getName(), tar.readAllBytes());
            }
        }
        assertThat(entries.keySet()).containsExactly("backup.json", "snapshot.db", "checksum");
        assertThat(entries.get("snapshot.db")).isEqualTo(random(600));
        assertThat(new String(entries.get("checksum"), US_ASCII))
                .isEqualTo(Digests.sha256(Arrays.copyOf(stored, stored.length - 2048)) + "\n");
    }

    @Test
    void refusesEveryTruncationEveryAlteredByteAndAnyAddition() throws IOException {
        byte[] stored = pack(HEADER, random(600));
        for (int at = 0; at < stored.length; at++) {
            byte[] altered = stored.clone();
            altered[at] ^= (byte) (1 << (at % 8));
            assertDamaged(altered, "it ");
            assertDamaged(Arrays.copyOf(stored, at), "it is truncated");
        }
        assertDamaged(Arrays.copyOf(stored, stored.length + 1), "it has been altered");
    }

    @Test
    void refusesWhatIsNoBackupAndAFormatToCome() throws IOException {
        assertDamaged(random(5_000), "is not a backup of Quorate's");
        assertDamaged(new byte[5_000], "is not a backup of Quorate's");
        assertDamaged(
                pack(new BackupHeader(2, "etcd", "", "", "", "", ""), random(1)),
                "it has format 2, which needs a newer Quorate");
    }

    @Test
    void aSnapshotBeyondTheOldLimitOfTarKeepsItsSize() throws IOException {
        long size = 9L << 30;
        try (TarArchiveInputStream tar = new TarArchiveInputStream(
                new BackupArchive.Packing(HEADER, "snapshot.db", size, InputStream.nullInputStream()).stream())) {
            tar.getNextEntry();
            assertThat(tar.getNextEntry().getSize()).isEqualTo(size);
        }
    }

    /** The sample is never written again: it stands for what users have stored. */
    @Test
    void formatOneOpensWhole() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream stored = Files.newInputStream(Path.of("src/test/resources/stored/backup-1.tar"))) {
            assertThat(BackupArchive.unpack(stored, out).header()).isEqualTo(HEADER);
        }
        assertThat(out.toString(US_ASCII)).isEqualTo("the engine's snapshot");
    }

    private static void assertDamaged(byte[] stored, String cause) {
        assertThatThrownBy(
                        () -> BackupArchive.unpack(new ByteArrayInputStream(stored), OutputStream.nullOutputStream()))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining(cause);
    }

    private static byte[] pack(BackupHeader header, byte[] snapshot) throws IOException {
        return new BackupArchive.Packing(header, "snapshot.db", snapshot.length, new ByteArrayInputStream(snapshot))
                .stream().readAllBytes();
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
