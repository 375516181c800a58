package dev.quorate.manifest;

/**
 * A value that an operation puts into its target. It keeps the place it came from, so that a finding about the
 * resulting object points at the operation's line.
 */
public record Graft(Node value, Field origin) implements Node {
    /** The field's own value. */
    public static Graft of(Field origin) {
        Node value = origin.node();
        return new Graft(value == null ? Trees.nodeOf(null) : value, origin);
    }

    /** A value worked out from the field, in the form that {@link Trees#nodeOf} takes. */
    public static Graft of(Object value, Field origin) {
        return new Graft(Trees.nodeOf(value), origin);
    }

    @Override
    public int start() {
        return Trees.NOWHERE;
    }

    @Override
    public int end() {
        return Trees.NOWHERE;
    }

    @Override
    public Node resolved() {
        return value.resolved();
    }
}
