package dev.quorate.check.reader.server.settings;

import dev.quorate.model.value.Regexes;
import java.util.Map;

/**
 * All that a pod tells its engine, by the engine's own names. A value that is not known still holds a {@code $}.
 *
 * @param inFile whether they come from a configuration file
 * @param complete whether a setting that is not here is surely not given
 */
public record GivenSettings(Map<String, String> values, boolean inFile, boolean complete) {
    /** Of an engine whose configuration file is out of view. */
    public static final GivenSettings HIDDEN = new GivenSettings(Map.of(), true, false);

    /** Empty if it is not given. */
    public String get(String name) {
        return values.getOrDefault(name, "");
    }

    public boolean has(String name) {
        return !get(name).isEmpty();
    }

    public boolean isOn(String name) {
        return isYes(get(name));
    }

    /** In the spellings of Go, of Java and of the images' scripts. */
    public static boolean isYes(String value) {
        return Regexes.matches(value, "(?i)1|t|true|yes");
    }
}
