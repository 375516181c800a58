package dev.quorate.check.reader.pod;

import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.LazyPattern;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A container that runs an engine, and the settings it gives it. */
public record EngineContainer(
        EngineProfile engine,
        ResolvedContainer container,
        Mode mode,
        List<ShellCommand> starts,
        boolean startInView,
        ConfigText config) {
    public enum Mode {
        MEMBER,
        /** Each pod is a database of its own. */
        STANDALONE,
        /** Inside another program, and only on the pods that its configuration lists. */
        EMBEDDED
    }

    /** A number, or something plus a number. */
    private static final Pattern ID = Pattern.compile("(\\d{1,9})|\\$\\(\\([^+]{1,80}\\+ ?(\\d{1,9}) ?\\)\\)");

    /** This server as its flags and configuration make it, or nothing if they leave the engine off. */
    Optional<EngineContainer> asSetUp() {
        EngineProfile.Setup setup = engine.recognition().setup();
        String text = setUpText();
        if (!setup.runsEngine(text)) {
            return Optional.empty();
        }
        return Optional.of(
                setup.hasPeers(text)
                        ? this
                        : new EngineContainer(engine, container, Mode.STANDALONE, starts, startInView, config));
    }

    private String setUpText() {
        StringBuilder text = new StringBuilder();
        starts.forEach(start -> text.append(line(start)).append('\n'));
        return text.append(config.text()).toString();
    }

    /** The lists of members. A script that only filters a variable's list, as Confluent's does, leaves it standing. */
    public List<String> peerLists(EngineProfile.Peers peers) {
        for (Map.Entry<String, String> list : peers.hostLists().entrySet()) {
            String hosts = container.variables().get(list.getKey()).orElse("").strip();
            if (!hosts.isEmpty() && !hosts.contains(":") && ShellVariables.isKnown(hosts)) {
                // The script puts the pod's own domain after each bare name.
                String service = container
                        .field()
                        .manifest()
                        .read()
                        .get("spec", "serviceName")
                        .orEmpty();
                return List.of(Stream.of(hosts.split(",", -1))
                        .map(host -> (host.contains(".") || service.isEmpty() ? host : host + "." + service)
                                + list.getValue())
                        .collect(Collectors.joining(",")));
            }
        }
        for (EngineSetting setting : peers.from()) {
            ShellVariables variables = container.variables();
            if (setting.kind() == EngineSetting.Kind.ENV
                    && variables.assignments(setting.name()).stream().anyMatch("$(...)"::equals)
                    && variables.declared(setting.name()).isPresent()) {
                return variables.declared(setting.name()).stream().toList();
            }
        }
        return first(peers.from());
    }

    /** Whether a published image is surely given no list of members, in view or out of it. */
    public boolean lacksPeers(EngineProfile.Peers peers, Field pod) {
        if (peers.traces().isEmpty()
                || mode != Mode.MEMBER
                || engine.stockImage(container.image()).isEmpty()
                || !container.variables().isComplete()
                || !container.files().isComplete()
                || !first(peers.count()).isEmpty()
                || joinsByItself()) {
            return false;
        }
        List<String> given = peers.from().stream()
                .filter(setting -> setting.kind() != EngineSetting.Kind.FILES)
                .flatMap(setting -> values(setting).stream())
                .toList();
        String commands = container.launch().commands().stream()
                .map(EngineContainer::line)
                .collect(Collectors.joining("\n"));
        String text = String.join("\n", given) + "\n" + commands + "\n" + config.text();
        return given.stream().allMatch(ShellVariables::isKnown)
                && !peers.entry().matcher(text).find()
                && !peers.traces().get().matcher(text).find()
                && container.mounts().stream().noneMatch(mount -> mount.mayHideConfiguration(pod, commands));
    }

    /** What it is known by apart from the list of members, where that is in view. */
    public Map<String, IdentityValue> identityValues() {
        Map<String, IdentityValue> identityValues = new LinkedHashMap<>();
        EngineProfile.Hazards hazards = engine.hazards();
        // The scripts of a published image turn on only what its variables ask for.
        boolean scriptsKnown = startInView
                || (container.variables().isComplete()
                        && engine.stockImage(container.image()).isPresent());
        if (!hazards.handshakes().isEmpty() && scriptsKnown && container.files().isComplete()) {
            String text = container.variables().listing() + setUpText();
            hazards.handshakes().forEach((name, pattern) -> {
                LazyPattern transition = hazards.transitions().get(name);
                boolean either = transition != null && transition.matcher(text).find();
                identityValues.put(
                        name,
                        new IdentityValue(
                                pattern.matcher(text).find() ? "on" : "off",
                                container.field(),
                                either ? IdentityValue.Effect.TOLERATED : IdentityValue.Effect.BREAKS_PEERING));
            });
        }
        for (String name : engine.peers().map(EngineProfile.Peers::idVariables).orElse(List.of())) {
            List<String> written = container.variables().assignments(name);
            (written.isEmpty() ? container.variables().declared(name).stream() : written.stream())
                    .flatMap(it -> firstId(it).stream())
                    .findFirst()
                    .ifPresent(id -> identityValues.putIfAbsent(
                            "first server id",
                            new IdentityValue(id, container.field(), IdentityValue.Effect.BREAKS_PEERING)));
        }
        return identityValues;
    }

    private static Optional<String> firstId(String written) {
        Matcher id = ID.matcher(written);
        return id.matches() ? Optional.of(Objects.requireNonNullElse(id.group(1), id.group(2))) : Optional.empty();
    }

    boolean meets(EngineProfile.Condition when) {
        return (when.images().isEmpty()
                        && when.programs().isEmpty()
                        && when.mounts().isEmpty()
                        && when.settings().isEmpty())
                || when.images().matches(container.image().reference())
                || starts.stream().anyMatch(start -> when.programs().contains(start.program()))
                || container.mounts().stream()
                        .anyMatch(mount -> when.mounts().stream().anyMatch(it -> PosixPaths.isWithin(mount.path(), it)))
                || !first(when.settings()).isEmpty();
    }

    public List<String> values(EngineSetting setting) {
        return setting.within(textsAt(setting));
    }

    private List<String> textsAt(EngineSetting setting) {
        return switch (setting.kind()) {
            case FLAG ->
                starts.stream()
                        .flatMap(start -> start.flag(setting.name()).stream())
                        .toList();
            case ENV ->
                container
                        .variables()
                        .get(setting.name())
                        .filter(it -> !ImageConfiguration.ignores(this, setting.name()))
                        .map(List::of)
                        .orElse(List.of());
            case CONFIG -> config.values(setting.name());
            case FILES -> List.of(config.text());
            case DEFAULT -> List.of(setting.name());
        };
    }

    /** Those of the commands that are known to start the engine itself, and the recovery switches and bounds that are set another way. */
    public List<EngineFlag> flags() {
        Field field = container.field().get("args").or(container.field().get("command"));
        Stream<EngineFlag> switches = Stream.concat(
                        engine.hazards().recovery().stream(), engine.growth().all())
                .filter(setting -> setting.kind() != EngineSetting.Kind.FLAG)
                .flatMap(setting -> values(setting).stream()
                        .filter(ShellVariables::isKnown)
                        .map(value -> new EngineFlag(
                                setting.name(),
                                value,
                                container
                                        .field()
                                        .get("env")
                                        .named(setting.name())
                                        .orElse(field))));
        Stream<EngineFlag> given = starts.stream()
                .filter(start -> Stream.concat(
                                engine.recognition().servers().stream(), engine.recognition().standalone().stream())
                        .anyMatch(start::matches))
                .flatMap(start -> EngineFlag.among(start.words(), field).stream());
        return Stream.concat(given, switches).toList();
    }

    /** The values of the first of these settings that has any, leaving guesses aside. */
    public List<String> first(List<EngineSetting> settings) {
        for (EngineSetting setting : settings) {
            List<String> values = setting.guess() ? List.of() : values(setting);
            if (!values.isEmpty()) {
                return values;
            }
        }
        return List.of();
    }

    /** Why one of these settings may have a value that cannot be seen, as a clause. */
    Optional<String> hidden(List<EngineSetting> settings) {
        if (!startInView) {
            return Optional.of("its start script cannot be followed in full");
        }
        if (!container.variables().isComplete()
                && settings.stream().anyMatch(it -> it.kind() == EngineSetting.Kind.ENV)) {
            return Optional.of("some of its variables are not known");
        }
        boolean configurable = engine.layouts().stream()
                .flatMap(layout -> layout.directories().values().stream())
                .flatMap(List::stream)
                .anyMatch(it -> it.kind() == EngineSetting.Kind.CONFIG);
        boolean needsFile = settings.stream().anyMatch(it -> it.kind() == EngineSetting.Kind.CONFIG);
        boolean flagged = settings.stream().anyMatch(it -> it.kind() == EngineSetting.Kind.FLAG);
        return (needsFile && config.text().isBlank())
                        || (configurable && !flagged && !container.files().isComplete())
                ? Optional.of("its configuration was not found")
                : Optional.empty();
    }

    /** Whether a setting that is not found among its commands, variables and files is surely not given. */
    public boolean isInFullView() {
        return startInView
                && container.variables().isComplete()
                && container.files().isComplete();
    }

    /** Whether it is given a configuration file, or may be. */
    public boolean mayHaveConfiguration() {
        return !config.text().isBlank() || !container.files().isComplete();
    }

    /** Whether its stop hook removes it from the membership. */
    public boolean leavesOnStop() {
        return linesOf(container.field().get("lifecycle", "preStop"))
                .anyMatch(engine.scripts().leaveCommands()::matches);
    }

    /** Whether its image, its start script or a hook adds it to the membership. */
    public boolean joinsByItself() {
        return engine.scripts().joiningImages().matches(container.image().reference()) || joinsByScript();
    }

    /** Whether pods that are all alike may still become the members of one ensemble. */
    public boolean findsPeers() {
        return mode != Mode.STANDALONE
                && engine.peers()
                        .map(peers ->
                                joinsByScript() || !first(peers.discovery()).isEmpty())
                        .orElse(true);
    }

    private boolean joinsByScript() {
        Field field = container.field();
        return Stream.of(
                        container.launch().commands().stream().map(EngineContainer::line),
                        linesOf(field.get("lifecycle", "postStart")),
                        linesOf(field.get("readinessProbe")))
                .flatMap(Function.identity())
                .anyMatch(engine.scripts().joinCommands()::matches);
    }

    /** The probe, if it passes only while there is a quorum. */
    public Optional<Field> needingQuorum(String probe) {
        Field field = container.field().get(probe);
        return Optional.of(field).filter(it -> engine.hazards().needsQuorum(checkOf(it)));
    }

    /** The probe, if it passes as soon as the process runs. */
    public Optional<Field> passingAlone(String probe) {
        Field field = container.field().get(probe);
        return Optional.of(field)
                .filter(it -> needingQuorum(probe).isEmpty()
                        && (it.get("tcpSocket").present()
                                || it.get("grpc").present()
                                || engine.hazards().processChecks().matches(checkOf(it))));
    }

    /** The settings with which a member may run, and yet be turned away by its peers. */
    public Set<String> rejoinSettings() {
        Set<String> settings = new HashSet<>();
        engine.hazards()
                .rejoinSettings()
                .map(it -> it.matcher(container.variables().listing() + setUpText()))
                .ifPresent(setting -> {
                    while (setting.find()) {
                        settings.add(setting.group());
                    }
                });
        return settings;
    }

    private String checkOf(Field probe) {
        return probe.get("httpGet", "path")
                .scalar()
                .orElseGet(() -> linesOf(probe).collect(Collectors.joining("; ")));
    }

    /** What a hook or a probe runs. */
    private Stream<String> linesOf(Field handler) {
        List<String> words = handler.get("exec", "command").texts();
        return words.isEmpty()
                ? Stream.empty()
                : new LaunchedCommands(words, new ShellVariables(), container.files()::text)
                        .commands().stream().map(EngineContainer::line);
    }

    private static String line(ShellCommand command) {
        return String.join(" ", command.words());
    }

    public List<EngineMemorySetting> reservations() {
        boolean defaultsApply = !engine.reservations().isEmpty()
                && container.variables().isComplete()
                && container.files().isComplete()
                && !setUpText().contains("-Xmx");
        return defaultsApply
                ? EngineMemorySetting.orDefaults(engine, container.image(), this::textsAt)
                : EngineMemorySetting.among(
                        engine, EngineMemorySetting.readBy(engine, container.image(), this::textsAt));
    }
}
