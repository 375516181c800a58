package dev.quorate.render.stage;

/**
 * Something that a rendering needs, and has to do without.
 *
 * @param name what it is called, which may hint at what it holds; for a dependency also where its values are
 * @param clause says why it is left out
 * @param remedy the one step that would bring it in
 */
public record Omission(Kind kind, String name, String clause, String remedy) {
    public static final String FETCH = "Pass --fetch.";
    public static final String BY_HAND = "Render it yourself, and lint the output with the old output as --before.";

    public enum Kind {
        /** It makes objects of its own, as a remote chart or base does. */
        SOURCE,
        DEPENDENCY,
        /** An object of such a source, which only a patch shows. Its name starts with its kind. */
        PATCHED,
        /** It is in the repository, and Git cannot give it. */
        UNREADABLE,
        /** It may alter any of the objects. */
        PLUGIN,
        /** Values or patches without which it would give something else altogether, so nothing runs. */
        SETTINGS,
        /** Values that are most likely passwords. */
        VALUES
    }

    /** Whether the same thing is left out, though perhaps at another version. */
    public boolean isLike(Omission other) {
        return kind == other.kind && name.equals(other.name);
    }

    public boolean isFetchable() {
        return remedy.equals(FETCH);
    }
}
