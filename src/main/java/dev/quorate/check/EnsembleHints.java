package dev.quorate.check;

import dev.quorate.check.policy.Policy;
import dev.quorate.check.reader.Readers;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells from names, templates and values whether something that cannot be read or rendered likely holds an ensemble. Each answer is a sentence. */
public final class EnsembleHints {
    /** Stands among the values of each dependency that is switched on. */
    public static final String DEPENDENCY_VERSION = ".chartVersion";

    /** What works with an engine, and is none. */
    private static final Pattern COMPANION = Pattern.compile(
            "operator|exporter|backups?|defrag|restore|snapshot|client|proxy|ui|dashboards?|monitor|metrics|crds?|external|kube");

    /** A key, in hyphens, that gives a size, a version, resources or storage. */
    private static final Pattern SHAPE = Pattern.compile(
            "replicas?|replica-count|members|(.*-)?(size|version|resources|storage)|tag|image|persistence|persistent-volume|volumes?|(storage|volume-claim|heap).*");

    private static final Pattern SWITCH = Pattern.compile("enabled?|create|install|deploy");
    private static final Pattern KIND = Pattern.compile("(?m)(?:^|[{,])[\\h-]*\"?kind\"?:\\s*[\"']?(\\w+)");
    private static final Pattern IMAGE = Pattern.compile("(?m)\\b(?:image|repository|newName)\"?:\\s*(.+)$");
    private static final Pattern COUNTED = Pattern.compile("name:\\s*[\"']?([\\w.-]+)[\"']?[\\s,]+count:");

    /** Those whose names are nobody else's. */
    private final List<EngineProfile> engines;

    private final EngineProfiles profiles;
    private final Set<GroupKind> kinds;

    public EnsembleHints(Checker checker) {
        this(checker.policy(), checker.readers());
    }

    EnsembleHints(Policy policy, Readers readers) {
        this.profiles = policy.engines();
        this.engines = profiles.suggestedBy("").stream()
                .filter(engine -> !engine.isGeneric())
                .toList();
        this.kinds = readers.kinds(Reader.Role.DECLARES).stream()
                .filter(kind -> !RelatedKind.WORKLOADS.contains(kind))
                .collect(Collectors.toSet());
    }

    /** Of a chart, a folder or an address. */
    public Optional<String> inName(String name) {
        // The folders of an address say more than its host or its repository.
        List<String> steps = Arrays.stream(name.split("/+")).toList();
        List<List<String>> last = steps.subList(Math.max(0, steps.size() - 2), steps.size()).stream()
                .map(EnsembleHints::words)
                .toList();
        Predicate<List<String>> companion = words -> words.stream().anyMatch(COMPANION.asMatchPredicate());
        return last.stream()
                .filter(words -> !companion.test(words) && !companion.test(last.get(last.size() - 1)))
                .flatMap(words -> engineAmong(words).or(() -> engineAliased(String.join("-", words))).stream())
                .findFirst()
                .map(engine -> "Its name suggests " + engine.title() + ".");
    }

    /** Of an object that is known only by its kind and its name, with a space between them. */
    public Optional<String> inObject(String object) {
        boolean declares = kinds.stream().anyMatch(it -> object.startsWith(it.kind() + " "));
        return Optional.of("It patches %s.".formatted(object.replaceFirst(".* ", "")))
                .filter(it -> declares || inName(object).isPresent());
    }

    /** Whether an edit to this file, among others that cannot be rendered, could alter an ensemble. One to an application's own objects cannot. */
    public boolean mayBearOnEnsemble(String name, String text) {
        Set<String> declared = kindsIn(text);
        return !name.matches("(?i).*\\.md")
                && (declared.isEmpty()
                        || declared.contains(GroupKind.STATEFUL_SET.kind())
                        || kinds.stream().anyMatch(it -> declared.contains(it.kind()))
                        || inTemplate(name, text).isPresent()
                        || (!declared.contains(GroupKind.DEPLOYMENT.kind())
                                && engineAmong(words(name + " " + text)).isPresent()));
    }

