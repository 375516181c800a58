package dev.quorate.check.reader.pod;

import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A container as its process would see it: variables, files and what its command line runs. */
public final class ResolvedContainer {
    /** Those that the StatefulSet controller adds, which no template has. */
    public static final Set<String> PER_POD_LABELS =
            Set.of("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "controller-revision-hash");

    private final Field field;
    private final ImageReference image;
    private final List<VolumeMount> mounts;
    private final ShellVariables variables;
    private final MountedFiles files;
    private final LaunchedCommands launch;
    private final Field volumes;
    private final ConfigMaps configMaps;
    private final Map<List<String>, List<String>> handlerLines = new ConcurrentHashMap<>();

    public ResolvedContainer(Field field, Field volumes, ConfigMaps configMaps) {
        this.field = field;
        this.volumes = volumes;
        this.configMaps = configMaps;
        this.image = ImageReference.parse(field.get("image").text().orElse(""));
        this.mounts = VolumeMount.readAll(field);
        this.variables = ContainerVariables.of(field, configMaps);
        this.files = MountedFiles.of(mounts, volumes, configMaps);
        List<String> commandLine = new ArrayList<>(field.get("command").texts());
        commandLine.addAll(field.get("args").texts());
        commandLine.replaceAll(variables::expandReferences);
        this.launch = new LaunchedCommands(commandLine, variables, files::text);
    }

    /** A pod's init containers, and then its others. */
    public static List<Field> allIn(Field pod) {
        return itemsOf(pod.get("initContainers"), pod.get("containers"));
    }

    private static List<Field> itemsOf(Field first, Field second) {
        List<Field> items = new ArrayList<>(first.items());
        items.addAll(second.items());
        return items;
    }

    public Field field() {
        return field;
    }

    public ImageReference image() {
        return image;
    }

    /** Its command and arguments, as they are written. */
    public List<Field> words() {
        return itemsOf(field.get("command"), field.get("args"));
    }

    public List<VolumeMount> mounts() {
        return mounts;
    }

    /** The text with the variables that stand for these fields of the pod replaced, by their {@code fieldPath}. */
    public String withPodFields(String text, Map<String, String> values) {
        ShellVariables fields = new ShellVariables();
        Optional.ofNullable(values.get("metadata.name"))
                .filter(name -> variables.get("HOSTNAME").isEmpty())
                .ifPresent(name -> fields.set("HOSTNAME", name));
        for (Field variable : field.get("env").items()) {
            variable.get("valueFrom", "fieldRef", "fieldPath")
                    .scalar()
                    .map(values::get)
                    .ifPresent(value -> fields.set(variable.name(), value));
        }
        return fields.expand(variables.expandReferences(text));
    }

    /** Whether the image's own entry point runs, and is handed the arguments. */
    public boolean usesEntryPoint() {
        return field.get("command").items().isEmpty();
    }

    /** Whether the image's start script runs, as the entry point or from a command. */
    public boolean runsImageScript() {
        return usesEntryPoint()
                || launch.runsEntryPoint()
                || launch.commands().stream()
                        .anyMatch(it -> Regexes.matches(it.program(), "(docker-)?entrypoint\\.sh|run"));
    }

    public ShellVariables variables() {
        return variables;
    }

    /** The text of a mounted file, if it is in view. */
    public Optional<String> textOf(String path) {
        return files.text(path);
    }

    /** The same for all, by path. */
    public Map<String, String> mountedTexts() {
        return files.all();
    }

    /** The images, commands and mounted files of all the containers of its pod. */
    String podText() {
        StringBuilder text = new StringBuilder();
        for (Field each : allIn(field.manifest().read().get("spec", "template", "spec"))) {
            ResolvedContainer other = new ResolvedContainer(each, volumes, configMaps);
            text.append(other.image.reference()).append('\n');
            other.launch.commands().forEach(it -> text.append(it.line()).append('\n'));
            other.linesOf(each.get("lifecycle", "postStart")).forEach(text::append);
            other.mountedTexts().values().forEach(text::append);
        }
        return text.toString();
    }

    /** The key that gives a file. Where the keys are not known, the one that it would have to be. */
    public Optional<Projection.File> fileAt(String written) {
        String path = PosixPaths.normalise(written);
        List<Projection> sources = projectionsOver(path);
        if (sources.isEmpty()) {
            return Optional.empty();
        }
        return sources.stream()
                .flatMap(source -> source
                        .files(source.keys(configMaps)
                                .orElseGet(() -> sources.size() == 1
                                        ? List.of(PosixPaths.name(source.mount().inVolume(path)))
                                        : List.of()))
                        .stream())
                .filter(file -> file.path().equals(path))
                .findFirst();
    }

    /** The mount over a path, if all of its files are known and none is there. */
    public Optional<VolumeMount> mountWithout(String written) {
        String path = PosixPaths.normalise(written);
        List<Projection> sources = projectionsOver(path);
        boolean known = !sources.isEmpty()
                && sources.size()
                        >= sources.get(0).defaults().get("sources").items().size()
                && sources.stream()
                        .allMatch(it -> !it.source().get("items").items().isEmpty()
                                || it.keys(configMaps).isPresent())
                && ShellVariables.isKnown(sources.get(0).mount().subPath())
                && !path.contains("/..data/");
        return known
                        && sources.stream()
                                .flatMap(it -> it.files(it.keys(configMaps).orElse(List.of())).stream())
                                .noneMatch(file -> PosixPaths.isWithin(file.path(), path))
                ? Optional.of(sources.get(0).mount())
                : Optional.empty();
    }

    /** The ConfigMaps and Secrets of the innermost mount over a path. */
    public List<Projection> projectionsOver(String path) {
        return VolumeMount.holding(path, mounts)
                .map(mount -> Projection.allIn(mount, volumes))
                .orElse(List.of());
    }

    /** Whether every mounted file that may configure it is in view. */
    public boolean showsAllFiles() {
        return files.isComplete();
    }

    /** The entry of {@code env} that sets it, or else the container. */
    public Field fieldOfVariable(String name) {
        return field.get("env").named(name).orElse(field);
    }

    /** What one of its hooks or probes runs. */
    public List<String> linesOf(Field handler) {
        List<String> words = handler.get("exec", "command").texts();
        return words.isEmpty()
                ? List.of()
                : handlerLines.computeIfAbsent(
                        words,
                        key -> new LaunchedCommands(words, new ShellVariables(), files::text)
                                .commands().stream().map(ShellCommand::line).toList());
    }

    /** Whether the file is a Secret's key that holds PEM in Base64, where programs expect PEM. */
    public boolean isEncodedTwice(Projection.File file) {
        return file.from().isSecret()
                && configMaps
                        .secrets()
                        .find(file.from().name().orEmpty())
                        .filter(it -> it.isEncodedTwice(file.key()))
                        .isPresent();
    }

    MountedFiles files() {
        return files;
    }

    public LaunchedCommands launch() {
        return launch;
    }

    /** Its mounted files other than scripts, and what its scripts print. */
    List<String> configuration() {
        List<String> pieces = new ArrayList<>();
        files.all().forEach((path, text) -> {
            if (!launch.followed(path) && !path.endsWith(".sh")) {
                pieces.add(text);
            }
        });
        for (ShellCommand command : launch.commands()) {
            pieces.addAll(command.input());
            if (command.program().equals("echo") || command.program().equals("printf")) {
                command.words().stream()
                        .skip(1)
                        .map(word -> word.replace("\\n", "\n").replace("%s", "$1"))
                        .forEach(pieces::add);
            }
        }
        return pieces;
    }
}
