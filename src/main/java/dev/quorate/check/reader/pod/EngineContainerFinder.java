package dev.quorate.check.reader.pod;

import com.google.common.collect.Iterables;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.manifest.Field;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfile.Recognition;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the container of a pod that runs an engine. Images are shared with clients and proxies, so commands decide. */
public final class EngineContainerFinder {
    /** What keeps a toolbox container alive. */
    private static final Set<String> WAITING = Set.of("sleep", "tail");

    /** Strongest first. */
    private enum Evidence {
        IMAGE_AND_COMMAND,
        IMAGE,
        COMMAND,
        SIGNS,
        NAMED;

        boolean beats(@Nullable Candidate best) {
            return best == null || compareTo(best.evidence) < 0;
        }
    }

    private record Candidate(Evidence evidence, EngineContainer server) {}

    private final List<ResolvedContainer> containers;
    private final Field pod;
    private final ConfigMaps configMaps;

    public EngineContainerFinder(Field pod, ConfigMaps configMaps) {
        this.pod = pod;
        this.configMaps = configMaps;
        this.containers = read(pod.get("containers"));
    }

    /** The container of an operator's pod template that runs the engine, as far as the template shows it. */
    public static EngineContainer of(Field pod, Field container, EngineProfile engine) {
        ResolvedContainer own = new ResolvedContainer(container, pod.get("volumes"), ConfigMaps.none(pod.manifest()));
        return new EngineContainer(
                engine,
                own,
                EngineContainer.Mode.MEMBER,
                withEntryPoint(own, engine.recognition()),
                false,
                new ConfigText(own.configuration(), own.variables()));
    }

    public List<ResolvedContainer> containers() {
        return containers;
    }

    /** The engines that its images, commands and variables suggest. */
    public List<EngineProfile> candidates(EngineProfiles engines) {
        StringBuilder names = new StringBuilder();
        for (ResolvedContainer container : containers) {
            names.append(container.image().name()).append(' ');
            container
                    .launch()
                    .commands()
                    .forEach(command -> names.append(command.program()).append(' '));
            container.variables().names().forEach(name -> names.append(name).append(' '));
        }
        return engines.suggestedBy(names.toString());
    }

    /** The best match among these engines. */
    public Optional<EngineContainer> recognise(List<EngineProfile> engines) {
        return best(engines, false, server -> server.asSetUp(pod));
    }

    /** The same, whether or not it is set up to share a quorum. */
    public Optional<EngineContainer> inAnyMode(List<EngineProfile> engines) {
        return best(engines, false, Optional::of);
    }

    /** The server of an engine that the object names, whatever its image is called. */
    public Optional<EngineContainer> named(EngineProfile engine) {
        return best(List.of(engine), true, Optional::of);
    }

    /** The recovery switches with which init containers start the engine, each time the pod starts. */
    public List<EngineFlag> recoveryInInit(EngineProfile engine) {
        List<ResolvedContainer> inits = read(pod.get("initContainers"));
        return inits.isEmpty()
                ? List.of()
                : inits.stream()
                        .flatMap(init -> consider(init, engine, false).stream())
                        .filter(found -> found.evidence != Evidence.IMAGE
                                || found.server.container().usesEntryPoint())
                        .flatMap(found -> found.server.flags().stream())
                        .filter(flag -> engine.hazards().recovery().stream().anyMatch(it -> it.names(flag)))
                        .toList();
    }

    private Optional<EngineContainer> best(
            List<EngineProfile> engines, boolean named, Function<EngineContainer, Optional<EngineContainer>> setUp) {
        Candidate best = null;
        for (ResolvedContainer container : containers) {
            for (EngineProfile engine : engines) {
                Optional<Candidate> found = consider(container, engine, named);
                if (found.isEmpty() && !named && Evidence.SIGNS.beats(best)) {
                    found = bySigns(container, engine);
                }
                if (found.isPresent() && found.get().evidence.beats(best)) {
                    Evidence evidence = found.get().evidence;
                    best = setUp.apply(found.get().server)
                            .map(server -> new Candidate(evidence, server))
                            .orElse(best);
                }
                if (!Evidence.IMAGE_AND_COMMAND.beats(best)) {
                    return Optional.ofNullable(best).map(Candidate::server);
                }
            }
        }
        return Optional.ofNullable(best).map(Candidate::server);
    }

    /** Nothing is known of such an image, so its defaults are only guesses, and it may be a host program's. */
    private Optional<Candidate> bySigns(ResolvedContainer container, EngineProfile engine) {
        Recognition recognition = engine.recognition();
        if (recognition.hostImages().matches(container.image().product())) {
            return Optional.empty();
        }
        return ServerSigns.starts(container, withEntryPoint(container, recognition), engine)
                .filter(starts -> consider(container, engine, true).isPresent())
                .map(starts -> new EngineContainer(
                        engine,
                        container,
                        starts.stream().allMatch(start -> start.matchesAny(recognition.standalone()))
                                ? EngineContainer.Mode.STANDALONE
                                : recognition.hostImages().isEmpty()
                                        ? EngineContainer.Mode.MEMBER
                                        : EngineContainer.Mode.EMBEDDED,
                        starts,
                        false,
                        config(container, engine)))
                .map(server -> new Candidate(Evidence.SIGNS, server));
    }