    /** Whether it is the image of an engine. */
    public boolean isImage(String image) {
        return engineOfImage(image).isPresent();
    }

    private static Set<String> kindsIn(String text) {
        return KIND.matcher(text).results().map(it -> it.group(1)).collect(Collectors.toSet());
    }

    /** The engine that the words name, whatever else they say. */
    Optional<EngineProfile> engineAmong(List<String> words) {
        return engines.stream()
                .filter(engine -> words.containsAll(words(engine.id()))
                        || words.stream().anyMatch(engine.recognition().images()::matches))
                .findFirst();
    }

    /** Many programs are named after the engines that have cues, so for those only the whole name counts. */
    private Optional<EngineProfile> engineAliased(String name) {
        return profiles.suggestedBy(name).stream()
                .filter(engine -> engine.recognition().aliases().matches(name))
                .findFirst();
    }

    public Optional<String> inTemplate(String name, String text) {
        Set<String> declared = kindsIn(text);
        // A definition names its kind too, and may hold examples.
        Set<String> instances = Arrays.stream(text.split("(?m)^---"))
                .map(EnsembleHints::kindsIn)
                .filter(it -> !it.contains(GroupKind.CRD.kind()))
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
        Optional<String> kind = kinds.stream()
                .filter(it -> instances.contains(it.kind()) && text.contains(it.group() + "/"))
                .map(GroupKind::kind)
                .sorted()
                .findFirst();
        boolean runsPods = RelatedKind.WORKLOADS.stream().anyMatch(it -> declared.contains(it.kind()));
        Stream<String> names = Stream.concat(
                COUNTED.matcher(text).results().map(it -> it.group(1)),
                declared.contains(GroupKind.STATEFUL_SET.kind()) ? Stream.of(name) : Stream.empty());
        return kind.map(it -> "%s declares a %s.".formatted(name, it))
                .or(() -> IMAGE.matcher(runsPods ? text : "")
                        .results()
                        .flatMap(it -> engineOfImage(it.group(1)).stream())
                        .findFirst()
                        .map(engine -> "%s has an image of %s.".formatted(name, engine.title())))
                .or(() -> names.flatMap(it -> inName(it).stream())
                        .findFirst()
                        .map(it -> "%s is about a StatefulSet that is named for an engine.".formatted(name)));
    }

    /**
     * Of a chart's values, each by its path with dots. A key that is named for an engine counts only if it is switched on or off, if its size, version, resources or storage change, or if it gains a recovery flag.
     *
     * @param old empty if the release is new
     */
    public Optional<String> inValues(Map<String, String> old, Map<String, String> now) {
        return changed(old, now)
                .filter(path -> isEnginesShape(path, old, now))
                .findFirst()
                .map(path -> path.endsWith(DEPENDENCY_VERSION)
                        ? "The dependency %s is new, has gone, or has another version."
                                .formatted(path.substring(0, path.length() - DEPENDENCY_VERSION.length()))
                        : "%s %s.".formatted(old.isEmpty() ? "It sets" : "The change is to", path))
                .or(() -> recoveryFlags(now)
                        .filter(flag -> recoveryFlags(old).noneMatch(flag::equals))
                        .findFirst()
                        .map("It sets %s."::formatted))
                .or(() -> now.entrySet().stream()
                        .filter(it -> it.getKey().matches("(.*\\.)?image(\\.(repository|name))?")
                                && engineStep(it.getKey()) < 0
                                && words(it.getKey()).stream()
                                        .noneMatch(word -> word.matches("(cron)?jobs?|init|hooks?|tests?")
                                                || COMPANION.matcher(word).matches()))
                        .filter(it -> !now.containsValue("cronjob"))
                        .flatMap(it -> engineOfImage(it.getValue()).stream())
                        .findFirst()
                        .map(engine -> "Its values have an image of " + engine.title() + "."));
    }

    /** Whether a size, a version, resources or storage that the old values give is otherwise in the new. */
    public static boolean resize(Map<String, String> old, Map<String, String> now) {
        return changed(old, now).anyMatch(path -> steps(path).stream().anyMatch(SHAPE.asMatchPredicate()));
    }

