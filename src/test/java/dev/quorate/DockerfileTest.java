package dev.quorate;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DockerfileTest {
    @Test
    void isSentExactlyTheFilesThatItCopies() throws IOException {
        List<String> expected = new ArrayList<>(List.of("*"));
        Files.readAllLines(Path.of("webhook/Dockerfile")).stream()
                .filter(line -> line.startsWith("COPY ") && !line.startsWith("COPY --from="))
                .map(line -> List.of(line.split(" +")))
                .flatMap(words -> words.subList(1, words.size() - 1).stream())
                .sorted()
                .forEach(source -> expected.add("!" + source));
        assertEquals(expected, Files.readAllLines(Path.of("webhook/Dockerfile.dockerignore")));
    }
}
