package dev.quorate.render.run;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.ChartKeys;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.SourceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The environments on one side of a change: each root that no other uses, and whatever its manifests deploy. To find them it renders only what
 * may deploy files of the repository.
 */
public final class EnvironmentTree {
    private static final int MOST_ENVIRONMENTS = 50_000;

    private final TreeRenderer renderer;
    private final List<String> paths;
    private final List<StagedTarget> candidates = new ArrayList<>();
    private final Map<StagedTarget, List<StagedTarget>> children = new ConcurrentHashMap<>();
    private final Set<StagedTarget> explored = ConcurrentHashMap.newKeySet();

    /** The keys of those that do not render, and so stand in for none of the overlays that they use. */
    private final Set<String> failed = new HashSet<>();

    /** The keys of roots that are rendered though another uses them. */
    private final Set<String> retained = new HashSet<>();

    private List<StagedTarget> roots = List.of();

    /**
     * Stages the roots, and finds what they deploy.
     *
     * @param paths an environment from elsewhere counts only if it uses one of these
     */
    public EnvironmentTree(TreeRenderer renderer, List<RenderTarget> found, List<String> paths) {
        this.renderer = renderer;
        this.paths = paths;
        candidates.addAll(found.parallelStream()
                .map(renderer::stageRoot)
                .filter(root -> root.isWithin(paths) || root.stage().anyText(SourceFinders::mayDeploy))
                .toList());
        chooseRoots();
    }

    public TreeRenderer renderer() {
        return renderer;
    }

    /** Those that were asked for. */
    List<String> paths() {
        return paths;
    }

    /** Each before those that it deploys. */
    public List<StagedTarget> targets() {
        return roots.stream().flatMap(this::withDescendants).toList();
    }

    /** The keys of the roots. */
    Set<String> rootKeys() {
        return roots.stream().map(StagedTarget::key).collect(Collectors.toSet());
    }

    void add(List<RenderTarget> more) {
        more.forEach(root -> candidates.add(renderer.stageRoot(root)));
        chooseRoots();
    }

    /** Goes on rendering each root of the baseline that the change both edits and gives a user, so that its edit is seen. Gives their keys. */
    Set<String> retainEdited(EnvironmentTree baseline) {
        Set<String> active = rootKeys();
        Map<String, StagedTarget> old = new HashMap<>();
        baseline.roots.stream()
                .filter(it -> !active.contains(it.key())
                        && !it.isPlainFile()
                        && !it.stage().anyText(SourceFinders::mayDeploy))
                .forEach(it -> old.put(it.key(), it));
        candidates.stream()
                .filter(it -> old.containsKey(it.key())
                        && it.target().ownership() != RenderTarget.Ownership.DEFAULTS
                        && !it.isSameAs(old.get(it.key())))
                .forEach(it -> retained.add(it.key()));
        if (!retained.isEmpty()) {
            chooseRoots();
        }
        return Set.copyOf(retained);
    }

    /** Whether it deploys itself with edits, and so is judged as that leaves it. */
    boolean isRedeployed(StagedTarget target) {
        return children.getOrDefault(target, List.of()).stream()
                .anyMatch(child -> TreeRenderer.redeploys(child.target(), target.target()));
    }

    /** Lets the overlays that only these use be rendered by themselves. Says whether any of them is news. */
    boolean giveUpOn(Set<String> keys) {
        boolean news = failed.addAll(keys);
        if (news) {
            chooseRoots();
        }
        return news;
    }

    /** Adds what an output deploys. */
    void expand(RenderOutput output) {
        List<StagedTarget> found =
                children.containsKey(output.staged()) ? List.of() : renderer.childrenOf(output, child -> true);
        if (!found.isEmpty()) {
            children.put(output.staged(), found);
            found.parallelStream().forEach(this::explore);
        }
    }

    private void explore(StagedTarget target) {
        if (explored.size() > MOST_ENVIRONMENTS) {
            throw new SourceException("there are more than the limit of %,d environments".formatted(MOST_ENVIRONMENTS));
        }
        if (explored.add(target) && (target.isPlainFile() || target.stage().anyText(SourceFinders::mayDeployFiles))) {
            RenderOutput output = renderer.render(target, false);
            // Nothing is known of what it deploys, touched or not.
            output.failure()
                    .filter(it -> it.reason() == RenderException.Reason.LIMIT)
                    .ifPresent(it -> {
                        throw new SourceException("%s does not render: %s"
                                .formatted(target.target().title(), it.clause()));
                    });
            expand(output);
        }
    }

    /** One kind at a time, so that an overlay is not rendered by itself before an Application turns out to deploy it. */
    private void chooseRoots() {
        for (Class<?> kind : candidates.stream()
                .map(it -> it.target().source().getClass())
                .distinct()
                .toList()) {
            unused().parallelStream()
                    .filter(root -> kind.isInstance(root.target().source()))
                    .forEach(this::explore);
        }
        roots = unused();
        roots.parallelStream().forEach(this::explore);
    }

    private Stream<StagedTarget> withDescendants(StagedTarget target) {
        return Stream.concat(
                Stream.of(target),
                children.getOrDefault(target, List.of()).stream().flatMap(this::withDescendants));
    }

    /** Of roots that use each other, the first stays. */
    private List<StagedTarget> unused() {
        Map<String, StagedTarget> byFile = new HashMap<>();
        candidates.forEach(root -> byFile.put(root.target().file(), root));
        Map<String, Set<String>> users = new HashMap<>();
        for (StagedTarget root : candidates) {
            withDescendants(root)
                    .forEach(user -> user.stage().parts().forEach(part -> {
                        StagedTarget used = byFile.get(part);
                        if (used != null && standsInFor(user, used)) {
                            users.computeIfAbsent(part, key -> new HashSet<>())
                                    .add(root.target().file());
                        }
                    }));
        }
        return candidates.stream()
                .filter(root -> {
                    String file = root.target().file();
                    return root.target().ownership() == RenderTarget.Ownership.MARKED
                            || retained.contains(root.key())
                            || users.getOrDefault(file, Set.of()).stream()
                                    .allMatch(user -> user.compareTo(file) >= 0
                                            && users.getOrDefault(user, Set.of())
                                                    .contains(file));
                })
                .toList();
    }

    /** Whether the root need not be rendered beside this user of it. A test or an example stands in for nothing. */
    private boolean standsInFor(StagedTarget user, StagedTarget root) {
        String file = root.target().file();
        if ((user.isPlainFolder() && !root.isPlainFile())
                || (failed.contains(user.key()) && !(root.target().source() instanceof HelmSource))) {
            return false;
        }
        if (user.target().declaration().isPresent()) {
            // Elsewhere it is a layer that needs its deployer's variables, as apps/prod is under clusters/prod.
            return !user.stage().isEnvironment(file)
                    || user.target()
                            .source()
                            .origin()
                            .filter(folder ->
                                    PosixPaths.parent(folder).equals(PosixPaths.parent(PosixPaths.parent(file))))
                            .isEmpty();
        }
        String start = user.target().file();
        return user.target().source().supersedes(file)
                && !user.stage().isEnvironment(file)
                && !ChartKeys.isSample(PosixPaths.relative(start, PosixPaths.sharedFolder(start, file))
                        .orElse(""));
    }
}
