package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.value.Lazy;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The other settings whose change replaces a pod, by name. A name that only one side has is something not in view on
 * the other, and so no change.
 *
 * @param settings asked for only of an edit
 * @param inPlace the names of those that this side's operator would apply to the running pods instead
 */
public record PodRevision(Lazy<Map<String, Field>> settings, Set<String> inPlace) {

    public PodRevision(Map<String, Field> settings) {
        this(new Lazy<>(() -> settings), Set.of());
    }

    /** The first field that means something else than before. In an operator's API, only one that is classed as a restart. */
    public Optional<Field> changedFrom(PodRevision before) {
        return first(before, SpecDiff::restartingDifference);
    }

    /** The field that asks for a restart and nothing else. */
    public Optional<Field> restartRequestedSince(PodRevision before) {
        return first(before, SpecDiff::requestedRestart);
    }

    private Optional<Field> first(PodRevision before, BiFunction<Field, Field, Optional<Field>> difference) {
        for (Map.Entry<String, Field> setting : settings.get().entrySet()) {
            Field old = inPlace.contains(setting.getKey())
                    ? null
                    : before.settings.get().get(setting.getKey());
            Optional<Field> changed = old == null ? Optional.empty() : difference.apply(old, setting.getValue());
            if (changed.isPresent()) {
                return changed;
            }
        }
        return Optional.empty();
    }
}
