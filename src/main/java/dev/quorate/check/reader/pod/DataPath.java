package dev.quorate.check.reader.pod;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a server keeps one kind of data.
 *
 * @param candidates one path if a setting names it, several if it is some default, and none for a store in memory
 * @param doubt why it may be somewhere else altogether
 */
public record DataPath(String role, List<String> candidates, boolean configured, Optional<String> doubt) {

    static List<DataPath> of(EngineContainer server) {
        List<DataPath> paths = new ArrayList<>();
        server.engine().layouts().stream()
                .filter(layout -> server.meets(layout.when()))
                .findFirst()
                .ifPresent(layout -> layout.directories()
                        .forEach((role, settings) -> paths.addAll(find(role, settings, layout, server))));
        return paths;
    }

    private static List<DataPath> find(
            String role, List<EngineSetting> settings, EngineProfile.Layout layout, EngineContainer server) {
        String folder = folderOf(server, layout);
        List<DataPath> paths = new ArrayList<>();
        for (String value : server.first(settings).stream().distinct().toList()) {
            List<String> path =
                    storePath(value).map(it -> absolute(it, folder)).stream().toList();
            String numbered = paths.isEmpty() ? role : role + " " + (paths.size() + 1);
            paths.add(new DataPath(numbered, path, true, Optional.empty()));
        }
        List<String> guesses = settings.stream()
                .filter(EngineSetting::guess)
                .flatMap(setting -> server.values(setting).stream())
                .map(guess -> absolute(guess, folder))
                .toList();
        if (paths.isEmpty() && !guesses.isEmpty()) {
            paths.add(new DataPath(role, guesses, false, server.hidden(settings)));
        }
        return paths;
    }

    /** Where the engine starts. After several changes of folder that is not known. */
    private static String folderOf(EngineContainer server, EngineProfile.Layout layout) {
        String first = server.container().field().get("workingDir").text().orElse(layout.workingDirectory());
        List<String> moves = server.container().launch().commands().stream()
                .takeWhile(it -> !server.starts().contains(it))
                .filter(it -> it.program().equals("cd"))
                .map(it -> it.words().get(it.words().size() - 1))
                .toList();
        return moves.isEmpty() ? first : moves.size() == 1 ? absolute(moves.get(0), first) : "$PWD";
    }

    /** A plain path, or CockroachDB's {@code path=DIR,size=…}; nothing for its {@code type=mem}. */
    public static Optional<String> storePath(String value) {
        List<String> parts = List.of(value.split(",", -1));
        if (parts.contains("type=mem")) {
            return Optional.empty();
        }
        return parts.stream()
                .filter(part -> part.startsWith("path="))
                .map(part -> part.substring("path=".length()))
                .findFirst()
                .or(() -> Optional.of(parts.get(0)));
    }

    private static String absolute(String path, String folder) {
        return path.startsWith("$")
                ? path
                : folder.startsWith("$") && !path.startsWith("/")
                        ? folder + "/" + path
                        : PosixPaths.resolve(folder, path);
    }

    /** Whether it is one path with no unknown variable in it. */
    public boolean isCertain() {
        return configured && candidates.stream().allMatch(ShellVariables::isKnown);
    }
}
