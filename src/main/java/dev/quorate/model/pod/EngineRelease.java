package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;

/**
 * The engine's program and how it is called.
 *
 * @param selectors what selects it: an image's tag, or a version and a definition that an operator resolves
 * @param version the engine's own, where they show it
 * @param image where the manifest names it
 * @param presumed what a definition would run while nothing names a version, which is compared only with its like
 */
public record EngineRelease(
        List<Selector> selectors,
        Optional<Declared<Version>> version,
        Optional<Declared<ImageReference>> image,
        List<EngineFlag> flags,
        Optional<Declared<Version>> presumed) {

    /** One that nothing in the manifest selects. */
    public static EngineRelease unknown(List<EngineFlag> flags) {
        return new EngineRelease(List.of(), Optional.empty(), Optional.empty(), flags, Optional.empty());
    }

    /** With the presumed version for its own, if the other has one too. */
    public EngineRelease comparableTo(EngineRelease other) {
        return presumed.isPresent() && other.presumed.isPresent() && version.isEmpty()
                ? new EngineRelease(selectors, presumed, image, flags, Optional.empty())
                : this;
    }

    /** One that an image alone selects. */
    public static EngineRelease of(ImageReference image, Field field, EngineProfile engine, List<EngineFlag> flags) {
        return new EngineRelease(
                List.of(new Selector("version", image.version(), false, field)),
                engine.versions().of(image).map(version -> new Declared<>(version, field)),
                Optional.of(new Declared<>(image, field)),
                flags,
                Optional.empty());
    }

    /** The image, if its tag may stand for another series tomorrow. */
    public Optional<Declared<ImageReference>> floating() {
        return image.filter(it -> it.value().movesAcrossSeries());
    }

    /** The image, if only its tag moves: a digest decides alone what runs. */
    public Optional<Declared<ImageReference>> retaggedFrom(EngineRelease before) {
        return image.filter(now -> before.image
                .map(Declared::value)
                .filter(old -> !old.digest().isEmpty()
                        && old.digest().equals(now.value().digest()))
                .filter(old -> !old.tag().isEmpty()
                        && !now.value().tag().isEmpty()
                        && !old.tag().equals(now.value().tag()))
                .isPresent());
    }

    /**
     * One value that selects it. One that is absent on either side of a change is no change, since operators write
     * back what they resolved.
     *
     * @param prefix whether it also selects whatever starts with it
     */
    public record Selector(String name, String value, boolean prefix, Field field) {
        private boolean selects(Selector other) {
            if (!prefix || value.isEmpty() || !other.value.startsWith(value)) {
                return value.equals(other.value);
            }
            return other.value.length() == value.length()
                    || !Character.isDigit(value.charAt(value.length() - 1))
                    || !Character.isDigit(other.value.charAt(value.length()));
        }
    }

    /** The field that asks for another version than before. */
    public Optional<Field> changedFrom(EngineRelease before) {
        for (Selector now : selectors) {
            for (Selector old : before.selectors) {
                if (old.name.equals(now.name) && !old.selects(now) && !now.selects(old)) {
                    return Optional.of(now.field);
                }
            }
        }
        return Optional.empty();
    }
}
