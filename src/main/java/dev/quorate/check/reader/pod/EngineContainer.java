package dev.quorate.check.reader.pod;

import com.google.common.collect.Iterables;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.Clustering;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.Lazy;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.NamePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A container that runs an engine, and the settings it gives it. */
public final class EngineContainer {
    public enum Mode {
        MEMBER,
        /** Each pod is a database of its own. */
        STANDALONE,
        /** Inside another program, and only on the pods that its configuration lists. */
        EMBEDDED
    }

    private final EngineProfile engine;
    private final ResolvedContainer container;
    private final Mode mode;
    private final List<ShellCommand> starts;
    private final boolean startInView;
    private final ConfigText config;

    // Many checks ask for each of these.
    private final Lazy<String> settingsText = new Lazy<>(this::joinSettings);
    private final Lazy<List<String>> roles = new Lazy<>(this::findRoles);
    private final Lazy<List<DataPath>> dataPaths = new Lazy<>(() -> DataPath.of(this));
    private final Lazy<Optional<ImageConfiguration>> generated = new Lazy<>(() -> ImageConfiguration.of(this));

    EngineContainer(
            EngineProfile engine,
            ResolvedContainer container,
            Mode mode,
            List<ShellCommand> starts,
            boolean startInView,
            ConfigText config) {
        this.engine = engine;
        this.container = container;
        this.mode = mode;
        this.starts = starts;
        this.startInView = startInView;
        this.config = config;
    }

    public EngineProfile engine() {
        return engine;
    }

    public ResolvedContainer container() {
        return container;
    }

    public Mode mode() {
        return mode;
    }

    public List<ShellCommand> starts() {
        return starts;
    }

    public boolean startInView() {
        return startInView;
    }

    public ConfigText config() {
        return config;
    }

    public List<DataPath> dataPaths() {
        return dataPaths.get();
    }

    public Optional<ImageConfiguration> imageConfiguration() {
        return generated.get();
    }

    /** This server as its settings make it, or nothing if they leave it out of any quorum. */
    public Optional<EngineContainer> asSetUp(Field pod) {
        EngineProfile.Setup setup = engine.recognition().setup();
        if (setup.requires().isEmpty()
                && setup.unless().isEmpty()
                && setup.clustered().isEmpty()
                && engine.clustering().roles().isEmpty()) {
            return Optional.of(this);
        }
        String text = container.image().reference() + "\n" + settingsText();
        if (role().equals(Optional.of(Member.Role.LEARNER)) || setup.rulesOut(text)) {
            return Optional.empty();
        }
        if (!setup.runsEngine(text)) {
            return Optional.of(this).filter(it -> setup.presumed() && mayBeMemberUnseen(pod));
        }
        return Optional.of(
                setup.hasPeers(text)
                        ? this
                        : new EngineContainer(engine, container, Mode.STANDALONE, starts, startInView, config));
    }

    /** Whether it is one of several pods that keep data, and whose configuration is out of view. */
    private boolean mayBeMemberUnseen(Field pod) {
        Field spec = pod.manifest().read().get("spec");
        return spec.get("replicas").countOr(1) > 1
                && spec.get("volumeClaimTemplates").items().stream()
                        .anyMatch(claim -> container.mounts().stream()
                                .anyMatch(mount -> claim.get("metadata", "name").is(mount.volume())))
                && config.text().isBlank()
                && (!container.files().isComplete()
                        || container.mounts().stream().anyMatch(mount -> mount.mayHideConfiguration(pod, "")));
    }

    /** What its settings list as its roles, once for each place that does. */
    public List<String> roles() {
        return roles.get();
    }

    private List<String> findRoles() {
        List<String> lists = new ArrayList<>();
        String name = "metadata.name=" + container.field().manifest().id().name() + "\n";
        engine.clustering()
                .roles()
                .map(it -> it.list().matcher(name + settingsText()))
                .ifPresent(list -> {
                    while (list.find()) {
                        LazyPattern.firstGroup(list).ifPresent(lists::add);
                    }
                });
        return lists;
    }

    /** Nothing where a script chooses one for each pod. */
    public Optional<Member.Role> role() {
        if (roles().isEmpty()) {
            return Optional.of(Member.Role.VOTER);
        }
        Set<Optional<Member.Role>> found = engine.clustering().roles().stream()
                .flatMap(rule -> roles().stream().map(list -> roleIn(list, rule)))
                .collect(Collectors.toSet());
        return found.size() == 1 ? found.iterator().next() : Optional.empty();
    }

    private static Optional<Member.Role> roleIn(String list, Clustering.Roles rule) {
        return Optional.of(
                        rule.arbiter().filter(it -> it.matcher(list).find()).isPresent()
                                ? Member.Role.ARBITER
                                : Member.Role.voterIf(rule.voter().matcher(list).find()))
                .filter(it -> ShellVariables.isKnown(list));
    }

    /** Whether the pattern is found among its variables, start commands and configuration. */
    public boolean hasSetting(LazyPattern pattern) {
        return pattern.matcher(settingsText()).find();
    }

