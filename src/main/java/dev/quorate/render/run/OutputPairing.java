package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.RenderTarget.Ownership;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The outputs of both sides of a change, and what has become of each old one. */
public final class OutputPairing {
    private final List<StagedTarget> oldTargets;
    private final List<StagedTarget> targets;
    private final Set<String> oldKeys;
    private final Set<String> keys;
    private final List<StagedTarget> untouched;
    private final Set<String> salvaged;
    private final SourceTree tree;
    private final List<RenderOutput> old;
    private final Map<String, RenderOutput> oldByKey;
    private final Map<Optional<ObjectId>, List<RenderOutput>> departed;
    private final Map<StagedTarget, List<RenderOutput>> families = new HashMap<>();
    private final List<RenderOutput> now;
    private final Map<String, RenderOutput> byKey;
    private final Map<Optional<ObjectId>, List<RenderOutput>> arrived;
    private final Set<String> abandoned;
    private final Successions successions;

    /**
     * Pairs them.
     *
     * @param outputs of those that were rendered
     * @param salvaged the keys of the roots that are rendered only because what uses them is not
     */
    OutputPairing(
            EnvironmentTree before,
            EnvironmentTree after,
            Map<StagedTarget, RenderOutput> outputs,
            Set<String> salvaged) {
        this.tree = after.renderer().tree();
        this.oldTargets = before.targets();
        this.targets = after.targets();
        this.salvaged = salvaged;
        this.oldKeys = oldTargets.stream().map(StagedTarget::key).collect(Collectors.toSet());
        this.keys = targets.stream().map(StagedTarget::key).collect(Collectors.toSet());
        this.untouched = targets.stream().filter(it -> !outputs.containsKey(it)).toList();
        MovedFiles moves =
                MovedFiles.between(before.renderer().known(), after.renderer().known());
        Map<Optional<ObjectId>, List<StagedTarget>> oldByDeclaration =
                oldTargets.stream().collect(Collectors.groupingBy(OutputPairing::declarationOf));
        Map<Optional<ObjectId>, List<StagedTarget>> byDeclaration =
                targets.stream().collect(Collectors.groupingBy(OutputPairing::declarationOf));
        // A folder of plain manifests is judged where it stands, unless the change is to what deploys it, or moves a
        // file out of it.
        BiPredicate<StagedTarget, StagedTarget> staysInPlace = (was, is) -> was.deploysLike(is)
                && was.stage().parts().stream()
                        .flatMap(moves::from)
                        .allMatch(is.stage().parts()::contains);
        // Defaults beside files of values never ran, so nothing takes over from them.
        this.old = oldTargets.stream()
                .filter(it -> outputs.containsKey(it)
                        && (it.target().ownership() != Ownership.DEFAULTS || keys.contains(it.key())))
                .filter(it -> !isWhollyPlain(it)
                        || counterpart(it, byDeclaration)
                                .filter(other -> staysInPlace.test(it, other))
                                .isEmpty())
                .map(outputs::get)
                .toList();
        this.now = targets.stream()
                .filter(it -> outputs.containsKey(it)
                        && (!isWhollyPlain(it)
                                || counterpart(it, oldByDeclaration)
                                        .filter(other -> !staysInPlace.test(other, it))
                                        .isPresent()))
                .map(outputs::get)
                .collect(Collectors.toCollection(ArrayList::new));
        this.oldByKey = index(old);
        this.byKey = index(now);
        this.departed = unpaired(old, keys);
        this.arrived = unpaired(now, oldKeys);
        this.successions = new Successions(
                before.renderer().tree(),
                tree,
                old.stream().filter(it -> successor(it).isEmpty()).toList(),
                now.stream().filter(it -> predecessor(it).isEmpty()).toList());
        this.abandoned = findAbandoned(moves);
        // What is rendered only because its files are still there takes over from nothing.
        Predicate<RenderOutput> leftover = it -> isLeftover(it.staged(), abandoned);
        now.removeIf(leftover);
        byKey.values().removeIf(leftover);
        arrived.values().forEach(namesakes -> namesakes.removeIf(leftover));
        Stream.concat(old.stream(), now.stream())
                .forEach(output -> output.staged()
                        .lineage()
                        .forEach(it -> families.computeIfAbsent(it, key -> new ArrayList<>())
                                .add(output)));
    }

    private static boolean isWhollyPlain(StagedTarget target) {
        return target.isPlainFolder()
                && target.stage().omissions().isEmpty()
                && target.failure().isEmpty();
    }

    /** That of the same declaration, in the same file if there is one. */
    private static Optional<StagedTarget> counterpart(
            StagedTarget target, Map<Optional<ObjectId>, List<StagedTarget>> others) {
        return others.getOrDefault(declarationOf(target), List.of()).stream()
                .min(Comparator.comparing((StagedTarget it) -> !it.key().equals(target.key()))
                        .thenComparing(
                                it -> !it.root().key().equals(target.root().key())));
    }

    private static Optional<ObjectId> declarationOf(StagedTarget target) {
        return target.target().declaration().map(Manifest::id);
    }

    /** Those that are declared, and whose keys the other side lacks. */
    private static Map<Optional<ObjectId>, List<RenderOutput>> unpaired(List<RenderOutput> outputs, Set<String> taken) {
        return outputs.stream()
                .filter(it -> it.target().declaration().isPresent()
                        && !taken.contains(it.target().key()))
                .collect(Collectors.groupingBy(
                        it -> declarationOf(it.staged()), Collectors.toCollection(ArrayList::new)));
    }

    private static Map<String, RenderOutput> index(List<RenderOutput> outputs) {
        Map<String, RenderOutput> index = new HashMap<>();
        outputs.forEach(it -> index.put(it.target().key(), it));
        return index;
    }

