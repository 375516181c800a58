package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Flag;
import dev.quorate.model.Reservation;
import dev.quorate.model.Setting;
import dev.quorate.reader.shell.Command;
import dev.quorate.reader.shell.Launch;
import dev.quorate.reader.shell.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A container that runs an engine, and the settings it gives it. */
public final class Server {
    public enum Mode {
        MEMBER,
        /** Each pod is a database of its own. */
        STANDALONE,
        /** Inside another program, and only on the pods that its configuration lists. */
        EMBEDDED
    }

    private final EngineProfile engine;
    private final Container container;
    private final Mode mode;
    private final List<Command> starts;
    private final boolean startInView;
    private final ConfigText config;

    Server(
            EngineProfile engine,
            Container container,
            Mode mode,
            List<Command> starts,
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

    public Container container() {
        return container;
    }

    public Mode mode() {
        return mode;
    }

    public List<String> values(Setting setting) {
        List<String> values = switch (setting.kind()) {
            case FLAG ->
                starts.stream()
                        .flatMap(start -> start.flag(setting.name()).stream())
                        .toList();
            case ENV -> container.variables().get(setting.name()).stream().toList();
            case CONFIG -> config.values(setting.name());
            case FILES -> List.of(config.text());
            case DEFAULT -> List.of(setting.name());
        };
        return values.stream()
                .map(value -> setting.after().isEmpty() ? value : wordAfter(setting.after(), value))
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** Those of the commands that are known to start the engine itself. */
    public List<Flag> flags() {
        Field field = container.field().get("args").or(container.field().get("command"));
        return starts.stream()
                .filter(start -> Stream.concat(
                                engine.recognition().servers().stream(), engine.recognition().standalone().stream())
                        .anyMatch(start::matches))
                .flatMap(start -> Flag.among(start.words(), field).stream())
                .toList();
    }

    /** The values of the first of these settings that has any, leaving guesses aside. */
    public List<String> first(List<Setting> settings) {
        return settings.stream()
                .filter(setting -> !setting.guess())
                .map(this::values)
                .filter(values -> !values.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Why one of these settings may have a value that cannot be seen, as a clause. */
    Optional<String> hidden(List<Setting> settings) {
        if (!startInView) {
            return Optional.of("its start script cannot be followed in full");
        }
        if (!container.variables().isComplete() && settings.stream().anyMatch(it -> it.kind() == Setting.Kind.ENV)) {
            return Optional.of("some of its variables are not in view");
        }
        boolean configurable = engine.layouts().stream()
                .flatMap(layout -> layout.directories().values().stream())
                .flatMap(List::stream)
                .anyMatch(it -> it.kind() == Setting.Kind.CONFIG);
        boolean needsFile = settings.stream().anyMatch(it -> it.kind() == Setting.Kind.CONFIG);
        boolean flagged = settings.stream().anyMatch(it -> it.kind() == Setting.Kind.FLAG);
        return (needsFile && config.text().isBlank())
                        || (configurable && !flagged && !container.files().isComplete())
                ? Optional.of("its configuration is not in view")
                : Optional.empty();
    }

    /** Whether its stop hook removes it from the membership. */
    public boolean leavesOnStop() {
        List<String> hook =
                container.field().get("lifecycle", "preStop", "exec", "command").texts();
        return !hook.isEmpty()
                && new Launch(hook, new Variables(), container.files()::text)
                        .commands().stream()
                                .anyMatch(command -> engine.leaveCommands().matches(String.join(" ", command.words())));
    }

    public List<Reservation> reservations() {
        List<Reservation> reservations = new ArrayList<>();
        engine.reservations().forEach((name, settings) -> {
            for (Setting setting : settings) {
                List<String> values = values(setting);
                if (!values.isEmpty()) {
                    Reservation.parse(name, values.get(values.size() - 1) + setting.unit())
                            .ifPresent(reservations::add);
                    break;
                }
            }
        });
        return reservations;
    }

    private static String wordAfter(String prefix, String value) {
        int at = value.lastIndexOf(prefix);
        return at < 0 ? "" : value.substring(at + prefix.length()).split("[\\s\"']", 2)[0];
    }
}
