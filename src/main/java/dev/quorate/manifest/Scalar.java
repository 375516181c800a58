package dev.quorate.manifest;

/** A leaf. The text of a number or boolean is its JSON spelling, so {@code 0x10} has the text {@code 16}. */
public record Scalar(Type type, String text, int start, int end) implements Node {
    public enum Type {
        STRING,
        NUMBER,
        BOOLEAN,
        NULL
    }
}
