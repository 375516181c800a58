package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.NamePattern;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How an engine keeps its data, whether or not a server has a vote.
 *
 * @param keepsNone whether a member learns all that it needs from its peers
 * @param inMemoryWith the settings with which it is meant to write nothing
 * @param backends the first that is found counts
 */
public record DataProfile(
        boolean keepsNone, Optional<LazyPattern> inMemoryWith, List<BackendSign> backends, Optional<Copies> copies) {
    /**
     * Shows in a server's settings that it keeps its data in a form that no other backend reads.
     *
     * @param name in which {@code $1} is the pattern's group; empty where the data is on its way from one to another
     */
    public record BackendSign(LazyPattern pattern, Optional<String> name) {}

    /**
     * The settings that say how many servers keep each piece of data.
     *
     * @param holder the role of the servers that can keep a copy
     * @param variablePrefixes a setting's variable is one of these and its name in capitals, with underscores for dots
     * @param otherDefaults the images whose own configuration replaces the defaults
     */
    public record Copies(
            String holder, List<String> variablePrefixes, NamePattern otherDefaults, List<CopySetting> settings) {}

    /**
     * One of them.
     *
     * @param byDefault empty unless that can do harm
     * @param minimumOf the setting for the copies of which this many must take each write
     */
    public record CopySetting(String name, OptionalInt byDefault, Optional<String> minimumOf) {}

    static DataProfile read(Field field) {
        return new DataProfile(
                field.get("keepsNone").isTrue(),
                field.get("inMemoryWith").asOptional().map(ProfilePatterns::read),
                field.get("backends")
                        .mapItems(it -> new BackendSign(
                                ProfilePatterns.read(it.get("pattern")),
                                it.get("name").text())),
                field.get("copies")
                        .asOptional()
                        .map(it -> new Copies(
                                it.get("holder").orEmpty(),
                                it.get("variablePrefixes").texts(),
                                ProfilePatterns.names(it.get("otherDefaults")),
                                it.get("settings").entries().stream()
                                        .map(setting -> new CopySetting(
                                                setting.key(),
                                                setting.get("default").count(Integer.MAX_VALUE),
                                                setting.get("minimumOf").text()))
                                        .toList())));
    }
}
