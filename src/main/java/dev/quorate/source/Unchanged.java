package dev.quorate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.source.Git.Blob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lets the baseline share the files that a change leaves alone. It goes by content, since Git's index may be told to lie. */
public final class Unchanged {
    private static final int SHA_1_DIGITS = 40;

    private final Map<String, ManifestFile> current = new HashMap<>();

    public Unchanged(List<ManifestFile> files) {
        files.forEach(file -> current.put(file.path(), file));
    }

    /** Whether a file is a chart's template depends on other files too, so those are never shared. */
    Optional<ManifestFile> holding(Blob blob, String path) {
        ManifestFile file = current.get(path);
        if (file == null || !file.broken().isEmpty() || path.contains(Loader.CHART_TEMPLATES)) {
            return Optional.empty();
        }
        try {
            byte[] bytes = file.manifests().isEmpty()
                    ? read(Path.of(path), blob)
                    : file.manifests().get(0).source().bytes();
            MessageDigest digest = MessageDigest.getInstance(blob.id().length() == SHA_1_DIGITS ? "SHA-1" : "SHA-256");
            digest.update(("blob " + bytes.length + "\0").getBytes(UTF_8));
            return HexFormat.of().formatHex(digest.digest(bytes)).equals(blob.id())
                    ? Optional.of(file)
                    : Optional.empty();
        } catch (IOException | NoSuchAlgorithmException e) {
            return Optional.empty();
        }
    }

    private static byte[] read(Path file, Blob blob) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) != blob.size()) {
            throw new IOException("it is another file now");
        }
        return Files.readAllBytes(file);
    }
}
