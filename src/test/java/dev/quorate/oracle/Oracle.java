package dev.quorate.oracle;

import dev.quorate.oracle.systems.Trials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands of ci/oracle. */
@Command(name = "ci/oracle", mixinStandardHelpOptions = true, scope = CommandLine.ScopeType.INHERIT)
public final class Oracle {
    private static final String STORED = "src/test/resources/oracle/outcomes";

    static final class Draw {
        @Option(names = "--seed", required = true)
        long seed;

        @Option(names = "--count", defaultValue = "160", description = "How many edits. Default: ${DEFAULT-VALUE}.")
        int count;

        @Option(names = "--base", paramLabel = "NAME", description = "Edit only this base. Repeatable.")
        List<String> names = new ArrayList<>();

        @Option(names = "--except", paramLabel = "PATH", description = "Draw no edit that these outcomes have.")
        List<Path> except = new ArrayList<>();

        @Option(names = "--edit", paramLabel = "'BASE: STEP ; STEP'", description = "An edit of your own. Repeatable.")
        List<String> chosen = new ArrayList<>();

        Map<String, Base> bases() {
            Map<String, Base> bases = new LinkedHashMap<>(Base.available());
            if (!bases.keySet().containsAll(names)) {
                throw new IllegalArgumentException("the bases at hand are " + bases.keySet());
            }
            bases.keySet().removeIf(name -> !names.isEmpty() && !names.contains(name));
            return bases;
        }

        List<Edit> edits(Map<String, Base> bases) throws IOException {
            List<Edit> edits = new ArrayList<>(new Generator(seed, bases.values()).edits(count, editsOf(except)));
            for (String text : chosen) {
                String[] parts = text.split(": ", 2);
                if (parts.length < 2 || !bases.containsKey(parts[0])) {
                    throw new IllegalArgumentException(
                            "an edit starts with one of %s and a colon: %s".formatted(bases.keySet(), text));
                }
                var edit = new Edit(parts[0], List.of(parts[1].split(" ; ")));
                // Fails now, and not in the middle of a run.
                bases.get(edit.base()).edited(edit.steps());
                edits.add(edit);
            }
            return edits;
        }
    }

    public static void main(String[] arguments) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        System.exit(new CommandLine(new Oracle()).execute(arguments));
    }

    @Command(description = "Print the edits of a seed.")
    void list(@Mixin Draw draw) throws IOException {
        draw.edits(draw.bases()).forEach(edit -> System.out.println(edit.id() + " " + edit.text()));
    }

    @Command(
            description =
                    "Run a control of each base and the edits of a seed, and append the outcomes that FILE lacks.")
    int record(
            @Mixin Draw draw,
            @Option(names = "--at-once", defaultValue = "8", description = "Default: ${DEFAULT-VALUE}.") int atOnce,
            @Parameters(paramLabel = "FILE") Path file)
            throws IOException, InterruptedException, ExecutionException {
        Map<String, Base> bases = draw.bases();
        List<Edit> edits = new ArrayList<>(draw.edits(bases));
        // Spread out, so that the controls meet the same load as the edits.
        int spacing = edits.size() / bases.size() + 1;
        int position = 0;
        for (String base : bases.keySet()) {
            edits.add(spacing * position++, new Edit(base, List.of()));
        }
        edits.removeAll(editsOf(Files.exists(file) ? List.of(file) : List.of()));
        Files.createDirectories(file.toAbsolutePath().getParent());
        return new Recorder(bases, file, atOnce).record(edits) ? 0 : 2;
    }

    @Command(description = "Try the other systems on loopback, append the outcomes that FILE lacks, and compare.")
    int systems(
            @Option(names = "--at-once", defaultValue = "3", description = "Default: ${DEFAULT-VALUE}.") int atOnce,
            @Option(names = "--file", paramLabel = "FILE", defaultValue = "target/oracle/systems.jsonl") Path file,
            @Parameters(paramLabel = "BASE", arity = "0..*") @Nullable List<String> names)
            throws IOException, InterruptedException {
        Trials trials = Trials.read();
        if (names != null && !trials.bases().keySet().containsAll(names)) {
            throw new IllegalArgumentException("the bases are " + trials.bases().keySet());
        }
        List<Edit> edits = new ArrayList<>(trials.edits());
        edits.removeIf(it -> names != null && !names.contains(it.base()));
        edits.removeAll(editsOf(Files.exists(file) ? List.of(file) : List.of()));
        Files.createDirectories(file.toAbsolutePath().getParent());
        if (!trials.record(edits, file, atOnce)) {
            return 2;
        }
        Comparison comparison = Comparison.of(Observation.read(List.of(file)), trials.bases());
        System.out.print(comparison.report());
        return comparison.misjudged().isEmpty() ? 0 : 1;
    }

    @Command(description = "Print each miss and false alarm, and the figures.")
    int compare(
            @Option(names = "--accept", description = "Rewrite the list of edits known to be misjudged.")
                    boolean accept,
            @Parameters(paramLabel = "PATH", defaultValue = STORED) List<Path> paths)
            throws IOException {
        Comparison comparison = Comparison.of(Observation.read(paths), Base.available());
        System.out.print(comparison.report());
        if (accept) {
            Files.write(
                    Comparison.MISJUDGED,
                    comparison.misjudged().stream()
                            .map(it -> it.observation().edit().id())
                            .sorted()
                            .toList());
        }
        return comparison.meetsTargets() ? 0 : 1;
    }

    @Command(description = "Write FOLDER/ID/before, after and outcome.txt for each recorded edit.")
    void write(
            @Parameters(index = "0", paramLabel = "FOLDER") Path folder,
            @Parameters(index = "1..*", paramLabel = "PATH", defaultValue = STORED) List<Path> paths)
            throws IOException {
        Map<String, Base> bases = Base.available();
        for (Observation observation : Observation.read(paths)) {
            if (bases.containsKey(observation.base())) {
                Path own = folder.resolve(observation.edit().id());
                observation.edit().write(bases.get(observation.base()), own);
                Files.writeString(own.resolve("outcome.txt"), observation.text() + "\n");
            }
        }
    }

    private static Set<Edit> editsOf(List<Path> outcomes) throws IOException {
        return Observation.read(outcomes).stream().map(Observation::edit).collect(Collectors.toSet());
    }
}
