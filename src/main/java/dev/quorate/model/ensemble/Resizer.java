package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import java.util.Optional;

/** Knows how its API asks for another number of members. */
@FunctionalInterface
public interface Resizer {
    Resizer NONE = members -> Optional.empty();

    /** For an API that has the number in one field. */
    static Resizer setting(Field size) {
        return members -> Optional.of(new Edit.Set(size, members));
    }

    /** The one edit that asks for this many, if one is enough. */
    Optional<Edit> to(int members);
}
