package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.StagedFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What one target came to.
 *
 * @param upgrade whether it was rendered as a release that exists
 * @param file its manifests; nothing if it did not render
 * @param secrets those among them, with the data that a deployer may take values from, and that no rule is shown
 * @param failure why it did not, if staging or a program failed
 */
public record RenderOutput(
        StagedTarget staged,
        boolean upgrade,
        Optional<ManifestFile> file,
        List<Manifest> secrets,
        Optional<RenderException> failure) {
    public RenderTarget target() {
        return staged.target();
    }

    public StagedFiles stage() {
        return staged.stage();
    }

    public List<Manifest> manifests() {
        return file.map(ManifestFile::manifests).orElse(List.of());
    }

    public boolean failedFor(RenderException.Reason reason) {
        return failure.filter(it -> it.reason() == reason).isPresent();
    }

    /** Whether it leaves out something that the other does not. */
    public boolean omitsMoreThan(RenderOutput other) {
        return stage().omissions().stream()
                .anyMatch(own -> own.kind() != Omission.Kind.VALUES
                        && own.kind() != Omission.Kind.PATCHED
                        && other.stage().omissions().stream().noneMatch(own::isLike));
    }

    RenderOutput keeping(Predicate<Manifest> wanted) {
        return new RenderOutput(
                staged,
                upgrade,
                file.map(it -> it.holding(it.manifests().stream().filter(wanted).toList())),
                secrets,
                failure);
    }
}
