package dev.quorate.check.reader.server.zookeeper;

import com.google.common.collect.Iterables;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ImageConfiguration;
import dev.quorate.check.reader.pod.Projection;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.server.settings.Settings;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.StartupProfile;
import dev.quorate.model.value.Lazy;
import dev.quorate.model.value.Regexes;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The zoo.cfg that ZooKeeper reads: a mounted file, or the one that its image makes from variables. */
final class ZooKeeperConfig implements Settings {
    private static final Pattern LOGIN_FILE =
            Pattern.compile("-Djava\\.security\\.auth\\.login\\.config=(/[\\w./-]+)(\\s|$)");

    private static final Pattern PROPERTY = Pattern.compile("-Dzookeeper\\.([\\w.]+)=([^\\s\"']+)");
    private static final String SETTING = "(?!log4j|zookeeper\\.)([a-z4]|Digest)[\\w.${}]*=.*";

    private record Entry(String value, Supplier<String> spelling, Field field) {}

    private final Map<String, Entry> entries = new TreeMap<>();
    private final ResolvedContainer container;
    private Optional<Projection.File> mounted = Optional.empty();
    private boolean complete;
    private final Lazy<Map<String, Optional<ZooKeeperServerLine>>> servers = new Lazy<>(this::parseServers);
    private final Lazy<Boolean> hidesOptions = new Lazy<>(this::mayHideOptions);
    private final String listing;

    private ZooKeeperConfig(ResolvedContainer container) {
        this.container = container;
        this.listing = container.variables().listing();
    }

    /** Nothing where a script may write or edit the file. */
    static Optional<ZooKeeperConfig> of(EngineContainer server) {
        ResolvedContainer container = server.container();
        ZooKeeperConfig config = new ZooKeeperConfig(container);
        Optional<ImageConfiguration> image = server.imageConfiguration();
        Optional<String> path = pathIn(server);
        if (path.flatMap(container::fileAt).isPresent()
                && (server.startInView() || server.container().runsImageScript())) {
            return path.flatMap(container::textOf)
                    .map(text -> config.mounting(container.fileAt(path.get()).orElseThrow(), text));
        }
        return image.filter(it -> path.equals(Optional.of(it.path()))
                        && server.container().runsImageScript()
                        && !it.isMounted()
                        && !mayBeWritten(it, server))
                .map(config::generatedBy);
    }

    /** The file that the server is told to read. */
    static Optional<String> pathIn(EngineContainer server) {
        Optional<ImageConfiguration> image = server.imageConfiguration();
        ShellVariables variables = server.container().variables();
        Optional<String> directory =
                variables.get("ZOOCFGDIR").or(() -> image.map(it -> it.recipe().whole() ? "/conf" : it.directory()));
        Optional<String> given = server.starts().stream()
                .flatMap(start -> start.words().stream().skip(1))
                .filter(word -> word.contains("/") || word.endsWith(".cfg"))
                .reduce((earlier, later) -> later)
                .filter(word -> server.startInView())
                .or(() -> variables.get("ZOOCFG"));
        return given.filter(it -> it.startsWith("/"))
                .or(() -> directory.map(it -> it + "/"
                        + given.orElseGet(
                                () -> image.map(found -> found.recipe().name()).orElse("zoo.cfg"))))
                .filter(ShellVariables::isKnown)
                .map(PosixPaths::normalise);
    }

    /** By a script in the container, or by an init container on a volume that both have. */
    static boolean mayBeWritten(ImageConfiguration image, EngineContainer server) {
        ResolvedContainer container = server.container();
        boolean prepared = VolumeMount.holding(image.path(), container.mounts())
                .filter(mount -> image.recipe().whole()
                        && container
                                .field()
                                .manifest()
                                .read()
                                .get("spec", "template", "spec", "initContainers")
                                .items()
                                .stream()
                                .flatMap(init -> VolumeMount.readAll(init).stream())
                                .anyMatch(it -> it.volume().equals(mount.volume())))
                .isPresent();
        return prepared
                || container.launch().commands().stream()
                        .filter(it ->
                                !it.matchesAny(server.engine().recognition().servers()))
                        .flatMap(it -> Stream.concat(it.words().stream(), it.targets().stream()))
                        .map(container.variables()::expand)
                        .anyMatch(word -> word.contains(image.recipe().name())
                                || word.contains(image.directory())
                                || word.startsWith("$")
                                || word.endsWith(".cfg"));
    }

