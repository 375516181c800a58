package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.server.settings.Start;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Version;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads each command that starts etcd. Nothing is known of a release that the table of flags does not have. */
public final class EtcdStart {
    private static final int MOST_FILES = 9;

    /** Bitnami's script has etcd read it, if it is there. */
    private static final String BITNAMI_FILE = "/opt/bitnami/etcd/conf/etcd.yaml";

    private EtcdStart() {}

    public static Start.Outcome read(Start start) {
        EngineContainer server = start.server();
        FlagTable table = FlagTable.named("etcd");
        Version release = start.release().filter(table::hasSeriesOf).orElse(null);
        if (release == null) {
            return Start.Outcome.of(List.of());
        }
        List<ShellCommand> commands = server.starts().stream()
                .filter(command ->
                        server.engine().recognition().servers().stream().anyMatch(command::matches))
                .toList();
        // Each pod may have a file of its own.
        boolean alike = commands.stream()
                .flatMap(it -> it.flag("--config-file").stream())
                .allMatch(ShellVariables::isKnown);
        List<EtcdOptions> options = podNames(start.pod().manifest())
                .limit(alike ? 1 : MOST_FILES)
                .flatMap(name ->
                        commands.stream().map(command -> new EtcdOptions(server, command, table, release, name)))
                .toList();
        List<StartObstacle> obstacles = options.stream()
                .flatMap(it -> EtcdObstacles.of(it, server, start.files()).stream())
                // What the files of several pods have in common is told once.
                .collect(Collectors.toMap(
                        StartObstacle::cause,
                        it -> it,
                        (first, later) -> first.certain() || !later.certain() ? first : later,
                        LinkedHashMap::new))
                .values()
                .stream()
                .toList();
        if (commands.size() != 1) {
            return Start.Outcome.of(obstacles);
        }
        Listeners listeners = EtcdListeners.of(options.get(0), start.isAlone());
        // One that serves no client is a base, which something else completes.
        return new Start.Outcome(
                obstacles, listeners, options.get(0).areComplete() && listeners.areSet(Listener.Role.CLIENT));
    }

    /** At least the first. */
    private static Stream<String> podNames(Manifest workload) {
        Field spec = workload.read().get("spec");
        int first = spec.get("ordinals", "start")
                .count(Integer.MAX_VALUE - Membership.MOST_MEMBERS)
                .orElse(0);
        int count = Math.max(1, Membership.sizeIn(spec.get("replicas")).orElse(1));
        return IntStream.range(first, first + count)
                .mapToObj(ordinal -> workload.id().name() + "-" + ordinal);
    }

    /** What the first pod is given. Where a script has several starts, the last one counts most. */
    public static GivenSettings given(EngineContainer server, Optional<Version> release) {
        FlagTable table = FlagTable.named("etcd");
        ResolvedContainer container = server.container();
        String pod = podNames(container.field().manifest()).findFirst().orElseThrow();
        List<ShellCommand> commands = server.starts().stream()
                .filter(command ->
                        server.engine().recognition().servers().stream().anyMatch(command::matches))
                .toList();
        if (commands.isEmpty() || container.fileAt(BITNAMI_FILE).isPresent()) {
            List<String> words = container.fileAt(BITNAMI_FILE).isPresent()
                    ? List.of("etcd", "--config-file", BITNAMI_FILE)
                    : List.of("etcd");
            commands = List.of(new ShellCommand(words, List.of(), List.of()));
        }
        Map<String, String> values = new TreeMap<>();
        boolean complete = container.variables().isComplete() && server.startInView();
        for (ShellCommand command : commands) {
            // Of an unknown release, the series that understands most.
            EtcdOptions options = release.filter(table::hasSeriesOf)
                    .map(known -> Stream.of(known.series()))
                    .orElseGet(table::series)
                    .map(series -> new EtcdOptions(server, command, table, series, pod))
                    .max(Comparator.comparingInt(it -> it.all().size()))
                    .orElseThrow();
            if (options.file().isEmpty() && options.isGiven("config-file")) {
                return GivenSettings.HIDDEN;
            }
            values.putAll(options.all());
            complete &= options.line().isWhole();
        }
        return new GivenSettings(values, values.containsKey("config-file"), complete);
    }
}
