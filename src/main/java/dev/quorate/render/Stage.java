package dev.quorate.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Digests;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.source.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Gathers all that one rendering reads. The program runs on a copy of just that, so it cannot write to the repository,
 * and two stages with the same fingerprint give the same manifests.
 */
final class Stage {
    private final Tree tree;
    private final UnaryOperator<String> names;
    /** As they are in the tree, with those that win over others last. */
    private final Map<String, byte[]> inputs = new LinkedHashMap<>();

    private final Map<String, byte[]> copy = new TreeMap<>();
    private final Set<String> parts = new HashSet<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final List<String> command = new ArrayList<>();
    private boolean usesHelm;
    private boolean halted;
    private boolean lacksSource;

    Stage(Tree tree, UnaryOperator<String> names) {
        this.tree = tree;
        this.names = names;
    }

    Tree tree() {
        return tree;
    }

    /** Reads a file or a folder, and puts its copy in another place. */
    void take(String path, String place) {
        tree.read(path).forEach((file, bytes) -> {
            inputs.put(file, bytes);
            copy.put(place + file.substring(path.length()), bytes);
        });
        require(path);
    }

    /** Fails if Git cannot give the path or a file below it. Without a submodule below it, the rest may still render. */
    void require(String path) {
        tree.gaps(path).forEach((lost, gap) -> {
            String clause = "%s cannot be read, since %s".formatted(names.apply(lost), gap.cause());
            lacksSource = true;
            gap(clause);
            if (SlashPaths.isWithin(tree.real(path), lost) || tree.kind(lost) == Tree.Kind.FILE) {
                throw new RenderException(clause);
            }
        });
    }

    /** Whether Git could not give something that it needs. */
    boolean lacksSource() {
        return lacksSource;
    }

    /** Takes a file that means nothing by itself. */
    void takePart(String path) {
        take(path, path);
        tree.read(path).keySet().forEach(this::addPart);
    }

    void addPart(String path) {
        parts.add(path);
        parts.add(tree.real(path));
    }

    /** Something is left out, for this reason. */
    void gap(String clause) {
        gaps.add(clause);
    }

    /** A gap cannot be left out, so nothing may run. */
    void halt() {
        halted = true;
    }

    boolean runs() {
        return !halted && !command.isEmpty();
    }

    void needHelm() {
        usesHelm = true;
    }

    boolean usesHelm() {
        return usesHelm;
    }

    Map<String, byte[]> inputs() {
        return inputs;
    }

    Map<String, byte[]> copy() {
        return copy;
    }

    /** The files that are judged through this rendering, and not alone. */
    Set<String> parts() {
        return parts;
    }

    Set<String> gaps() {
        return gaps;
    }

    /** It runs at the root of the copy. */
    List<String> command() {
        return command;
    }

    String fingerprint() {
        List<byte[]> pieces = new ArrayList<>(List.of(Yamls.bytes(List.of(command, List.copyOf(gaps)))));
        for (Map<String, byte[]> files : List.of(copy, inputs)) {
            files.forEach((path, bytes) -> pieces.addAll(List.of(path.getBytes(UTF_8), bytes)));
        }
        return Digests.of(pieces);
    }
}
