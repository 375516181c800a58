package dev.quorate.check.reader.server.zookeeper;

import com.google.common.collect.Lists;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options with which no JVM starts, in the variables that an engine's scripts hand to it. */
record JvmObstacles(EngineContainer server) {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})([kKmMgGtT]?)");
    private static final String COLLECTOR = "-XX:\\+Use(G1|Parallel|Serial|Z|Shenandoah|ConcMarkSweep)GC";
    private static final String OPTION =
            "-(-|X|D|agent|java|verbose|server|client|[ed]s?a|(en|dis)able|cp|class|show|d64).*|@.*|\\\\";
    private static final long KIBIBYTE = 1024;
    private static final long MEBIBYTE = KIBIBYTE * KIBIBYTE;

    /** By release of Java, the options that it no longer knows. */
    private static final Map<String, String> REMOVED = Map.of(
            "11",
                    "UseParNewGC|PrintGC(DateStamps|TimeStamps|ApplicationStoppedTime|ApplicationConcurrentTime|Cause)|PrintTenuringDistribution|PrintHeapAtGC|UseGCLogFileRotation|NumberOfGCLogFiles|GCLogFileSize|UseCGroupMemoryLimitForHeap",
            "17", "UseConcMarkSweepGC|CMS\\w+|UseCMS\\w+|(Max)?PermSize|AggressiveOpts");

    /** The least with which the server comes up. */
    private static final Map<String, Long> FLOORS =
            new TreeMap<>(Map.of("-Xmx", 8 * MEBIBYTE, "-Xss", 136 * KIBIBYTE, "-XX:MaxMetaspaceSize=", 12 * MEBIBYTE));

    private record Option(String word, String variable) {}

    private record Fault(Option option, String why, boolean certain) {}

    List<StartObstacle> all() {
        List<Option> options = options();
        if (options.isEmpty()) {
            return List.of();
        }
        boolean published =
                server.engine().stockImage(server.container().image()).isPresent();
        return Stream.concat(options.stream().flatMap(option -> alone(option, options).stream()), together(options))
                .limit(1)
                .map(fault -> new StartObstacle(
                        server.container().fieldOfVariable(fault.option.variable),
                        "The JVM cannot %s, because %s gives it %s."
                                .formatted(
                                        fault.option.word.startsWith("-Djute") ? "serve" : "start",
                                        fault.option.variable,
                                        fault.why),
                        "Correct the options.",
                        published && fault.certain))
                .toList();
    }

    /** In the order in which the JVM gets them. The JVM itself reads JAVA_TOOL_OPTIONS, though its heap loses to a script's. */
    private List<Option> options() {
        ShellVariables variables = server.container().variables();
        List<String> ignored = server.engine()
                .stockImage(server.container().image())
                .map(EngineProfile.StockImage::ignores)
                .orElse(List.of());
        Map<String, List<Option>> byVariable = new LinkedHashMap<>();
        for (EngineSetting setting : server.engine().reservations().getOrDefault("heap", List.of())) {
            String name = setting.name();
            if (setting.kind() == EngineSetting.Kind.ENV && (!ignored.contains(name) || name.startsWith("JAVA_"))) {
                variables
                        .get(name)
                        .filter(it -> ShellVariables.isKnown(it) && !it.isBlank())
                        .map(it -> setting.unit().isEmpty() ? it : "-Xmx" + it + setting.unit())
                        .ifPresent(value -> byVariable.put(
                                name,
                                Stream.of(Regexes.of("\\s+").split(value.strip(), -1))
                                        .map(word -> new Option(word, name))
                                        .toList()));
            }
        }
        List<Option> options = new ArrayList<>();
        byVariable.values().forEach(words -> options.addAll(0, words));
        return options;
    }

    private Optional<Fault> alone(Option option, List<Option> all) {
        String word = option.word;
        String name = Regexes.of("^-XX:[+-]?(\\w+).*").matcher(word).replaceFirst("$1");
        boolean lenient = all.stream().anyMatch(it -> it.word.contains("IgnoreUnrecognizedVMOptions"));
        boolean hasLongOptions =
                all.stream().anyMatch(it -> Regexes.matches(it.word, ".*[\"'].*|--.*|-(cp|classpath)"));
        if (Regexes.matches(word, "-X(mx|ms|mn|ss).*")
                && !SIZE.matcher(word.substring(4)).matches()) {
            return sure(option, "%.40s, which is no size such as 512m or 2g".formatted(word));
        }
        if (Regexes.matches(word, "-XX:\\w+Percentage=.*%")) {
            return sure(option, "%.40s, which takes a bare number".formatted(word));
        }
        if (!hasLongOptions && !Regexes.matches(word, OPTION)) {
            return sure(option, "a word that is no option");
        }
        if (Regexes.matches(word, "-Djute\\.maxbuffer=\\d{1,3}")) {
            return sure(option, "a largest packet of less than 1,000 bytes");
        }
        return REMOVED.entrySet().stream()
                .filter(it -> !lenient
                        && Regexes.matches(name, it.getValue())
                        && Optional.ofNullable(server.engine().startup().java().get(it.getKey()))
                                .filter(images -> images.matches(
                                        server.container().image().reference()))
                                .isPresent())
                .findFirst()
                .flatMap(it -> sure(option, "%s, which Java %s no longer has".formatted(name, it.getKey())))
                .or(() -> Optional.of(new Fault(option, "a path that nothing mounts, unless the image has it", false))
                        .filter(it -> namesAbsentPath(word)));
    }

    private boolean namesAbsentPath(String word) {
        String path = Regexes.of("^(?:-javaagent:|-Xlog:[^:]*:(?:file=)?(?=/var/log/.*/))(/[^=:]+).*")
                .matcher(word)
                .replaceFirst("$1");
        return path.startsWith("/")
                && server.imageConfiguration().filter(it -> it.recipe().whole()).isPresent()
                && (VolumeMount.holding(path, server.container().mounts()).isEmpty()
                        || (word.startsWith("-javaagent")
                                && server.container().mountWithout(path).isPresent()));
    }

    private static Stream<Fault> together(List<Option> options) {
        Stream<Fault> tooSmall = FLOORS.entrySet().stream()
                .flatMap(floor -> last(options, floor.getKey())
                        .filter(it -> !it.variable.equals("JAVA_TOOL_OPTIONS")
                                || !floor.getKey().equals("-Xmx"))
                        .filter(it -> bytes(it, floor.getKey())
                                .filter(size -> size > 0 && size < floor.getValue())
                                .isPresent())
                        .flatMap(it -> sure(
                                it,
                                "%.40s, which is too little. A number with no unit counts bytes".formatted(it.word)))
                        .stream());
        Optional<Long> largest = last(options, "-Xmx")
                .filter(it -> !it.variable.equals("JAVA_TOOL_OPTIONS"))
                .flatMap(it -> bytes(it, "-Xmx"));
        Optional<Fault> firstAboveLargest = last(options, "-Xms")
                .filter(it -> bytes(it, "-Xms")
                        .flatMap(first -> largest.filter(most -> first > most))
                        .isPresent())
                .flatMap(it -> sure(it, "a first heap, -Xms, above its largest, -Xmx"));
        List<Option> collectors = options.stream()
                .filter(it -> Regexes.matches(it.word, COLLECTOR))
                .toList();
        Optional<Fault> twoCollectors = collectors.stream()
                .filter(it -> !it.word.equals(collectors.get(0).word)
                        && options.stream().noneMatch(other -> Regexes.matches(other.word, "-XX:-Use\\w+GC")))
                .findFirst()
                .flatMap(it -> sure(it, "a second garbage collector"));
        return Stream.of(tooSmall, firstAboveLargest.stream(), twoCollectors.stream())
                .flatMap(it -> it);
    }

    private static Optional<Fault> sure(Option option, String why) {
        return Optional.of(new Fault(option, why, true));
    }

    private static Optional<Option> last(List<Option> options, String prefix) {
        for (Option option : Lists.reverse(options)) {
            if (option.word.startsWith(prefix)) {
                return Optional.of(option);
            }
        }
        return Optional.empty();
    }

    private static Optional<Long> bytes(Option option, String prefix) {
        return Optional.of(SIZE.matcher(option.word.substring(prefix.length())))
                .filter(Matcher::matches)
                .map(size -> (long) (Long.parseLong(size.group(1))
                        * Math.pow(
                                KIBIBYTE,
                                size.group(2).isEmpty()
                                        ? 0
                                        : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1)));
    }
}
