package dev.quorate.oracle;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a file of outcomes.
 *
 * @param afterRestart absent if the edit left the ensemble in no state for a routine restart
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Observation(
        String base,
        List<String> steps,
        Outcome afterEdit,
        @Nullable Outcome afterRestart,
        String reason) {
    static final Path STORED = Base.RESOURCES.resolve("outcomes");

    private static final ObjectMapper JSON = new ObjectMapper();

    /** From files, and from the files of folders. */
    static List<Observation> read(List<Path> paths) throws IOException {
        List<Observation> observations = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                try (Stream<Path> files = Files.list(path)) {
                    observations.addAll(read(files.filter(it -> it.toString().endsWith(".jsonl"))
                            .sorted()
                            .toList()));
                }
            } else {
                try (var lines = JSON.readerFor(Observation.class).<Observation>readValues(path.toFile())) {
                    observations.addAll(lines.readAll());
                }
            }
        }
        return observations;
    }

    public void appendTo(Path file) throws IOException {
        Files.writeString(
                file, JSON.writeValueAsString(this) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    Edit edit() {
        return new Edit(base, steps);
    }

    Outcome outcome() {
        return afterRestart == null ? afterEdit : afterEdit.orWorse(afterRestart);
    }

    public String text() {
        return "%s %s%s, %s%s"
                .formatted(
                        edit().id(),
                        outcome().label(),
                        outcome() == afterEdit ? "" : " after a restart",
                        edit().text(),
                        reason.isEmpty() ? "" : "\n    " + reason);
    }
}
