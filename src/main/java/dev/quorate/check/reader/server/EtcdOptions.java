package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.value.Version;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The options that one start of etcd gets, from its flags and its variables. */
final class EtcdOptions {
    /** Stand-ins, so that a value which holds the pod's name or address can be parsed. */
    private static final Map<String, String> POD =
            Map.of("metadata.name", "pod-0", "status.podIP", "192.0.2.1", "status.hostIP", "192.0.2.2");

    private final EngineContainer server;
    private final ResolvedContainer container;
    private final FlagTable table;
    private final Version release;
    private final CommandLine line;
    private final boolean direct;
    private final boolean plain;

    EtcdOptions(EngineContainer server, ShellCommand start, FlagTable table, Version release) {
        this.server = server;
        this.container = server.container();
        this.table = table;
        this.release = release;
        this.plain = server.engine().startup().plain().matches(container.image().reference());
        this.direct = server.startInView()
                && container.launch().commands().size() == 1
                && (container.usesEntryPoint()
                        ? plain
                        : PosixPaths.name(container.words().get(0).orEmpty()).equals(start.program()));
        this.line = new CommandLine(start.words(), table, release, !direct);
    }

    FlagTable table() {
        return table;
    }

    Version release() {
        return release;
    }

    CommandLine line() {
        return line;
    }

    /** Whether the container runs etcd itself, with no script between. */
    boolean isDirect() {
        return direct;
    }

    /** Whether every file that it can read comes from a mount. */
    boolean hasOnlyMountedFiles() {
        return direct && plain;
    }

    /** With a configuration file etcd parses its flags, and then ignores them and its variables. */
    boolean apply() {
        return line.isWhole()
                && server.startInView()
                && !line.values().containsKey("config-file")
                && container.variables().get(variableOf("config-file")).isEmpty()
                && (direct || !container.usesEntryPoint() || !server.mayHaveConfiguration());
    }

    /** Whether an option that is not found is at its default. */
    boolean areComplete() {
        return apply() && direct && container.variables().isComplete();
    }

    boolean isGiven(String name) {
        return written(name).filter(it -> !it.isEmpty()).isPresent();
    }

    /** Nothing if it is not given, or not known. */
    Optional<String> value(String name) {
        return written(name).map(it -> container.withPodFields(it, POD)).filter(ShellVariables::isKnown);
    }

    /** The same, or the default if it is surely not given. */
    Optional<String> valueOr(String name, String fallback) {
        return isGiven(name) ? value(name) : Optional.of(fallback).filter(it -> areComplete());
    }

    /** Whether the pod sets the option's variable, and no script touches that. */
    boolean hasVariable(String name) {
        String variable = variableOf(name);
        return container.variables().get(variable).isPresent()
                && container.variables().assignments(variable).isEmpty()
                && container.launch().commands().stream()
                        .noneMatch(
                                it -> it.program().equals("unset") && it.words().contains(variable));
    }

    /** How the manifest spells the option. */
    String spelling(String name) {
        return line.values().containsKey(name) || !isGiven(name) ? "--" + name : variableOf(name);
    }

    Field fieldOf(String name) {
        return line.values().containsKey(name) ? fieldHolding("-" + name) : fieldOfVariable(name);
    }

    Field fieldOfVariable(String name) {
        return container.field().get("env").named(variableOf(name)).orElse(container.field());
    }

    Field fieldHolding(String word) {
        return container.words().stream()
                .filter(it -> it.orEmpty().contains(word))
                .reduce((earlier, later) -> later)
                .orElse(container.field());
    }

    static String variableOf(String name) {
        return "ETCD_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** What a script assigns may never be exported, so it counts as given and unknown. */
    private Optional<String> written(String name) {
        String variable = variableOf(name);
        return Optional.ofNullable(line.values().get(name))
                .or(() -> container
                        .variables()
                        .get(variable)
                        .filter(it -> !it.isEmpty())
                        .map(it -> hasVariable(name) ? it : "$?"));
    }
}
