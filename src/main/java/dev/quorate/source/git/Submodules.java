package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.source.SourceException;
import dev.quorate.source.TemporaryFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the commit that is recorded for a submodule.
 *
 * @param fetching how long its remote may take, if that may be asked
 */
record Submodules(Optional<Duration> fetching) {
    /** What {@code .gitmodules} says of one. */
    private record Declaration(String name, String url) {}

    static boolean isCheckedOut(String path) {
        return new File(path, ".git").exists();
    }

    /**
     * Looks in the checkout, in the copy that Git keeps of one that was removed, and last at the remote.
     *
     * @param changed whether it is worth a download
     */
    Optional<GitObjectStore> find(Blob link, boolean changed) {
        GitCommand own = new GitCommand(Path.of(link.path()));
        if (isCheckedOut(link.path()) && has(own, link)) {
            return Optional.of(GitObjectStore.ofCommit(own, link.path(), link.id(), true));
        }
        Optional<Declaration> declared = declaration(link);
        return declared.stream()
                .flatMap(it -> kept(link, it.name))
                .filter(git -> has(git, link))
                .findFirst()
                .or(() -> declared.filter(it -> changed && fetching.isPresent()).flatMap(it -> fetch(link, it.url)))
                .map(git -> GitObjectStore.ofCommit(git, link.path(), link.id(), false));
    }

    HiddenContent whyMissing(Blob link) {
        String url = declaration(link).map(Declaration::url).orElse("");
        return new HiddenContent(
                "it is a submodule whose commit %s is not in this clone"
                        .formatted(link.id().substring(0, 12)),
                fetching.isPresent()
                        ? "Give Git access to the submodule's remote, or check it out with its history."
                        : "Pass --fetch, or check the submodule out with its history.",
                link.id(),
                url.replaceFirst("/*$", "").replaceFirst("(?s).*[/:]", ""));
    }

    /**
     * Whether the checkout has not followed a bump, as after a switch of branches without {@code git submodule update}.
     * One that has gone on from the recorded commit is work in progress.
     */
    static boolean isBehind(Blob link, String earlier) {
        if (earlier.equals(link.id())) {
            return false;
        }
        GitCommand git = new GitCommand(Path.of(link.path()));
        String head = git.ask("rev-parse", "HEAD").orElse("");
        return !head.equals(link.id())
                && (head.equals(earlier)
                        || git.ask("merge-base", "--is-ancestor", link.id(), "HEAD")
                                .isEmpty());
    }

    static boolean hasEdits(Blob link) {
        return new GitCommand(Path.of(link.path()))
                .ask("status", "--porcelain", "--untracked-files=no")
                .filter(String::isEmpty)
                .isEmpty();
    }

    private static boolean has(GitCommand git, Blob link) {
        return git.ask("cat-file", "-e", link.id() + "^{tree}").isPresent();
    }

    /** A linked worktree has copies of its own, beside those of the main one. */
    private static Stream<GitCommand> kept(Blob link, String name) {
        return Stream.of("--absolute-git-dir", "--git-common-dir")
                .map(option -> link.store().gitFolder(option).resolve("modules").normalize())
                .distinct()
                .flatMap(modules -> Stream.of(modules.resolve(name).normalize()).filter(it -> it.startsWith(modules)))
                .filter(Files::isDirectory)
                .map(folder -> GitCommand.withGitDir(folder, folder));
    }

    private static Optional<Declaration> declaration(Blob link) {
        GitObjectStore parent = link.store();
        Map<String, String> settings = new HashMap<>();
        parent.entries().stream()
                .filter(it -> it.name().equals(".gitmodules"))
                .map(it -> parent.git().run("config", "-z", "--list", "--no-includes", "--blob", it.id()))
                .forEach(config -> settings.putAll(config.settings(false)));
        return settings.entrySet().stream()
                .filter(it -> it.getKey().matches("submodule\\..+\\.path")
                        && it.getValue().equals(link.name()))
                .map(it ->
                        it.getKey().substring("submodule.".length(), it.getKey().lastIndexOf('.')))
                .map(name -> new Declaration(name, settings.getOrDefault("submodule." + name + ".url", "")))
                .findFirst();
    }

    /** Into a repository of its own, which lasts as long as the run. */
    private Optional<GitCommand> fetch(Blob link, String written) {
        try {
            String url = absolute(written, link.store().git());
            Path folder = TemporaryFolder.create().folder();
            String format = link.id().length() == Blob.SHA_1_DIGITS ? "sha1" : "sha256";
            new GitCommand(folder).run("init", "--bare", "--quiet", "--template=", "--object-format=" + format);
            GitCommand git = GitCommand.withGitDir(folder, folder);
            git.run("config", "remote.origin.url", url);
            GitCommand online =
                    git.with("GIT_ALLOW_PROTOCOL", Repository.PROTOCOLS).within(fetching.orElseThrow());
            // Not every server gives out a commit by its id.
            return Stream.of(List.of("--depth=1", "origin", link.id()), List.of("origin", "+refs/heads/*:refs/heads/*"))
                    .map(what -> Stream.concat(Stream.of("fetch", "--quiet", "--no-auto-gc"), what.stream()))
                    .filter(command ->
                            online.run(command.toArray(String[]::new)).succeeded() && has(git, link))
                    .findFirst()
                    .map(it -> git);
        } catch (IOException e) {
            throw new SourceException("cannot make a temporary folder", e);
        }
    }

    /** An address that starts with dots is relative to that of the repository around it. */
    private static String absolute(String written, GitCommand parent) {
        if (!written.startsWith("./") && !written.startsWith("../")) {
            return written;
        }
        String url = parent.ask("config", "remote.origin.url").orElse("").replaceFirst("/*$", "");
        for (String step : written.split("/", -1)) {
            if (step.equals("..")) {
                url = url.replaceFirst("/[^/:]*$|(?<=:)[^/:]*$", "");
            } else if (!step.equals(".") && !step.isEmpty()) {
                url += (url.endsWith(":") ? "" : "/") + step;
            }
        }
        return url;
    }
}
