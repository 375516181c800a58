package dev.quorate.manifest;

/** A value written elsewhere in the document: {@code *name}, or one that a merge key brought in. */
public record Alias(Node target, boolean merged, int start, int end) implements Node {
    @Override
    public Node resolved() {
        return target.resolved();
    }
}
