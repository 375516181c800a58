package dev.quorate.manifest;

import java.util.List;

/** A list; {@code flow} if it is written in brackets. */
public record Sequence(List<Node> items, boolean flow, int start, int end) implements Node {}
