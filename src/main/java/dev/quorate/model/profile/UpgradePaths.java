package dev.quorate.model.profile;

import com.google.re2j.Matcher;
import dev.quorate.manifest.Field;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.Memoizer;
import dev.quorate.model.value.NamePattern;
import dev.quorate.model.value.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How an engine's releases follow one another. The schema of {@code policies/engines} says what each value means. */
public record UpgradePaths(
        Memoizer<Optional<String>> releaseInTag,
        Optional<Version> oldest,
        Optional<Version> newest,
        boolean minorByMinor,
        List<Gate> gates,
        Optional<String> downgradeSteps,
        boolean noPatchDowngrades,
        List<Format> formats,
        List<Dropped> dropped,
        List<Hazard> hazards) {
    private static final int MOST_STOPS = 16;
    private static final int MOST_MAJORS_AHEAD = 10;
    /** Some engines number their minor releases by the month. */
    private static final int MONTHS = 12;

    /**
     * No member older than {@code from} may run beside one of the series {@code to}, or a later one.
     *
     * @param advised a later patch that the makers ask for, though nothing is known to fail without it
     */
    public record Gate(Version from, Version to, Optional<Version> advised) {}

    /**
     * Something that releases write from this one on, and older ones may not read.
     *
     * @param readSince the first older release that does
     */
    public record Format(Version since, String what, Optional<Version> readSince) {}

    /** Flags, as {@code name} or {@code name=value}, with which the engine no longer starts. */
    public record Dropped(Version since, NamePattern flags) {}

    /** A fault that harms data: in each series that has a fix, from the release that brought it or else the first. */
    public record Hazard(List<Version> since, List<Version> fixedIn, String harm, boolean rare) {
        /** The release that mends this one, if it has the fault. */
        public Optional<Version> fixFor(Version version) {
            for (Version fix : fixedIn) {
                if (version.sameSeries(fix)
                        && version.isBefore(fix)
                        && since.stream().noneMatch(first -> first.sameSeries(fix) && version.isBefore(first))) {
                    return Optional.of(fix);
                }
            }
            return Optional.empty();
        }
    }

    /** Nothing for an image whose tag counts something else, such as a distribution's own releases. */
    public Optional<Version> of(ImageReference image) {
        return releaseInTag.of(image.product() + ":" + image.tag()).flatMap(this::parse);
    }

    private static Memoizer<Optional<String>> firstMatchAmong(List<LazyPattern> tags) {
        return new Memoizer<>(tag -> tags.stream()
                .map(pattern -> pattern.matcher(tag))
                .filter(Matcher::matches)
                .findFirst()
                .map(match -> match.group(1)));
    }

    /** Nothing for a number too low to be this engine's, or for an engine whose releases are not known. */
    public Optional<Version> parse(String text) {
        return Version.parse(text)
                .filter(version -> oldest.filter(it -> !version.isBefore(it)).isPresent());
    }

    /** The releases that every member must reach on the way up, in order. Of a very long way, only the start. A stop is made at the advised patch. */
    public List<Version> stops(Version from, Version to) {
        if (from.equals(to)) {
            return List.of();
        }
        Stream<Version> minors = IntStream.range(from.major() == to.major() ? from.minor() + 1 : 0, to.minor())
                .limit(minorByMinor ? MOST_STOPS : 0)
                .mapToObj(minor -> Version.ofSeries(to.major(), minor));
        Map<Version, Version> bySeries = new TreeMap<>();
        Stream.concat(
                        gates.stream()
                                .filter(gate -> !to.isBefore(gate.to))
                                .filter(gate -> from.isBefore(gate.from))
                                .map(gate -> gate.advised.orElse(gate.from)),
                        minors)
                .filter(from::isBefore)
                .forEach(stop -> bySeries.merge(stop.series(), stop, BinaryOperator.maxBy(Comparator.naturalOrder())));
        return List.copyOf(bySeries.values());
    }

    /** The patch that a series must have reached before this step, where only the series is known. */
    public Optional<Version> floorInDoubt(Version from, Version to) {
        return gates.stream()
                .filter(gate -> !to.isBefore(gate.to))
                .map(Gate::from)
                .filter(floor -> floor.hasPatch() && floor.sameSeries(from) && !from.hasPatch())
                .findFirst();
    }

    /** The patch that the makers advise before this step, if the step starts below it. */
    public Optional<Version> advisedBefore(Version from, Version to) {
        return gates.stream()
                .filter(gate -> !to.isBefore(gate.to))
                .flatMap(gate -> gate.advised.stream())
                .filter(advised -> advised.sameSeries(from) && from.isBefore(advised))
                .findFirst();
    }

    public boolean isNewerThanKnown(Version version) {
        return newest.filter(it -> it.isBefore(version)).isPresent();
    }

    /** Whether it lies so far beyond the known releases that it is a slip of the pen, such as 3.60 for 3.6. */
    public boolean isImplausible(Version version) {
        return newest.filter(it -> version.major() > it.major() + MOST_MAJORS_AHEAD
                        || (version.major() >= it.major() && version.minor() > Math.max(MONTHS, 2 * it.minor())))
                .isPresent();
    }

    static UpgradePaths read(Field field) {
        return new UpgradePaths(
                firstMatchAmong(field.get("tags").mapItems(ProfilePatterns::capturing)),
                field.get("oldest").text().map(UpgradePaths::version),
                field.get("newest").text().map(UpgradePaths::version),
                field.get("minorByMinor").isTrue(),
                field.get("gates")
                        .mapItems(it -> new Gate(
                                version(text(it, "from")),
                                version(text(it, "to")),
                                it.get("advised").text().map(UpgradePaths::version))),
                field.get("downgradeSteps").text(),
                field.get("noPatchDowngrades").isTrue(),
                field.get("formats")
                        .mapItems(it -> new Format(
                                version(text(it, "since")),
                                text(it, "what"),
                                it.get("readSince").text().map(UpgradePaths::version))),
                field.get("dropped")
                        .mapItems(
                                it -> new Dropped(version(text(it, "since")), ProfilePatterns.names(it.get("flags")))),
                field.get("hazards").mapItems(UpgradePaths::hazard));
    }

    private static Hazard hazard(Field field) {
        return new Hazard(
                field.get("since").texts().stream().map(UpgradePaths::version).toList(),
                field.get("fixedIn").texts().stream().map(UpgradePaths::version).toList(),
                text(field, "harm"),
                field.get("rare").isTrue());
    }

    private static String text(Field entry, String key) {
        return entry.get(key).text().orElseThrow();
    }

    private static Version version(String text) {
        return Version.parse(text).orElseThrow();
    }
}
