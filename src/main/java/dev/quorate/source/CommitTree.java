package dev.quorate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.SlashPaths;
import dev.quorate.model.Reader.Kind;
import dev.quorate.source.Git.Blob;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The files of a commit, and of those of its submodules that are checked out. */
final class CommitTree implements Tree {
    private static final int MOST_LINKS = 40;

    private record Stored(Git git, Blob blob) {}

    private final String top;
    private final TreeMap<String, Stored> stored = new TreeMap<>();
    private final Map<String, String> links = new HashMap<>();
    private final Map<String, Map<String, byte[]>> known = new ConcurrentHashMap<>();

    CommitTree(String top, String commit) {
        this.top = top;
        add(top, commit);
    }

    private void add(String folder, String commit) {
        Git git = new Git(Path.of(folder));
        List<Blob> blobs = git.tree(commit);
        for (Blob blob : blobs) {
            String path = SlashPaths.normalise(folder + "/" + blob.path());
            if (!blob.isSubmodule()) {
                stored.put(path, new Stored(git, blob));
            } else if (Files.exists(Path.of(path, ".git"))
                    && new Git(Path.of(path)).ask("cat-file", "-e", blob.id()).isPresent()) {
                add(path, blob.id());
            }
        }
        List<Blob> found = blobs.stream().filter(Blob::isLink).toList();
        List<byte[]> targets = found.isEmpty() ? List.of() : git.contents(found);
        for (int i = 0; i < found.size(); i++) {
            String path = SlashPaths.normalise(folder + "/" + found.get(i).path());
            links.put(path, SlashPaths.resolve(SlashPaths.parent(path), new String(targets.get(i), UTF_8)));
        }
    }

    @Override
    public Kind kind(String path) {
        String real = real(path);
        if (!SlashPaths.isWithin(real, top) || links.containsKey(real)) {
            return Kind.NONE;
        }
        return stored.containsKey(real) || isIgnored(real)
                ? Kind.FILE
                : below(real).isEmpty() ? Kind.NONE : Kind.FOLDER;
    }

    @Override
    public Map<String, byte[]> read(String path) {
        return known.computeIfAbsent(path, key -> {
            if (isIgnored(real(path))) {
                return new DiskTree(Path.of(top), Path.of(top)).read(path);
            }
            Map<String, Stored> found = new TreeMap<>();
            list(path, new HashSet<>(), found);
            Tree.requireSmall(
                    path,
                    found.values().stream().mapToLong(it -> it.blob.size()).sum());
            Map<String, byte[]> files = new TreeMap<>();
            found.entrySet().stream()
                    .collect(Collectors.groupingBy(it -> it.getValue().git))
                    .forEach((git, entries) -> {
                        List<byte[]> contents = git.contents(
                                entries.stream().map(it -> it.getValue().blob).toList());
                        IntStream.range(0, entries.size())
                                .forEach(i -> files.put(entries.get(i).getKey(), contents.get(i)));
                    });
            return files;
        });
    }

    private void list(String path, Set<String> above, Map<String, Stored> found) {
        String real = real(path);
        Kind kind = kind(path);
        if (kind == Kind.FILE) {
            found.put(path, Objects.requireNonNull(stored.get(real)));
        } else if (kind == Kind.FOLDER && above.add(real)) {
            below(real).keySet().stream()
                    .map(file -> file.substring(real.length() + 1).replaceFirst("(?s)/.*", ""))
                    .distinct()
                    .filter(name -> !FileTree.NEVER_ENTERED.contains(name))
                    .forEach(name -> list(path + "/" + name, above, found));
            above.remove(real);
        }
    }

    /** A file that Git ignores, such as one of passwords, was as much there before. */
    private boolean isIgnored(String path) {
        return !stored.containsKey(path)
                && new File(path).isFile()
                && new Git(Path.of(top))
                        .ask("check-ignore", "--quiet", "--", path)
                        .isPresent();
    }

    /** The character after the slash is 0. */
    private Map<String, Stored> below(String folder) {
        return stored.subMap(folder + "/", folder + "0");
    }

    @Override
    public String real(String path) {
        String real = path;
        for (int followed = 0; followed < MOST_LINKS && !links.isEmpty(); followed++) {
            String link = real;
            while (!link.equals("/") && !links.containsKey(link)) {
                link = SlashPaths.parent(link);
            }
            if (link.equals("/")) {
                break;
            }
            real = links.get(link) + real.substring(link.length());
        }
        return real;
    }
}