    public List<RenderOutput> old() {
        return old;
    }

    public List<RenderOutput> now() {
        return now;
    }

    /** All on the baseline's side, rendered or not. */
    public List<StagedTarget> oldTargets() {
        return oldTargets;
    }

    public List<StagedTarget> targets() {
        return targets;
    }

    /** Those that are the same on both sides, and were not rendered. */
    public List<StagedTarget> untouched() {
        return untouched;
    }

    /** The files of the plain folders that are judged where they stand, whatever else uses them. */
    public static Set<String> judgedInPlace(List<StagedTarget> side, List<RenderOutput> judged) {
        Set<StagedTarget> rendered = judged.stream().map(RenderOutput::staged).collect(Collectors.toSet());
        return side.stream()
                .filter(it -> it.isPlainFolder() && !rendered.contains(it))
                .flatMap(it -> it.stage().parts().stream())
                .collect(Collectors.toSet());
    }

    public Successions successions() {
        return successions;
    }

    public boolean isSalvaged(StagedTarget target) {
        return salvaged.contains(target.root().key());
    }

    public Optional<RenderOutput> predecessor(RenderOutput output) {
        return Optional.ofNullable(oldByKey.get(output.target().key())).or(() -> moved(output, departed));
    }

    public Optional<RenderOutput> successor(RenderOutput output) {
        return Optional.ofNullable(byKey.get(output.target().key())).or(() -> moved(output, arrived));
    }

    /** One whose declaration has moved to another file or source. Of namesakes in several clusters, the likest. */
    private static Optional<RenderOutput> moved(
            RenderOutput output, Map<Optional<ObjectId>, List<RenderOutput>> others) {
        return others.getOrDefault(declarationOf(output.staged()), List.of()).stream()
                .min(Comparator.comparing(it -> !it.staged().deploysLike(output.staged())));
    }

    /** The output, and those on its side that it deploys. */
    public Stream<RenderOutput> withDescendants(RenderOutput output) {
        return families.getOrDefault(output.staged(), List.of()).stream();
    }

    /** The files that were deployed as parts of something, and that nothing deploys now though they are still there. */
    public Set<String> abandoned() {
        return abandoned;
    }

    private Set<String> findAbandoned(MovedFiles moves) {
        Set<String> files = new HashSet<>();
        for (RenderOutput output : old) {
            boolean ended = successor(output).isEmpty();
            // A chart that a release leaves behind does not start to run with its defaults.
            boolean released = output.target().source() instanceof HelmSource && isOrphaned(output);
            if (!output.staged().isPlainFile() && (released || !mayStillRun(output))) {
                // Without its kustomization, a folder is one of plain manifests.
                String own = PosixPaths.parent(output.target().file());
                output.stage().parts().stream()
                        .filter(path ->
                                !(ended && output.target().declaration().isEmpty() && PosixPaths.isWithin(path, own)))
                        .forEach(files::add);
                // What a deployer no longer finds is pruned, wherever its file has gone.
                output.target()
                        .declaration()
                        .ifPresent(it -> output.stage().parts().stream()
                                .flatMap(moves::from)
                                .forEach(files::add));
            }
        }
        Set<String> leftovers = Set.copyOf(files);
        targets.stream()
                .filter(it -> !isLeftover(it, leftovers))
                .forEach(it -> files.removeAll(it.stage().parts()));
        return files;
    }

    /** Whether it is rendered only because what used its files has let go of them. */
    private boolean isLeftover(StagedTarget target, Set<String> abandoned) {
        return !oldKeys.contains(target.root().key())
                && abandoned.contains(target.root().target().file());
    }

    /** Whether an object that has vanished from an old output is not thereby deleted. */
    public boolean mayStillRun(RenderOutput output) {
        Optional<RenderOutput> successor = successor(output);
        if (successor.isPresent()) {
            return isOrphaned(output) || isObscured(output, successor.get());
        }
        boolean nowPartOfAnother = output.target().declaration().isEmpty()
                && (tree.shows(output.target().file())
                        || !successions.firstDeployers(output).isEmpty());
        return nowPartOfAnother
                || isOrphaned(output)
                || oldLineage(output)
                        .anyMatch(it -> successor(it)
                                .filter(heir -> isObscured(it, heir))
                                .isPresent());
    }

    /** Whether what deployed it leaves running whatever it no longer deploys. */
    public boolean isOrphaned(RenderOutput output) {
        return successor(output)
                .map(heir -> heir.target().source() instanceof DirectorySource folder
                        && !folder.pruned()
                        && folder.origin().equals(output.target().source().origin()))
                .orElseGet(() -> oldLineage(output)
                        .anyMatch(it -> successor(it).isEmpty() && it.target().ownership() == Ownership.ORPHANING));
    }

    private Stream<RenderOutput> oldLineage(RenderOutput output) {
        return output.staged().lineage().stream().flatMap(it -> Stream.ofNullable(oldByKey.get(it.key())));
    }

    private static boolean isObscured(RenderOutput old, RenderOutput now) {
        return now.file().isEmpty() || now.omitsMoreThan(old);
    }

    /** The new output that holds the objects of an old one whose deletion takes them with it. */
    public Optional<RenderOutput> adopter(RenderOutput output) {
        Set<ObjectId> objects = output.manifests().stream().map(Manifest::id).collect(Collectors.toSet());
        return now.stream()
                .filter(it -> output.target().ownership() == Ownership.OWNING
                        && successor(output).isEmpty()
                        && it.target().declaration().isPresent()
                        && predecessor(it).isEmpty())
                .filter(it -> it.manifests().stream().map(Manifest::id).anyMatch(objects::contains))
                .findFirst();
    }
}
