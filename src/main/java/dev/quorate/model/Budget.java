package dev.quorate.model;

import dev.quorate.manifest.Field;

/** A disruption budget, resolved to how many members may be evicted together when all are healthy. */
public record Budget(int evictions, Field field) {}
