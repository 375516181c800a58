package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.server.settings.FlagValues;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code cockroach start} checks of its flags. */
final class CockroachObstacles {
    private static final Version NEEDS_JOIN = Version.ofSeries(20, 2);
    private static final String SIZE = "(?i)[\\d.,]+ ?(%|[kmgtpe]?i?b?)";

    private CockroachObstacles() {}

    static List<StartObstacle> of(EngineContainer server, Optional<Version> release) {
        if (!server.startInView()
                || server.starts().size() != 1
                || server.mode() != EngineContainer.Mode.MEMBER
                || !server.starts().get(0).words().contains("start")) {
            return List.of();
        }
        ShellCommand start = server.starts().get(0);
        Field field = server.container()
                .field()
                .get("args")
                .or(server.container().field().get("command"));
        boolean whole = start.words().stream().noneMatch(word -> word.startsWith("$"));
        Stream<Optional<String>> causes = Stream.of(
                mismatch(start, "--cache", SIZE, "a size or a share"),
                mismatch(start, "--max-sql-memory", SIZE, "a size or a share"),
                mismatch(
                        start,
                        "--cluster-name",
                        "[a-zA-Z]([-a-zA-Z0-9.]*[a-zA-Z0-9])?|",
                        "a name of letters, digits, dots and inner hyphens"),
                mismatch(start, "--locality", "[^=,]++=[^=,]++(?:,[^=,]++=[^=,]++)*+", "a list of KEY=VALUE"),
                start.flag("--max-offset").stream()
                        .filter(it -> ShellVariables.isKnown(it) && !FlagValues.isDuration(it))
                        .findFirst()
                        .map(it -> "--max-offset is not a duration with a unit"),
                Optional.of("it is given no --join")
                        .filter(it -> whole
                                && start.flag("--join").isEmpty()
                                && start.flag("-j").isEmpty()
                                && release.filter(known -> !known.isBefore(NEEDS_JOIN))
                                        .isPresent()));
        return causes.flatMap(Optional::stream)
                .map(cause -> new StartObstacle(
                        field,
                        "%s exits at its start, because %s."
                                .formatted(server.engine().title(), cause),
                        "Correct the command.",
                        true))
                .toList();
    }

    private static Optional<String> mismatch(ShellCommand start, String flag, String pattern, String expected) {
        return start.flag(flag).stream()
                .filter(it -> ShellVariables.isKnown(it) && !it.matches(pattern))
                .findFirst()
                .map(it -> "%s is not %s".formatted(flag, expected));
    }
}
