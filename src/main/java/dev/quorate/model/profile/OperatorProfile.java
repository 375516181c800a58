package dev.quorate.model.profile;

import com.google.re2j.Pattern;
import dev.quorate.model.value.NamePattern;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;

/**
 * How Quorate's own operator runs an engine.
 *
 * @param stockImage a reference with {@code {version}} in it
 * @param owned the settings that are the operator's to choose
 * @param escapes whether a backslash in a value is an escape, as in a properties file
 * @param elements whether a name is a path of XML elements
 * @param buildNumbers whether a version has a fourth part
 * @param movesLeader whether it has a call that moves leadership
 * @param finalizesUpgrades whether a new release changes the data's format for good, unless it is told not to
 * @param needsBash whether its members are started by a script
 * @param adopts whether the operator can take it over from a StatefulSet
 * @param backsUp whether the operator can back it up, restore it and recover it
 * @param backupPorts those of the members that a backup's Job calls
 * @param restoresSince the first release of a series that can be restored, where not all can
 * @param oldest the first release with all that the operator needs
 */
public record OperatorProfile(
        String stockImage,
        NamePattern owned,
        boolean escapes,
        boolean elements,
        boolean buildNumbers,
        boolean movesLeader,
        boolean finalizesUpgrades,
        boolean needsBash,
        boolean defragments,
        boolean adopts,
        boolean backsUp,
        List<Integer> backupPorts,
        List<Version> restoresSince,
        Version oldest) {
    private static final Pattern SETTING_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
    private static final Pattern ELEMENTS = Pattern.compile("[A-Za-z_][\\w-]*(\\.[A-Za-z_][\\w-]*)*");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    /** The engine's stock image. The version may have a leading v. */
    public String image(String version) {
        return stockImage.replace("{version}", version.startsWith("v") ? version.substring(1) : version);
    }

    /** Why a user cannot have this setting, as a sentence. */
    public Optional<String> refusal(String key, String value) {
        if (!SETTING_NAME.matches(key)) {
            return Optional.of(("\"%s\" is not the name of a setting, which starts with a letter or digit and goes on"
                            + " with letters, digits, dots, dashes and underscores.")
                    .formatted(CONTROL.matcher(key).replaceAll("?")));
        }
        if (elements && !ELEMENTS.matches(key)) {
            return Optional.of(
                    "%s is not a path of XML elements: each part between dots starts with a letter.".formatted(key));
        }
        if (owned.matches(key)) {
            return Optional.of("The setting %s belongs to the operator, which depends on its value.".formatted(key));
        }
        if (CONTROL.matcher(value).find()) {
            return Optional.of(
                    "The value of %s holds a line break or another control character, which could start another setting."
                            .formatted(key));
        }
        if (escapes && value.contains("\\")) {
            return Optional.of(
                    "The value of %s holds a backslash, which could start another setting or swallow the next one."
                            .formatted(key));
        }
        return Optional.empty();
    }
}
