package dev.quorate.model.profile;

import dev.quorate.model.value.Version;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The flags that each release of an engine accepts. A table is read only when a run needs it. */
public final class FlagTable {
    private static final Map<String, FlagTable> READ = new ConcurrentHashMap<>();
    private static final String NEWEST = "-";

    public enum Type {
        BOOLEAN,
        INTEGER,
        /** An integer with no sign. */
        COUNT,
        DURATION,
        URLS,
        TEXT,
        /** It is accepted with or without a value, and does nothing. */
        IGNORED
    }

    /**
     * One flag.
     *
     * @param since for each series that has it, the first release
     */
    public record Flag(String name, Type type, List<Version> since) {
        public boolean isIn(Version release) {
            return since.stream().anyMatch(first -> first.sameSeries(release) && !release.isBefore(first));
        }

        public Optional<Version> firstAfter(Version release) {
            return since.stream().filter(release::isBefore).findFirst();
        }
    }

    private final Map<String, Flag> flags = new HashMap<>();
    private final List<Version> newest;

    private FlagTable(String name) {
        PackagedFiles.text("policies/flags/" + name + ".tsv")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", -1))
                .forEach(row -> flags.put(
                        row[0],
                        new Flag(
                                row[0],
                                Type.valueOf(row[1].toUpperCase(Locale.ROOT)),
                                Stream.of(row[2].split(" ", -1))
                                        .map(it -> Version.parse(it).orElseThrow())
                                        .toList())));
        newest = Objects.requireNonNull(flags.remove(NEWEST)).since;
    }

    public static FlagTable named(String name) {
        return READ.computeIfAbsent(name, FlagTable::new);
    }

    public Optional<Flag> find(String name) {
        return Optional.ofNullable(flags.get(name));
    }

    public Collection<Flag> all() {
        return flags.values();
    }

    /** The type of a flag that this release has, or that every series has if the release is not known. */
    public Optional<Type> typeIn(Optional<Version> release, String name) {
        return find(name)
                .filter(flag -> release.filter(this::hasSeriesOf)
                        .map(known -> known.hasPatch()
                                ? Stream.of(known)
                                : newest.stream().filter(known::sameSeries))
                        .orElseGet(newest::stream)
                        .allMatch(flag::isIn))
                .map(Flag::type);
    }

    public Stream<Version> series() {
        return newest.stream().map(Version::series);
    }

    public boolean hasSeriesOf(Version release) {
        return newest.stream().anyMatch(release::sameSeries);
    }

    /** A later patch may have more flags. */
    public boolean listsAllOf(Version release) {
        return newest.stream().anyMatch(it -> it.sameSeries(release) && !it.isBefore(release));
    }
}
