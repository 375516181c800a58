package dev.quorate.source;

import dev.quorate.model.Reader.Kind;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** A folder on disk, which may stand for another. */
public final class DiskTree implements Tree {
    private final Path standsFor;
    private final Path folder;
    private final Optional<Path> repository;
    private final Map<String, Map<String, byte[]>> known = new ConcurrentHashMap<>();

    public DiskTree(Path folder, Path standsFor) {
        this.standsFor = standsFor;
        this.folder = folder;
        this.repository = Repository.topAbove(folder);
    }

    @Override
    public Kind kind(String path) {
        try {
            Path real = onDisk(path).toRealPath();
            if (repository
                    .filter(top -> !real.startsWith(top) || real.startsWith(top.resolve(".git")))
                    .isPresent()) {
                return Kind.NONE;
            }
            return Files.isDirectory(real) ? Kind.FOLDER : Files.isRegularFile(real) ? Kind.FILE : Kind.NONE;
        } catch (IOException | InvalidPathException e) {
            return Kind.NONE;
        }
    }

    @Override
    public Map<String, byte[]> read(String path) {
        return known.computeIfAbsent(path, key -> {
            try {
                List<String> found = new ArrayList<>();
                list(path, new HashSet<>(), found);
                Map<String, byte[]> files = new TreeMap<>();
                long bytes = 0;
                for (String file : found) {
                    bytes += Files.size(onDisk(file));
                    Tree.requireSmall(path, bytes);
                    files.put(file, Files.readAllBytes(onDisk(file)));
                }
                return files;
            } catch (IOException e) {
                throw new SourceException(path, e);
            }
        });
    }

    @Override
    public String real(String path) {
        try {
            return FileTree.slashed(standsFor
                    .resolve(folder.relativize(onDisk(path).toRealPath()))
                    .normalize());
        } catch (IOException | InvalidPathException e) {
            return path;
        }
    }

    private void list(String path, Set<Path> above, List<String> found) throws IOException {
        Kind kind = kind(path);
        if (kind == Kind.FILE) {
            found.add(path);
        } else if (kind == Kind.FOLDER && above.add(onDisk(path).toRealPath())) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(onDisk(path))) {
                for (Path child : children) {
                    String name = String.valueOf(child.getFileName());
                    if (!FileTree.NEVER_ENTERED.contains(name)) {
                        list(path + "/" + name, above, found);
                    }
                }
            }
            above.remove(onDisk(path).toRealPath());
        }
    }

    private Path onDisk(String path) {
        return folder.resolve(standsFor.relativize(Path.of(path))).normalize();
    }
}
