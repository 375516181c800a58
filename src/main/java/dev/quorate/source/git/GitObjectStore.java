package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.SourceException;
import dev.quorate.source.TemporaryFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One commit of one repository, or its index, and the way to the contents of its files. */
final class GitObjectStore {
    private static final String ATTRIBUTES = ".gitattributes";

    private final GitCommand git;
    private final String folder;
    private final Optional<String> commit;
    private final boolean checkedOut;
    private final List<Blob> entries = new ArrayList<>();
    /** Entries of the index that Git has been told not to look for on disk. */
    private final Set<String> unwatched = new HashSet<>();

    private @Nullable Map<String, Boolean> changes;
    private @Nullable Set<String> unfetched;

    private GitObjectStore(GitCommand git, String folder, Optional<String> commit, boolean checkedOut) {
        this.git = git;
        this.folder = folder;
        this.commit = commit;
        this.checkedOut = checkedOut;
    }

    /**
     * Lists a commit. Sizes are not asked for, since a partial clone would fetch every file to tell them.
     *
     * @param checkedOut whether the folder is a working tree of this repository
     */
    static GitObjectStore ofCommit(GitCommand git, String folder, String commit, boolean checkedOut) {
        GitObjectStore store = new GitObjectStore(git, folder, Optional.of(commit), checkedOut);
        String purpose = "cannot list commit " + commit + " in " + folder;
        for (String line : git.require(purpose, "ls-tree", "-r", "-z", "--full-tree", commit)
                .records()) {
            int tab = line.indexOf('\t');
            store.add(line.substring(0, line.indexOf(' ')), line.substring(line.lastIndexOf(' ', tab) + 1, tab), line);
        }
        return store;
    }

    static GitObjectStore ofIndex(String folder) {
        GitObjectStore store = new GitObjectStore(new GitCommand(Path.of(folder)), folder, Optional.empty(), true);
        for (String line : store.git
                .require("cannot list the index of " + folder, "ls-files", "--stage", "-v", "-z")
                .records()) {
            String[] columns = line.split(" ", 4);
            Blob blob = store.add(columns[1], columns[2], line);
            if (columns[0].equals("S") || Character.isLowerCase(line.charAt(0))) {
                store.unwatched.add(blob.path());
            }
        }
        return store;
    }

    private Blob add(String mode, String id, String line) {
        Blob blob = new Blob(this, mode, id, pathOf(line.substring(line.indexOf('\t') + 1)));
        entries.add(blob);
        return blob;
    }

    GitCommand git() {
        return git;
    }

    String folder() {
        return folder;
    }

    boolean isIndex() {
        return commit.isEmpty();
    }

    List<Blob> entries() {
        return entries;
    }

    boolean watches(String path) {
        return !unwatched.contains(path);
    }

    String pathOf(String name) {
        return PosixPaths.resolve(folder, name);
    }

    String nameOf(String path) {
        return PosixPaths.relative(path, folder).orElseThrow();
    }

    /** Where the repository itself is kept. */
    Path gitFolder(String option) {
        return Path.of(folder)
                .resolve(git.require("cannot find the repository of " + folder, "rev-parse", option)
                        .text()
                        .replaceFirst("\n$", ""));
    }

    /** The tracked paths that may differ from the commit, each with whether Git still tracks it. */
    synchronized Map<String, Boolean> changes() {
        if (changes == null) {
            changes = new HashMap<>();
            GitCommand.Result answer = git.run(
                    "diff-index", "--name-status", "--ignore-submodules=none", "-z", commit.orElseThrow(), "--");
            List<String> records = answer.records();
            for (int at = 0; at + 1 < records.size(); at += 2) {
                changes.put(pathOf(records.get(at + 1)), !records.get(at).equals("D"));
            }
            // It needs the clean filter for a file that is as new as the index, and that may be what is broken.
            if (!answer.succeeded()) {
                for (GitObjectStore store : List.of(this, ofIndex(folder))) {
                    for (Blob blob : store.entries) {
                        changes.put(blob.path(), store.isIndex());
                    }
                }
            }
        }
        return changes;
    }

    /** Whether Git finds that the file on disk is this blob's, whatever a checkout has made of it. */
    boolean isUntouched(Blob blob) {
        return checkedOut && !isIndex() && !changes().containsKey(blob.path());
    }

