package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.FileSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.StagedFiles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A target with all that it reads, before any program has run. Each is equal only to itself. */
public final class StagedTarget {
    private final RenderTarget target;
    private final Optional<StagedTarget> parent;
    private final StagedFiles stage;
    private final Optional<RenderException> failure;

    /** What its ancestors have rendered, the nearest first. */
    private final List<Manifest> inherited;

    StagedTarget(
            RenderTarget target,
            Optional<StagedTarget> parent,
            StagedFiles stage,
            Optional<RenderException> failure,
            List<Manifest> inherited) {
        this.target = target;
        this.parent = parent;
        this.stage = stage;
        this.failure = failure;
        this.inherited = inherited;
    }

    public RenderTarget target() {
        return target;
    }

    public String key() {
        return target.key();
    }

    public StagedFiles stage() {
        return stage;
    }

    Optional<RenderException> failure() {
        return failure;
    }

    List<Manifest> inherited() {
        return inherited;
    }

    /** Itself, the one that declares it, and so on up to its root. */
    public List<StagedTarget> lineage() {
        return Stream.iterate(Optional.of(this), Optional::isPresent, it -> it.flatMap(own -> own.parent))
                .map(Optional::orElseThrow)
                .toList();
    }

    public StagedTarget root() {
        return parent.map(StagedTarget::root).orElse(this);
    }

    /** Whether both give the same objects to the same place, so that a change from one to the other does not reach it. */
    public boolean isSameAs(StagedTarget other) {
        return deploysLike(other)
                && replaces() == other.replaces()
                && stage.isSameAs(other.stage)
                && failure.map(RenderException::clause).equals(other.failure.map(RenderException::clause));
    }

    /** Whether their declarations agree, whatever their files do. */
    public boolean deploysLike(StagedTarget other) {
        RenderTarget theirs = other.target;
        return target.source().equals(theirs.source())
                && target.namespace().equals(theirs.namespace())
                && target.destination().equals(theirs.destination())
                && target.commit().equals(theirs.commit());
    }

    /** Whether it is an Application that replaces its objects in each sync. */
    public boolean replaces() {
        return target.declaration()
                .filter(it -> it.read()
                        .get("spec", "syncPolicy", "syncOptions")
                        .texts()
                        .contains("Replace=true"))
                .isPresent();
    }

    public boolean isPlainFile() {
        return target.source() instanceof FileSource;
    }

    /** One at a pinned commit is not in the working tree to be judged there. */
    public boolean isPlainFolder() {
        return target.source() instanceof DirectorySource && target.commit().isEmpty();
    }

    /** Those that its declaration names. A chart's own defaults are every release's. */
    public List<String> valuesFiles() {
        return target.declaration().isPresent() && target.source() instanceof HelmSource release
                ? release.values().stream()
                        .flatMap(it ->
                                it instanceof HelmSource.ValuesFile file ? Stream.of(file.path()) : Stream.empty())
                        .filter(path -> stage.parts().contains(path)
                                && !path.equals(release.origin().orElse("") + "/" + HelmSource.VALUES_FILE))
                        .toList()
                : List.of();
    }

    /** The files that its declaration takes values and sources from. */
    public Stream<String> consulted() {
        return target.consulted().stream().map(it -> it.source().path());
    }

    /** Whether it, or something that declares it, is made from a file below one of these paths. */
    public boolean isWithin(List<String> paths) {
        return Stream.of(Stream.of(target.file()), stage.parts().stream(), consulted())
                        .flatMap(it -> it)
                        .anyMatch(path -> paths.stream().anyMatch(asked -> PosixPaths.isWithin(path, asked)))
                || parent.filter(it -> it.isWithin(paths)).isPresent();
    }
}
