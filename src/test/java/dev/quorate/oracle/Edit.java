package dev.quorate.oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Steps on a base. One with no steps is a control. */
public record Edit(String base, List<String> steps) {
    public String id() {
        return HexFormat.of().toHexDigits(text().hashCode());
    }

    public String text() {
        return base + ": " + (steps.isEmpty() ? "no edit" : String.join(" ; ", steps));
    }

    /** Writes the folders {@code before} and {@code after}. */
    void write(Base from, Path folder) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("before")).resolve("app.yaml"),
                from.manifests().yaml());
        Files.writeString(
                Files.createDirectories(folder.resolve("after")).resolve("app.yaml"),
                from.edited(steps).yaml());
    }
}