    /** Whether a partial clone would have to fetch it. */
    synchronized boolean lacks(Blob blob) {
        if (unfetched == null) {
            unfetched = git.run("rev-list", "--objects", "--no-walk", "--missing=print", commit.orElse("HEAD"), "--")
                    .text()
                    .lines()
                    .filter(line -> line.startsWith("?"))
                    .map(line -> line.substring(1))
                    .collect(Collectors.toSet());
        }
        return unfetched.contains(blob.id());
    }

    /** Small ones, such as links, as they are stored. */
    Map<Blob, byte[]> stored(List<Blob> blobs) {
        Map<Blob, byte[]> found = new HashMap<>();
        List<Blob> rest = new ArrayList<>();
        blobs.forEach(blob -> blob.onDisk()
                .filter(blob::holds)
                .ifPresentOrElse(bytes -> found.put(blob, bytes), () -> rest.add(blob)));
        git.blobs(
                rest.stream().map(Blob::id).distinct().toList(),
                batch -> rest.stream()
                        .filter(blob -> batch.containsKey(blob.id()))
                        .forEach(blob -> found.put(blob, batch.get(blob.id()))));
        return found;
    }

    /**
     * Reads them as a checkout of the commit would write them.
     *
     * @param verbatim whether every byte matters, and not only the manifests
     * @param reader is called for each, from several threads
     */
    void read(List<Blob> blobs, boolean verbatim, BiConsumer<Blob, CheckoutContent> reader) {
        Set<String> places = blobs.stream()
                .flatMap(blob -> PosixPaths.upwards(blob.path(), folder))
                .map(path -> PosixPaths.resolve(PosixPaths.parent(path), ATTRIBUTES))
                .collect(Collectors.toSet());
        List<Blob> attributes = entries.stream()
                .filter(it -> places.contains(it.path()) && !it.isLink() && !it.isSubmodule())
                .toList();
        if (isIndex() || (checkedOut && areOnDisk(attributes, places))) {
            read(git, blobs, verbatim, reader);
            return;
        }
        // Git takes attributes from the working tree, and the change's own must not decide how its baseline is read.
        Map<String, byte[]> files = new HashMap<>();
        stored(attributes).forEach((blob, bytes) -> files.put(blob.name(), bytes));
        try (TemporaryFolder scratch = TemporaryFolder.create()) {
            GitCommand apart = GitCommand.withGitDir(gitFolder("--absolute-git-dir"), scratch.fill("attributes", files))
                    .with("GIT_INDEX_FILE", scratch.folder().resolve("index").toString());
            read(apart, blobs, verbatim, reader);
        } catch (IOException e) {
            throw new SourceException("cannot make a temporary folder", e);
        }
    }

    /** Whether the working tree has these files of attributes, and none in the other places. */
    private boolean areOnDisk(List<Blob> attributes, Set<String> places) {
        Set<String> known = attributes.stream().map(Blob::path).collect(Collectors.toSet());
        return attributes.stream()
                        .allMatch(it -> it.onDisk()
                                .filter(bytes -> it.holds(bytes) || isUntouched(it))
                                .isPresent())
                && places.stream().noneMatch(path -> !known.contains(path) && new File(path).exists());
    }

    private void read(
            GitCommand converter, List<Blob> blobs, boolean verbatim, BiConsumer<Blob, CheckoutContent> reader) {
        GitFilters filters =
                new GitFilters(converter, blobs.stream().map(Blob::name).toList());
        Map<String, List<Blob>> unread =
                new ConcurrentHashMap<>(blobs.stream().collect(Collectors.groupingBy(Blob::id)));
        git.blobs(
                List.copyOf(unread.keySet()),
                batch -> List.copyOf(batch.entrySet()).parallelStream()
                        .forEach(stored -> Objects.requireNonNull(unread.remove(stored.getKey()))
                                .forEach(blob ->
                                        reader.accept(blob, filters.apply(blob, stored.getValue(), verbatim)))));
        unread.forEach((id, alike) -> alike.forEach(blob -> reader.accept(
                blob,
                new CheckoutContent.Lost(new HiddenContent(
                        "this clone lacks it, and Git could not fetch it",
                        "Let Git reach the remote, or clone without --filter.",
                        id)))));
    }
}
