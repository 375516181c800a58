package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.source.FilterPlaceholders;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Has Git convert blobs as a checkout would, by the attributes of the working tree that it is given. */
final class GitFilters {
    private static final Set<String> NO_VALUE = Set.of("unspecified", "unset");

    private final GitCommand git;
    private final Map<String, String> settings;
    private final Map<String, Map<String, String>> attributes = new HashMap<>();

    /**
     * Looks up the attributes.
     *
     * @param names from the top of the repository
     */
    GitFilters(GitCommand git, List<String> names) {
        this.git = git;
        GitCommand.Result result =
                git.runOn(names, "check-attr", "--stdin", "-z", "filter", "working-tree-encoding", "ident", "eol");
        if (!result.succeeded()) {
            throw new SourceException("cannot read Git's attributes: " + result.reason());
        }
        List<String> records = result.records();
        for (int at = 0; at + 2 < records.size(); at += 3) {
            if (!NO_VALUE.contains(records.get(at + 2))) {
                attributes
                        .computeIfAbsent(records.get(at), name -> new HashMap<>())
                        .put(records.get(at + 1), records.get(at + 2));
            }
        }
        this.settings = git.run("config", "-z", "--get-regexp", "^(filter\\.|core\\.(autocrlf|eol)$)")
                .settings(true);
    }

    /** The filter that the file's attributes name, if this clone knows nothing of it. */
    Optional<String> missingFilter(String name) {
        return filter(name).filter(it -> !has(it, "clean") && !smudges(name));
    }

    /** Whether a checkout runs a program on the file. */
    boolean smudges(String name) {
        return filter(name)
                .filter(it -> has(it, "smudge") || has(it, "process"))
                .isPresent();
    }

    /**
     * Converts one blob.
     *
     * @param stored only the start, if it is large
     * @param verbatim whether every byte matters, and not only the manifests
     */
    CheckoutContent apply(Blob blob, byte[] stored, boolean verbatim) {
        Map<String, String> own = attributes.getOrDefault(blob.name(), Map.of());
        Optional<String> filter = filter(blob.name());
        boolean converts = smudges(blob.name())
                || own.containsKey("working-tree-encoding")
                || own.containsKey("ident")
                || (verbatim && mayGetCrlf(own));
        boolean large = stored.length > InputLimits.UNSCANNED_BYTES;
        if ((!converts && !large) || FilterPlaceholders.pointsAtTooMuch(stored)) {
            return new CheckoutContent.Bytes(stored, missingFilter(blob.name()));
        }
        // Unless a filter is required, Git passes on what is stored when it fails.
        String required = "filter.%s.required=%b".formatted(filter.orElse("none"), smudges(blob.name()));
        String[] command = converts
                ? new String[] {"-c", required, "cat-file", "--filters", "--path=" + blob.name(), blob.id()}
                : new String[] {"cat-file", "blob", blob.id()};
        boolean scanned = !verbatim
                && missingFilter(blob.name()).isEmpty()
                && (large || FilterPlaceholders.pointsAtLargeFile(stored));
        if (scanned && git.stream(out -> !ManifestLoader.isWorthReading(blob.path(), out), command)) {
            return new CheckoutContent.NoManifest();
        }
        GitCommand.Result result = git.run("", InputLimits.FILE_BYTES + 1, command);
        return result.succeeded()
                ? new CheckoutContent.Bytes(result.output(), missingFilter(blob.name()))
                : new CheckoutContent.Lost(new HiddenContent(
                        filter.map("the Git filter %s fails on it"::formatted).orElse("Git cannot convert it"),
                        "Give the filter its key or its objects. `git cat-file --filters COMMIT:PATH` shows what it lacks.",
                        blob.id()));
    }

    private Optional<String> filter(String name) {
        return Optional.ofNullable(attributes.getOrDefault(name, Map.of()).get("filter"));
    }

    private boolean has(String filter, String program) {
        return !settings.getOrDefault("filter." + filter + "." + program, "").isEmpty();
    }

    private boolean mayGetCrlf(Map<String, String> own) {
        return "crlf".equals(own.get("eol"))
                || "crlf".equals(settings.get("core.eol"))
                || !Set.of("false", "input").contains(settings.getOrDefault("core.autocrlf", "false"));
    }
}
