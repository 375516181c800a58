package dev.quorate.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Documents;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The files that ship inside the jar. Tests check them against their schemas, so that a run need not. */
public final class Packaged {
    /** No file has such a path. */
    private static final String PREFIX = "<packaged>/";

    private Packaged() {}

    static boolean holds(Field field) {
        return field.manifest().source().path().startsWith(PREFIX);
    }

    static boolean has(String path) {
        return Packaged.class.getResource("/" + path) != null;
    }

    public static String text(String path) {
        try (InputStream in = Objects.requireNonNull(Packaged.class.getModule().getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Field fields(String path) {
        return Manifest.ofPlain(Documents.only(Source.of(PREFIX + path, text(path))))
                .read();
    }
}
