package dev.quorate.manifest;

import java.util.List;

/** One YAML or JSON document, between two offsets of its source. */
public record Document(Source source, int start, int end, Node root, List<Duplicate> duplicates) {
    /** A key written again at this offset, which silently replaces its earlier value. */
    public record Duplicate(String key, int offset, int earlierOffset) {}

    String text() {
        return source.text().substring(start, end);
    }
}