    private Optional<Candidate> consider(ResolvedContainer container, EngineProfile engine, boolean named) {
        Recognition signs = engine.recognition();
        boolean image = signs.isImage(container.image());
        // Another build's entry point may have defaults of its own.
        boolean otherBuild = image
                && container.usesEntryPoint()
                && (!signs.images().matches(container.image().name())
                        || (!engine.startup().generated().isEmpty()
                                && engine.stockImage(container.image()).isEmpty()));
        List<ShellCommand> commands = image || named
                ? withEntryPoint(container, signs)
                : container.launch().commands();
        List<ShellCommand> others = new ArrayList<>();
        List<ShellCommand> starts = new ArrayList<>();
        for (ShellCommand command : commands) {
            if (!command.matchesAny(signs.lookAlikes())) {
                others.add(command);
                if (command.startsServerOf(signs)) {
                    starts.add(command);
                }
            }
        }
        if (!starts.isEmpty()) {
            boolean alone = Iterables.all(starts, command -> command.matchesAny(signs.standalone()));
            EngineContainer.Mode mode = alone ? EngineContainer.Mode.STANDALONE : EngineContainer.Mode.MEMBER;
            EngineContainer server = new EngineContainer(
                    engine,
                    container,
                    mode,
                    starts,
                    !otherBuild && !mayBeSetUp(commands, starts.get(0)),
                    config(container, engine));
            return Optional.of(new Candidate(image ? Evidence.IMAGE_AND_COMMAND : Evidence.COMMAND, server));
        }
        if (image || (named && !container.image().name().contains("exporter"))) {
            List<String> stock = engine.stockImage(container.image())
                    .map(EngineProfile.StockImage::scripts)
                    .orElse(List.of());
            boolean hiddenScript = others.stream()
                    .anyMatch(it -> isScript(it) && !stock.contains(it.words().get(0)));
            boolean tool = others.size() < commands.size()
                    || (!commands.isEmpty() && container.launch().doesNothing())
                    || (!others.isEmpty()
                            && WAITING.contains(others.get(others.size() - 1).program()));
            // In a Deployment the image more often runs a tool, so a start that is not known needs a sign too.
            boolean plausible = named
                    || !GroupKind.DEPLOYMENT.isKindOf(pod.manifest())
                    || ServerSigns.starts(container, commands, engine).isPresent();
            if (plausible && (hiddenScript || !tool)) {
                EngineContainer server = new EngineContainer(
                        engine,
                        container,
                        EngineContainer.Mode.MEMBER,
                        others,
                        !hiddenScript,
                        config(container, engine));
                return Optional.of(new Candidate(image ? Evidence.IMAGE : Evidence.NAMED, server));
            }
        }
        if (signs.hostImages().matches(container.image().product())) {
            ConfigText config = config(container, engine);
            if (config.text().contains(signs.hostConfig())) {
                EngineContainer server =
                        new EngineContainer(engine, container, EngineContainer.Mode.EMBEDDED, others, true, config);
                return Optional.of(new Candidate(Evidence.COMMAND, server));
            }
        }
        return Optional.empty();
    }

    /** Arguments that begin with a flag or a subcommand go to the image's own program. */
    private static List<ShellCommand> withEntryPoint(ResolvedContainer container, Recognition signs) {
        List<ShellCommand> commands = container.launch().commands();
        if (!container.usesEntryPoint() || signs.servers().isEmpty() || commands.size() != 1) {
            return commands;
        }
        List<String> given = commands.get(0).words();
        List<String> words = new ArrayList<>(signs.servers().get(0).subList(0, 1));
        words.addAll(given);
        ShellCommand command = new ShellCommand(words, List.of(), List.of());
        boolean subcommand = !given.isEmpty()
                && List.of(signs.servers(), signs.standalone(), signs.lookAlikes()).stream()
                        .flatMap(List::stream)
                        .anyMatch(
                                pattern -> pattern.size() > 1 && pattern.get(1).equals(given.get(0)));
        if (given.isEmpty()) {
            return List.of(new ShellCommand(signs.servers().get(0), List.of(), List.of()));
        }
        return subcommand || given.get(0).startsWith("-") ? List.of(command) : commands;
    }

    /** Whether a script out of view, or a change of folder, comes before the start and may move its defaults. */
    private static boolean mayBeSetUp(List<ShellCommand> commands, ShellCommand start) {
        return commands.stream()
                .takeWhile(command -> !command.equals(start))
                .anyMatch(command -> isScript(command) || command.program().equals("cd"));
    }

    /** A program that is no system tool, and so may be anything. */
    private static boolean isScript(ShellCommand command) {
        String path = command.words().isEmpty() ? "" : command.words().get(0);
        return path.endsWith(".sh") || path.contains("$") || (path.contains("/") && !path.contains("bin/"));
    }

    /** Init containers often write the configuration that the engine then reads. */
    private ConfigText config(ResolvedContainer container, EngineProfile engine) {
        List<String> pieces = new ArrayList<>();
        read(pod.get("initContainers")).forEach(init -> pieces.addAll(init.configuration()));
        pieces.addAll(container.configuration());
        engine.configVariables()
                .forEach(name -> container
                        .variables()
                        .get(name)
                        .filter(it -> !it.equals("$" + name))
                        .ifPresent(pieces::add));
        return new ConfigText(pieces, container.variables());
    }

    private List<ResolvedContainer> read(Field list) {
        return list.mapItems(field -> new ResolvedContainer(field, pod.get("volumes"), configMaps));
    }
}
