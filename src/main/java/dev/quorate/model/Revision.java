package dev.quorate.model;

import dev.quorate.manifest.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The other settings whose change replaces a pod, by name. A name that only one side has is something not in view on
 * the other, and so no change.
 */
public record Revision(Map<String, Field> settings) {

    /** The first field that means something else than before. */
    public Optional<Field> changedFrom(Revision before) {
        for (Map.Entry<String, Field> setting : settings.entrySet()) {
            Field old = before.settings.get(setting.getKey());
            Optional<Field> changed = old == null ? Optional.empty() : Meaning.difference(old, setting.getValue());
            if (changed.isPresent()) {
                return changed;
            }
        }
        return Optional.empty();
    }

    public Revision with(Field setting) {
        Map<String, Field> more = new LinkedHashMap<>(settings);
        more.put(setting.key(), setting);
        return new Revision(more);
    }
}