    private static Stream<String> changed(Map<String, String> old, Map<String, String> now) {
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .filter(path -> !Objects.equals(old.get(path), now.get(path)))
                .sorted();
    }

    private boolean isEnginesShape(String path, Map<String, String> old, Map<String, String> now) {
        int at = engineStep(path);
        List<String> steps = steps(path);
        if (at < 0 || steps.stream().flatMap(it -> words(it).stream()).anyMatch(COMPANION.asMatchPredicate())) {
            return false;
        }
        List<String> below = steps.subList(at + 1, steps.size());
        boolean switches = below.isEmpty()
                ? at > 0 && steps.get(at - 1).matches("components|tags")
                : below.size() == 1 && SWITCH.matcher(below.get(0)).matches();
        if (switches) {
            return !old.isEmpty() || "true".equals(now.get(path));
        }
        return isEnabled(path, now) && below.stream().anyMatch(SHAPE.asMatchPredicate());
    }

    /** Whether the path is below a key that is named for an engine, and is not switched off. */
    private boolean isEnabled(String path, Map<String, String> values) {
        int at = engineStep(path);
        return at >= 0
                && !"false"
                        .equals(values.get(
                                String.join(".", List.of(path.split("\\.", -1)).subList(0, at + 1)) + ".enabled"));
    }

    /** Those that are on below an engine's key: as a key in any spelling, an argument, a variable or a line of a file. */
    private Stream<String> recoveryFlags(Map<String, String> values) {
        return engines.stream()
                .flatMap(engine -> engine.hazards().recovery().stream())
                .map(it -> it.name().replaceFirst("^-+", ""))
                .distinct()
                .flatMap(flag -> {
                    Pattern on = Pattern.compile("(?im)^[^#\\n]*(?<!/)" + String.join("[-_]?", words(flag))
                            + "(?!(\\.enabled)?[\\h\"'=:>]+(false|no|off|0)\\b|(\\.enabled)?=$)");
                    return values.entrySet().stream()
                            .filter(it ->
                                    on.matcher(it.getKey() + "=" + it.getValue() + variableValue(it.getKey(), values))
                                                    .find()
                                            && isEnabled(it.getKey(), values))
                            .map(it -> flag + " under " + it.getKey().split("\\.", -1)[engineStep(it.getKey())]);
                });
    }

    /** Where the path is that of a variable's name. */
    private static String variableValue(String path, Map<String, String> values) {
        return path.endsWith(".name") ? "=" + values.getOrDefault(path.replaceFirst("name$", "value"), "true") : "";
    }

    /** Which step of the path is named for an engine, or -1. */
    private int engineStep(String path) {
        List<String> steps = steps(path);
        return IntStream.range(0, steps.size())
                .filter(i -> {
                    String key = steps.get(i).replaceFirst("-cluster$", "");
                    return engines.stream()
                            .anyMatch(engine -> engine.id().equals(key.replace("-", ""))
                                    || ("-" + engine.id()).endsWith("-" + key)
                                    || engine.recognition().images().matches(key)
                                    || engine.recognition().aliases().matches(key));
                })
                .findFirst()
                .orElse(-1);
    }

    private Optional<EngineProfile> engineOfImage(String written) {
        List<String> names = Arrays.stream(written.split("[\\s\"'{},|]+"))
                .map(it ->
                        it.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "").replaceFirst(".*/", ""))
                .toList();
        return profiles.suggestedBy(written).stream()
                .filter(engine -> names.stream()
                        .anyMatch(name -> engine.recognition().images().matches(name)
                                && (engine.recognition().cues().isEmpty()
                                        || engine.recognition().aliases().matches(name))))
                .findFirst();
    }

    private static List<String> steps(String path) {
        return Arrays.stream(path.split("\\.", -1))
                .map(it -> it.replaceAll("([a-z])([A-Z])", "$1-$2")
                        .replace('_', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    static List<String> words(String name) {
        return List.of(name.toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1));
    }
}
