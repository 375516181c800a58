package dev.quorate.render.stage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.InputLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A file as text to search for words in. */
public final class FileText {
    private FileText() {}

    /** A chart's archive gives that of all its files. */
    public static String of(String path, byte[] bytes) {
        if (!path.endsWith(".tgz")) {
            return SourceText.decode("", "", bytes).text();
        }
        try (InputStream archive = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(archive.readNBytes(InputLimits.FILE_BYTES), ISO_8859_1);
        } catch (IOException e) {
            // Helm says what is wrong with it.
            return "";
        }
    }

    public static Stream<String> ofAll(Map<String, byte[]> files) {
        return files.entrySet().stream().map(it -> of(it.getKey(), it.getValue()));
    }
}