    private ZooKeeperConfig mounting(Projection.File file, String text) {
        mounted = Optional.of(file);
        complete = !text.contains("${") && !text.contains("{{");
        load(
                text,
                key -> "%s in %s of %.80s"
                        .formatted(
                                key,
                                PosixPaths.name(file.path()),
                                (file.from().isSecret() ? "the Secret " : "the ConfigMap ")
                                        + file.from().name().orEmpty()),
                file.from().mount().field());
        return this;
    }

    private ZooKeeperConfig generatedBy(ImageConfiguration image) {
        StartupProfile.GeneratedFile recipe = image.recipe();
        ShellVariables variables = container.variables();
        complete = recipe.whole() && variables.isComplete();
        if (variables.isComplete()) {
            recipe.defaults().forEach((key, value) -> entries.put(key, new Entry(value, () -> key, container.field())));
        }
        recipe.keys().forEach((variable, key) -> {
            String value = variables.get(variable).orElse(null);
            if (value != null && (!value.isEmpty() || (recipe.whole() && !key.startsWith("4lw")))) {
                entries.put(key, new Entry(value.strip(), () -> variable, container.fieldOfVariable(variable)));
            }
        });
        for (String variable : recipe.lines()) {
            variables.get(variable).ifPresent(words -> {
                complete &= ShellVariables.isKnown(words);
                load(
                        Regexes.of("\\s+").matcher(words.strip()).replaceAll("\n"),
                        key -> key + " in " + variable,
                        container.fieldOfVariable(variable));
            });
        }
        return this;
    }

