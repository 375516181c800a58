package dev.quorate.check.reader.pod;

import com.google.common.collect.Iterables;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows a server by the flags, variables, configuration and ports that it is given, whatever it is called. */
final class ServerSigns {
    private ServerSigns() {}

    /** The commands that may start the engine, under the name of its own program. Nothing if no sign shows. */
    static Optional<List<ShellCommand>> starts(
            ResolvedContainer container, List<ShellCommand> commands, EngineProfile engine) {
        EngineProfile.Recognition recognition = engine.recognition();
        if (recognition.signs().isEmpty()
                || recognition.servers().isEmpty()
                || container.image().name().contains("exporter")) {
            return Optional.empty();
        }
        List<ShellCommand> starts = new ArrayList<>();
        for (ShellCommand command : commands) {
            asStart(command, recognition).ifPresent(starts::add);
        }
        // Any subcommand that is not the server's makes it a tool, as with a restore, which takes the server's flags.
        if (starts.isEmpty()) {
            return Optional.empty();
        }
        EngineContainer server = new EngineContainer(
                engine,
                container,
                EngineContainer.Mode.MEMBER,
                starts,
                false,
                new ConfigText(container.configuration(), container.variables()));
        Set<String> ports = Set.copyOf(container
                .field()
                .get("ports")
                .mapItems(port -> port.get("containerPort").orEmpty()));
        boolean shown = Iterables.any(
                        recognition.signs(),
                        sign -> ports.containsAll(sign.ports())
                                && Iterables.all(sign.settings(), setting -> has(server, setting, ports)))
                && server.first(recognition.counterSigns()).isEmpty();
        return shown ? Optional.of(starts) : Optional.empty();
    }

    private static Optional<ShellCommand> asStart(ShellCommand command, EngineProfile.Recognition recognition) {
        if (command.words().isEmpty() || command.matchesAny(recognition.lookAlikes())) {
            return Optional.empty();
        }
        List<String> words = new ArrayList<>(command.words());
        words.set(0, recognition.servers().get(0).get(0));
        ShellCommand start = new ShellCommand(words, command.targets(), command.input());
        boolean serves = words.size() == 1
                || words.get(1).startsWith("-")
                || Iterables.any(
                        Iterables.concat(recognition.servers(), recognition.standalone()),
                        pattern -> pattern.size() > 1 && start.matches(pattern));
        return serves && !start.matchesAny(recognition.lookAlikes()) ? Optional.of(start) : Optional.empty();
    }

    /** Tools often share the server's ConfigMap of variables, so one from there counts only beside a port of the engine. */
    private static boolean has(EngineContainer server, EngineSetting setting, Set<String> ports) {
        return !server.values(setting).isEmpty()
                && (setting.kind() != EngineSetting.Kind.ENV
                        || server.container()
                                .field()
                                .get("env")
                                .named(setting.name())
                                .isPresent()
                        || server.engine().recognition().signs().stream()
                                .anyMatch(sign -> sign.ports().stream().anyMatch(ports::contains)));
    }
}
