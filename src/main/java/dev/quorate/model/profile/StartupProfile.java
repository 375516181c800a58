package dev.quorate.model.profile;

import dev.quorate.model.value.NamePattern;
import java.util.Map;
import java.util.Optional;

/**
 * What an engine and its images need in order to start.
 *
 * @param flags the name of its table in {@code policies/flags}
 * @param withoutShell the images that have nothing but the engine's programs
 * @param plain the images that run the engine itself, as root, and hold no configuration
 * @param writes by directory, the images whose start script writes there
 */
public record StartupProfile(
        Optional<String> flags, NamePattern withoutShell, NamePattern plain, Map<String, NamePattern> writes) {}
