package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.text.Digests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One run of a program.
 *
 * @param command it runs at the root of the files
 * @param files all that it can read, by absolute path
 * @param variables its whole environment, for a program that would show the user's to the files
 */
public record Invocation(List<String> command, Map<String, byte[]> files, Optional<Map<String, String>> variables) {
    public Invocation(List<String> command, Map<String, byte[]> files) {
        this(command, files, Optional.empty());
    }

    String digest() {
        List<byte[]> pieces = new ArrayList<>();
        command.forEach(word -> pieces.add(word.getBytes(UTF_8)));
        new TreeMap<>(files).forEach((path, bytes) -> pieces.addAll(List.of(path.getBytes(UTF_8), bytes)));
        return Digests.sha256OfPieces(pieces);
    }
}
