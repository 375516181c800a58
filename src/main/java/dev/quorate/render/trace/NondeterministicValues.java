package dev.quorate.render.trace;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Sequence;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Values that differ on each rendering, such as generated passwords and their checksums. Each side of the change is rendered twice to find them. */
public record NondeterministicValues(
        ManifestFile before, ManifestFile beforeAgain, ManifestFile after, ManifestFile afterAgain) {
    /** One place in all four renderings. */
    private record Place(Field old, Field oldAgain, Field now, Field nowAgain) {
        Place at(UnaryOperator<Field> step) {
            return new Place(step.apply(old), step.apply(oldAgain), step.apply(now), step.apply(nowAgain));
        }

        /** A value that has only now become random is a change. A time may differ on one side alone, and then the other has it too. */
        boolean varies() {
            boolean oldVaries = !old.scalar().equals(oldAgain.scalar());
            boolean nowVaries = !now.scalar().equals(nowAgain.scalar());
            return nowVaries
                    ? oldVaries || old.scalar().equals(nowAgain.scalar())
                    : oldVaries && oldAgain.scalar().equals(now.scalar());
        }
    }

    /** The baseline, with the change's value in place of each such one. */
    public ManifestFile aligned() {
        return before.holding(before.manifests().stream()
                .map(old -> {
                    List<Field> others = Stream.of(beforeAgain, after, afterAgain)
                            .flatMap(file -> sameObjectIn(old, file).stream())
                            .map(Manifest::read)
                            .toList();
                    return others.size() < 3
                            ? old
                            : align(old, new Place(old.read(), others.get(0), others.get(1), others.get(2)));
                })
                .toList());
    }

    public static Optional<Manifest> sameObjectIn(Manifest manifest, ManifestFile file) {
        return file.manifests().stream()
                .filter(it -> it.id().equals(manifest.id()))
                .findFirst();
    }

    private static Manifest align(Manifest whole, Place place) {
        Manifest aligned = whole;
        if (place.now.node() instanceof Mapping && place.old.node() instanceof Mapping) {
            for (Field entry : place.now.entries()) {
                aligned = align(aligned, place.at(it -> it.get(entry.key())));
            }
        } else if (place.now.node() instanceof Sequence
                && place.old.items().size() == place.now.items().size()) {
            for (int i = 0, size = place.now.items().size(); i < size; i++) {
                int index = i;
                aligned = align(aligned, place.at(it -> it.item(index)));
            }
        } else if (place.old.scalar().isPresent() && place.now.scalar().isPresent() && place.varies()) {
            aligned = aligned.with(
                    place.old.steps(), Nodes.nodeOf(place.now.plain().orElseThrow()));
        }
        return aligned;
    }
}
