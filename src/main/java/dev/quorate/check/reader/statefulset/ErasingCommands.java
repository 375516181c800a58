package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.Regexes;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a command that erases a directory whenever a pod starts. One that a condition may guard is left alone. */
final class ErasingCommands {
    private static final Pattern CONDITION =
            Pattern.compile("\\b(if|case|test|while|until)\\b|\\[ |&&\\s*rm\\b|\\|\\||\\(\\)");

    private ErasingCommands() {}

    /** The first command of the pod that erases this path of the engine's container, through whichever mount. */
    static Optional<Field> of(Field pod, ResolvedContainer engine, String path) {
        if (!pod.get("initContainers").present()
                && !engine.field().get("command").present()
                && !engine.field().get("args").present()) {
            return Optional.empty();
        }
        return VolumeMount.holding(path, engine.mounts())
                .flatMap(data -> Stream.concat(pod.get("initContainers").items().stream(), Stream.of(engine.field()))
                        .map(field -> new ResolvedContainer(field, pod.get("volumes"), ConfigMaps.none(pod.manifest())))
                        .filter(container -> !CONDITION
                                        .matcher(container.words().stream()
                                                .map(Field::orEmpty)
                                                .collect(Collectors.joining(" ")))
                                        .find()
                                && erases(container, data.volume(), data.inVolume(path)))
                        .map(container -> container
                                .field()
                                .get("args")
                                .or(container.field().get("command")))
                        .findFirst());
    }

    private static boolean erases(ResolvedContainer container, String volume, String place) {
        return container.launch().commands().stream()
                .filter(command -> command.program().equals("rm")
                        && command.words().stream()
                                .anyMatch(it -> Regexes.matches(it, "-[a-zA-Z]*[rR][a-zA-Z]*|--recursive")))
                .flatMap(command ->
                        command.words().stream().filter(word -> word.startsWith("/") && ShellVariables.isKnown(word)))
                .map(word -> PosixPaths.normalise(
                        Regexes.of("/(member|version-2)?\\*?/?$").matcher(word).replaceFirst("")))
                .anyMatch(erased -> VolumeMount.holding(erased, container.mounts())
                        .filter(mount ->
                                mount.volume().equals(volume) && PosixPaths.isWithin(place, mount.inVolume(erased)))
                        .isPresent());
    }
}
