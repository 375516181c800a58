package dev.quorate.render.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.render.program.LenientYaml;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source that cannot be rendered here.
 *
 * @param settings those of its declaration, which tell whether a change touches it and what it may hold
 * @param origin the folder that it is made from, if that is here
 * @param suspects the folders that it may be made from, which are no part of what it is
 */
public record UnsupportedSource(
        Omission omission, Map<String, Object> settings, Optional<String> origin, List<String> suspects)
        implements RenderSource {
    public UnsupportedSource(Omission omission, Map<String, Object> settings, Optional<String> origin) {
        this(omission, settings, origin, origin.stream().toList());
    }

    /**
     * One whose files are elsewhere.
     *
     * @param name of its chart or its folder
     */
    public static UnsupportedSource of(String name, Field settings, String clause, String remedy) {
        return new UnsupportedSource(
                new Omission(Omission.Kind.SOURCE, name, clause, remedy), LenientYaml.map(settings), Optional.empty());
    }

    public UnsupportedSource madeFrom(String files) {
        return new UnsupportedSource(omission, settings, Optional.of(files));
    }

    /** A change to these does not touch it, and they show what it may hold. */
    public UnsupportedSource perhapsFrom(List<String> folders) {
        return new UnsupportedSource(omission, settings, origin, folders);
    }

    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        stage.omit(omission);
        stage.values().override("", LenientYaml.bytes(settings));
        // Argo CD also takes values as one string.
        LenientYaml.field(settings)
                .get("helm", "values")
                .scalar()
                .ifPresent(yaml -> stage.values().override("", yaml.getBytes(UTF_8)));
        origin.ifPresent(stage::takeUnseen);
        stage.suspects().addAll(suspects);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnsupportedSource it
                && omission.equals(it.omission)
                && settings.equals(it.settings)
                && origin.equals(it.origin);
    }

    @Override
    public int hashCode() {
        return Objects.hash(omission, settings, origin);
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        return Optional.empty();
    }
}
