package dev.quorate.cli.input;

import dev.quorate.check.policy.Policy;
import dev.quorate.check.policy.PolicyFile;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import dev.quorate.source.git.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the policy file of a run.
 *
 * @param checked the folder that holds all the paths
 * @param here the current folder
 */
public record PolicyFinder(Path checked, Path here) {
    private static final int LARGEST_BYTES = 1 << 20;

    /** The one that is named; else the nearest above the paths; else the nearest above the current folder. */
    Optional<ManifestFinder.Root> find(@Nullable String named) {
        return named != null
                ? Optional.of(ManifestFinder.Root.of(named, here))
                : nearest(Files::exists).map(found -> ManifestFinder.Root.of(shown(found), here));
    }

    public Optional<Path> nearest(Predicate<Path> exists) {
        return nearest(checked, exists).or(() -> nearest(here, exists));
    }

    Policy load(Optional<ManifestFinder.Root> file) {
        return file.map(root -> parse(read(root))).orElseGet(Policy::standard);
    }

    Policy parse(SourceText source) {
        Stream<Path> folders = checked.startsWith(here) ? Stream.of(here) : Stream.of(here, checked);
        return PolicyFile.read(
                source,
                Stream.concat(folders, top().stream())
                        .map(ManifestFinder::toPosix)
                        .toList());
    }

    /** Of the repository that holds the paths or, where there is none, the folder of their policy file. */
    Optional<Path> top() {
        return Repository.topAbove(checked)
                .or(() -> nearest(checked, Files::exists).map(Path::getParent));
    }

    /** The policy files among the input that are not the one in force. */
    static List<String> ignored(List<ManifestFile> files, Optional<ManifestFinder.Root> inForce) {
        return files.stream()
                .filter(file -> file.path().endsWith("/" + PolicyFile.NAME))
                .filter(file -> inForce.filter(
                                root -> ManifestFinder.toPosix(root.real()).equals(file.path()))
                        .isEmpty())
                .map(ManifestFile::name)
                .toList();
    }

    /** The search ends at the top of a Git repository. */
    private static Optional<Path> nearest(Path start, Predicate<Path> exists) {
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            for (String name : List.of(PolicyFile.NAME, PolicyFile.NAME.replace(".yaml", ".yml"))) {
                if (exists.test(folder.resolve(name))) {
                    return Optional.of(folder.resolve(name));
                }
            }
            if (Files.exists(folder.resolve(".git"))) {
                break;
            }
        }
        return Optional.empty();
    }

    String shown(Path file) {
        return (file.startsWith(here) ? here.relativize(file) : file).toString();
    }

    public static SourceText read(ManifestFinder.Root file) {
        try (InputStream in = Files.newInputStream(file.real())) {
            byte[] bytes = in.readNBytes(LARGEST_BYTES + 1);
            if (bytes.length > LARGEST_BYTES) {
                throw new SourceException(file.given() + ": a policy file is limited to 1 MiB");
            }
            return SourceText.decode(file.given(), ManifestFinder.toPosix(file.real()), bytes);
        } catch (IOException e) {
            throw new SourceException(file.given(), e);
        }
    }
}
