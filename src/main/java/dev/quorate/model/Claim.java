package dev.quorate.model;

import dev.quorate.manifest.Field;
import java.util.Optional;

/**
 * A volume claim that each member gets.
 *
 * @param name as a {@link DataDirectory.Persistent} names it
 */
public record Claim(String name, Optional<Declared<Quantity>> size, Field storageClass) {}