    /** Its variables as {@code NAME=value}, its start commands and its configuration. */
    public String settingsText() {
        return settingsText.get();
    }

    private String joinSettings() {
        return container.variables().listing() + setUpText();
    }

    /** The commands that start it, and its configuration. */
    public String setUpText() {
        StringBuilder text = new StringBuilder();
        starts.forEach(start -> text.append(start.line()).append('\n'));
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
        String commands =
                container.launch().commands().stream().map(ShellCommand::line).collect(Collectors.joining("\n"));
        String text = String.join("\n", given) + "\n" + commands + "\n" + config.text();
        return given.stream().allMatch(ShellVariables::isKnown)
                && !peers.entry().matcher(text).find()
                && !peers.traces().get().matcher(text).find()
                && container.mounts().stream().noneMatch(mount -> mount.mayHideConfiguration(pod, commands));
    }

    boolean meets(EngineProfile.Condition when) {
        if ((when.images().isEmpty()
                        && when.programs().isEmpty()
                        && when.mounts().isEmpty()
                        && when.settings().isEmpty())
                || when.images().matches(container.image().reference())) {
            return true;
        }
        for (ShellCommand start : starts) {
            if (when.programs().contains(start.program())) {
                return true;
            }
        }
        for (String folder : when.mounts()) {
            for (VolumeMount mount : container.mounts()) {
                if (PosixPaths.isWithin(mount.path(), folder)) {
                    return true;
                }
            }
        }
        return !first(when.settings()).isEmpty();
    }

    public List<String> values(EngineSetting setting) {
        return setting.within(textsAt(setting));
    }

    private List<String> textsAt(EngineSetting setting) {
        return switch (setting.kind()) {
            case FLAG -> {
                List<String> values = new ArrayList<>();
                for (ShellCommand start : starts) {
                    values.addAll(start.flag(setting.name()));
                }
                yield values;
            }
            case ENV -> {
                Optional<String> value = container.variables().get(setting.name());
                yield value.isEmpty() || ImageConfiguration.ignores(this, setting.name())
                        ? List.of()
                        : List.of(value.get());
            }
            case CONFIG -> config.values(setting.name());
            case FILES -> List.of(config.text());
            case DEFAULT -> List.of(setting.name());
        };
    }

    /** Those of the commands that are known to start the engine itself, and the recovery switches and bounds that are set another way. */
    public List<EngineFlag> flags() {
        Field field = container.field().get("args").or(container.field().get("command"));
        List<EngineFlag> flags = new ArrayList<>();
        for (ShellCommand start : starts) {
            if (start.startsServerOf(engine.recognition())) {
                flags.addAll(EngineFlag.among(start.words(), field));
            }
        }
        flags.removeIf(this::isScriptsChoice);
        for (EngineSetting setting :
                Iterables.concat(engine.hazards().recovery(), engine.growth().all())) {
            for (String value : setting.kind() == EngineSetting.Kind.FLAG ? List.<String>of() : values(setting)) {
                if (ShellVariables.isKnown(value)) {
                    flags.add(new EngineFlag(
                            setting.name(),
                            value,
                            container.field().get("env").named(setting.name()).orElse(field)));
                }
            }
        }
        return flags;
    }

    /** A recovery switch that also founds the cluster is one that a script throws only when it finds no peers. */
    private boolean isScriptsChoice(EngineFlag flag) {
        return container.launch().commands().size() > 1
                && engine.hazards().recovery().stream().anyMatch(it -> it.guess() && it.names(flag));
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
        boolean mayBeInUnseenFile = !container.files().isComplete()
                && engine.layouts().stream()
                        .flatMap(layout -> layout.directories().values().stream())
                        .flatMap(List::stream)
                        .anyMatch(it -> it.kind() == EngineSetting.Kind.CONFIG);
        boolean needsFile = settings.stream().anyMatch(it -> it.kind() == EngineSetting.Kind.CONFIG)
                && !(container.showsAllFiles()
                        && engine.stockImage(container.image())
                                .filter(EngineProfile.StockImage::keepsDefaults)
                                .isPresent());
        boolean flagged = settings.stream().anyMatch(it -> it.kind() == EngineSetting.Kind.FLAG);
        return (needsFile && config.text().isBlank()) || (mayBeInUnseenFile && !flagged)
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
        return container.linesOf(container.field().get("lifecycle", "preStop")).stream()
                .anyMatch(engine.scripts().leaveCommands()::matches);
    }

    /** Whether its image, its start script or a hook adds it to the membership. */
    public boolean joinsByItself() {
        return engine.scripts().joiningImages().matches(container.image().reference())
                || engine.clustering()
                        .joinsWith()
                        .filter(it -> hasSetting(it)
                                || it.matcher(container.podText()).find())
                        .isPresent()
                || joinsByScript();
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
        NamePattern joins = engine.scripts().joinCommands();
        Field field = container.field();
        return Iterables.any(container.launch().commands(), it -> joins.matches(it.line()))
                || Iterables.any(container.linesOf(field.get("lifecycle", "postStart")), joins::matches)
                || Iterables.any(container.linesOf(field.get("readinessProbe")), joins::matches);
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
