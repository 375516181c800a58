package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.NamePattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What an engine and its images need in order to start.
 *
 * @param flags how it takes its settings, and the name of its table in {@code policies/flags} if it has one
 * @param withoutShell the images that have nothing but the engine's programs
 * @param plain the images that run the engine itself, and hold no configuration
 * @param asRoot the images that start as root
 * @param programs by paths, the images that have those programs there and nowhere else
 * @param absentPrograms by a pattern for programs that other images of the engine have, those that lack them
 * @param absentImages references that look like a published image's, and are none
 * @param java by release of Java, the images that have it or a later one
 * @param writes by directory, the images whose start script writes there
 * @param generated the first that applies
 */
public record StartupProfile(
        Optional<String> flags,
        NamePattern withoutShell,
        NamePattern plain,
        NamePattern asRoot,
        Map<String, NamePattern> programs,
        Map<String, NamePattern> absentPrograms,
        NamePattern absentImages,
        Map<String, NamePattern> java,
        Map<String, NamePattern> writes,
        List<GeneratedFile> generated) {
    /**
     * A file of {@code key=value} lines that an image's start script makes from variables, unless it is there.
     *
     * @param keys by variable, the key that it sets
     * @param lines variables of which each word is a line
     * @param defaults by key, for a variable that is not set
     * @param whole whether the file has nothing else. An empty variable then gives an empty value
     * @param user the one who owns the directory, and to whom a script that runs as root hands over
     */
    public record GeneratedFile(
            EngineProfile.Condition when,
            List<EngineSetting> directory,
            String name,
            Map<String, String> keys,
            List<String> lines,
            List<String> otherVariables,
            Map<String, String> otherKeys,
            Optional<String> keyPrefix,
            Map<String, String> defaults,
            boolean whole,
            Optional<Long> user) {
        /** What these variables set beside {@link #keys}, with their values as they are written. */
        public Map<String, String> otherSettings(Set<String> variables, UnaryOperator<String> value) {
            Map<String, String> settings = new TreeMap<>();
            otherKeys.forEach((variable, key) -> settings.put(key, value.apply(variable)));
            keyPrefix.ifPresent(prefix -> variables.stream()
                    .filter(it -> it.startsWith(prefix) && !it.equals(prefix + "EXTRA"))
                    .forEach(it -> settings.put(it.substring(prefix.length()).replace('_', '.'), value.apply(it))));
            settings.values().removeIf(String::isEmpty);
            return settings;
        }

        public boolean takes(String variable) {
            return keys.containsKey(variable) || lines.contains(variable) || otherVariables.contains(variable);
        }
    }

    static StartupProfile read(Field field) {
        return new StartupProfile(
                field.get("flags").text(),
                ProfilePatterns.names(field.get("imagesWithoutShell")),
                ProfilePatterns.names(field.get("plainImages")),
                ProfilePatterns.names(field.get("rootImages")),
                ProfileParser.byKey(field.get("programs"), ProfilePatterns::names),
                ProfileParser.byKey(field.get("absentPrograms"), ProfilePatterns::names),
                ProfilePatterns.names(field.get("absentImages")),
                ProfileParser.byKey(field.get("java"), ProfilePatterns::names),
                ProfileParser.byKey(field.get("writes"), ProfilePatterns::names),
                field.get("generated")
                        .mapItems(it -> new GeneratedFile(
                                ProfileParser.condition(it.get("when")),
                                EngineSetting.readAll(it.get("directory")),
                                it.get("name").text().orElseThrow(),
                                it.get("keys").scalars(),
                                it.get("lines").texts(),
                                it.get("otherVariables").texts(),
                                it.get("otherKeys").scalars(),
                                it.get("keyPrefix").text(),
                                it.get("defaults").scalars(),
                                it.get("whole").isTrue(),
                                it.get("user").scalar().map(Long::valueOf))));
    }
}
