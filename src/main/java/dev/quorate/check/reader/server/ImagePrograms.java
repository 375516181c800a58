package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.StartupProfile;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs that a container surely lacks, going by its image and its mounts. */
record ImagePrograms(EngineProfile engine, Field container) {
    /** Images of common tools, which have a POSIX shell and little else. */
    private static final String TOOLBOX = "(docker\\.io/|(.*/)?library/)?(busybox|alpine)([:@].*)?";

    boolean isSince(Version first) {
        return engine.versions().of(image()).filter(it -> !it.isBefore(first)).isPresent();
    }

    /** The program that the container starts. Its first argument is that only where the image is known to run its arguments. */
    Field first() {
        Field command = container.get("command").item(0);
        return isToolbox() || engine.startup().asRoot().matches(image().reference())
                ? command.or(container.get("args").item(0))
                : command;
    }

    /** The word of this command that names a program or a script which is not there. A shell is followed as far as a bare path. */
    Optional<Field> absentIn(List<Field> words) {
        if (words.isEmpty() || words.get(0).is(this::lacks)) {
            return words.stream().findFirst();
        }
        if (!words.get(0).is(LaunchedCommands::isShell) || words.size() < 2) {
            return Optional.empty();
        }
        // Without -c, a shell takes its script's text for the name of a file.
        return words.get(1).is("-c")
                ? words.stream()
                        .skip(2)
                        .limit(1)
                        .filter(script -> script.is(it -> Regexes.matches(it, "/[\\w./-]+") && lacks(it)))
                        .findFirst()
                : Optional.of(words.get(1))
                        .filter(script -> script.is(it -> Regexes.matches(it, "(?s)[^-].*[ \\n].*")));
    }

    /** Whether the image has a default command and no entry point, so that a first argument takes the program's place. */
    boolean takesFlagForProgram() {
        return !container.get("command").present()
                && container.get("args").item(0).is(it -> it.startsWith("-"))
                && engine.startup().plain().matches(image().reference())
                && engine.startup().programs().values().stream().anyMatch(it -> it.matches(image().reference()));
    }

    boolean isToolbox() {
        return Regexes.matches(image().reference(), TOOLBOX);
    }

    private ImageReference image() {
        return ImageReference.parse(container.get("image").orEmpty());
    }

    boolean lacks(String program) {
        // An option, or a whole command line or script in one word.
        if (Regexes.matches(program.strip(), "(?s)-[\\w-].*|[\\w/.-]+ [^/]*|[\\w.-]+ .*|[^{$].*\\n.*")) {
            return true;
        }
        List<VolumeMount> mounts = VolumeMount.readAll(container);
        boolean absolute = program.startsWith("/");
        if (!ShellVariables.isKnown(program)
                || (!absolute
                        && (program.contains("/")
                                || container.get("env").named("PATH").isPresent()))
                || mounts.stream()
                        .anyMatch(mount -> absolute
                                ? PosixPaths.isWithin(program, mount.path())
                                : mount.path().contains("bin"))) {
            return false;
        }
        if (isToolbox()) {
            return PosixPaths.name(program).matches("bash|curl")
                    || (absolute && !Regexes.matches(program, "/(usr/)?s?bin/.*"));
        }
        ImageReference image = image();
        StartupProfile startup = engine.startup();
        String release = engine.versions().of(image).map(Version::toString).orElse("");
        List<String> paths = startup.programs().entrySet().stream()
                .filter(it -> it.getValue().matches(image.reference()))
                .flatMap(it ->
                        Stream.of(it.getKey().replace("{version}", release).split(" ", -1)))
                .toList();
        Optional<String> own = paths.stream()
                .filter(path -> PosixPaths.name(path).equals(PosixPaths.name(program)))
                .findFirst();
        if (!paths.isEmpty() && Regexes.matches(program, "/(scripts?|hooks?|app|mnt)/.*")) {
            return true;
        }
        return own.map(path -> absolute && !path.equals(PosixPaths.normalise(program)))
                .orElseGet(() -> startup.withoutShell().matches(image.reference())
                        || isMisspelt(PosixPaths.name(program), paths)
                        || startup.absentPrograms().entrySet().stream()
                                .anyMatch(it -> Regexes.matches(program, it.getKey())
                                        && it.getValue().matches(image.reference())));
    }

    /** Only for an image whose own programs are known. */
    private static boolean isMisspelt(String name, List<String> own) {
        return !own.isEmpty()
                && !Regexes.matches(name, "(a|rba)sh")
                && Stream.concat(Stream.of("bash"), own.stream().map(PosixPaths::name))
                        .anyMatch(known -> SpellingSuggestions.isOneKeystroke(known, name));
    }
}