    private void load(String text, UnaryOperator<String> spelling, Field field) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            complete = false;
        }
        properties
                .stringPropertyNames()
                .forEach(key -> entries.put(
                        key,
                        new Entry(
                                properties.getProperty(key).strip(),
                                () -> spelling.apply("%.80s".formatted(key)),
                                field)));
    }

    Set<String> keys() {
        return entries.keySet();
    }

    /** Each key {@code server.N} in order, with its line if that is known and can be parsed. */
    Map<String, Optional<ZooKeeperServerLine>> serversByKey() {
        return servers.get();
    }

    List<ZooKeeperServerLine> servers() {
        List<ZooKeeperServerLine> lines = new ArrayList<>();
        serversByKey().values().forEach(line -> line.ifPresent(lines::add));
        return lines;
    }

    String firstServerKey() {
        return serversByKey().keySet().iterator().next();
    }

    private Map<String, Optional<ZooKeeperServerLine>> parseServers() {
        Map<String, Optional<ZooKeeperServerLine>> lines = new LinkedHashMap<>();
        for (String key : keys()) {
            if (key.startsWith("server.") && ShellVariables.isKnown(key)) {
                lines.put(key, value(key).flatMap(ZooKeeperServerLine::parse));
            }
        }
        return lines;
    }

    Optional<Projection.File> mounted() {
        return mounted;
    }

    /** Whether a key that ZooKeeper takes as a system property may be given as one. */
    boolean isSetElsewhere(String key) {
        return mayHaveOption("zookeeper." + key);
    }

    Optional<String> loginFile() {
        Matcher option = LOGIN_FILE.matcher(listing);
        return option.find() ? Optional.of(option.group(1)) : Optional.empty();
    }

    boolean lacksLoginFile() {
        return complete && !mayHaveOption("java.security.auth.login.config");
    }

    /** Whether the JVM may open ports of its own. */
    boolean hasAgent() {
        return Stream.of("-javaagent", "jmxremote", "JMXPORT").anyMatch(this::mayHaveOption);
    }

    private boolean mayHaveOption(String property) {
        return listing.contains(property)
                || Iterables.any(
                        container.launch().commands(),
                        command -> Iterables.any(command.words(), it -> it.contains(property)))
                || hidesOptions.get();
    }

    private boolean mayHideOptions() {
        return !container.variables().isComplete()
                || container.variables().names().stream()
                        .anyMatch(name -> name.startsWith("ZOO_CFG_") && !name.equals("ZOO_CFG_EXTRA"))
                || container.variables().names().stream()
                        .anyMatch(name -> name.endsWith("JVMFLAGS")
                                && container
                                        .variables()
                                        .get(name)
                                        .filter(ShellVariables::isKnown)
                                        .isEmpty())
                || container.mounts().stream()
                        .anyMatch(mount ->
                                container.fileAt(mount.path() + "/java.env").isPresent()
                                        || mount.path().endsWith(".env"));
    }

    @Override
    public Optional<String> value(String name) {
        Entry entry = entries.get(name);
        return entry != null && ShellVariables.isKnown(entry.value) && !entry.value.contains("{{")
                ? Optional.of(entry.value)
                : Optional.empty();
    }

    @Override
    public boolean isGiven(String name) {
        return entries.containsKey(name);
    }

    @Override
    public boolean areComplete() {
        return complete;
    }

    @Override
    public String spelling(String name) {
        return Optional.ofNullable(entries.get(name))
                .map(it -> it.spelling.get())
                .orElse(name);
    }

    @Override
    public Field fieldOf(String name) {
        return Optional.ofNullable(entries.get(name))
                .map(Entry::field)
                .or(() -> mounted.map(it -> it.from().mount().field()))
                .orElse(container.field());
    }

    /** All that the pod says, also where a script may change it, and without the image's defaults. */
    static GivenSettings given(EngineContainer server) {
        ResolvedContainer container = server.container();
        ShellVariables variables = container.variables();
        ZooKeeperConfig config = new ZooKeeperConfig(container);
        Optional<String> file = pathIn(server).flatMap(container::textOf);
        if (file.isEmpty() && pathIn(server).flatMap(container::fileAt).isPresent()) {
            return GivenSettings.HIDDEN;
        }
        Map<String, String> values = new TreeMap<>();
        String commands =
                container.launch().commands().stream().map(ShellCommand::line).collect(Collectors.joining("\n"));
        PROPERTY.matcher(config.listing + commands).results().forEach(it -> values.put(it.group(1), it.group(2)));
        if (file.isEmpty()) {
            server.imageConfiguration().map(ImageConfiguration::recipe).ifPresent(recipe -> {
                config.generatedBy(new ImageConfiguration(recipe, "", container));
                values.putAll(recipe.otherSettings(
                        variables.names(), name -> variables.get(name).orElse("")));
            });
            // A script may write the file, from a template or line by line.
            file = Optional.of(server.setUpText()
                            .lines()
                            .map(String::strip)
                            .filter(it -> Regexes.matches(it, SETTING))
                            .map(variables::expand)
                            .collect(Collectors.joining("\n")))
                    .filter(it -> of(server).isEmpty());
            variables
                    .get("ZOO_CFG_EXTRA")
                    .ifPresent(
                            it -> config.load(it.replaceAll("\\s+", "\n"), key -> "ZOO_CFG_EXTRA", container.field()));
        }
        file.ifPresent(text -> config.load(text, key -> "zoo.cfg", container.field()));
        config.entries.forEach((key, entry) -> {
            if (!entry.spelling.get().equals(key) && !entry.value.isEmpty()) {
                values.put(key, entry.value);
            }
        });
        boolean hidden = !variables.isComplete()
                || Stream.of("JVMFLAGS", "SERVER_JVMFLAGS", "ZOO_CFG_EXTRA")
                        .anyMatch(name -> variables.get(name).equals(Optional.of("$" + name)));
        return new GivenSettings(values, file.isPresent(), of(server).isPresent() && !hidden);
    }
}
