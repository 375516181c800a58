package dev.quorate.render.run;

import dev.quorate.check.lookup.Environments;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** What becomes of the charts and overlays that nothing deployed, where no key or declaration leads from one side to the other. */
public final class Successions {
    private final SourceTree tree;
    private final List<RenderOutput> newcomers;
    private final Map<StagedTarget, RenderOutput> renamed = new HashMap<>();

    /**
     * Pairs them.
     *
     * @param ended the old outputs that have no successor
     * @param newcomers the new ones that have no predecessor
     */
    Successions(SourceTree oldTree, SourceTree tree, List<RenderOutput> ended, List<RenderOutput> newcomers) {
        this.tree = tree;
        this.newcomers = newcomers;
        // A base that has only lost its last overlay is no new name for that.
        Map<Set<ObjectId>, List<RenderOutput>> free = newcomers.stream()
                .filter(it -> isUndeclared(it) && !oldTree.shows(it.target().file()))
                .collect(Collectors.groupingBy(Successions::namesIn, Collectors.toCollection(ArrayList::new)));
        // One new name stands for one old one. If several could have it, production is the one that is missed.
        List<RenderOutput> gone = ended.stream()
                .filter(it -> isUndeclared(it) && !tree.shows(it.target().file()))
                .sorted(Comparator.comparing(it -> !isTrial(it)))
                .toList();
        List<BiPredicate<RenderOutput, RenderOutput>> tests =
                List.of(Successions::rendersAlike, (old, now) -> isTrial(old) && isTrial(now));
        for (BiPredicate<RenderOutput, RenderOutput> test : tests) {
            for (RenderOutput old : gone) {
                List<RenderOutput> namesakes = free.getOrDefault(namesIn(old), new ArrayList<>());
                namesakes.stream()
                        .filter(now -> !renamed.containsKey(old.staged()) && test.test(old, now))
                        .findFirst()
                        .ifPresent(now -> {
                            renamed.put(old.staged(), now);
                            namesakes.remove(now);
                        });
            }
        }
    }

    private static boolean isUndeclared(RenderOutput output) {
        return output.target().declaration().isEmpty()
                && !output.staged().isPlainFile()
                && output.file().isPresent();
    }

    private static boolean isTrial(RenderOutput output) {
        return Environments.namesTrialStage(output.target().title());
    }

    /** The name of a generated ConfigMap or Secret changes with what it holds. */
    private static Set<ObjectId> namesIn(RenderOutput output) {
        return output.manifests().stream()
                .map(Manifest::id)
                .filter(id -> !id.kind().matches("ConfigMap|Secret"))
                .collect(Collectors.toSet());
    }

    private static boolean rendersAlike(RenderOutput old, RenderOutput now) {
        return old.manifests().stream().allMatch(was -> now.manifests().stream().anyMatch(was::sameContent));
    }

    /** The same environment under another name. With an edit too, one that enters or leaves production is another environment. */
    public Optional<RenderOutput> renamed(RenderOutput old) {
        return Optional.ofNullable(renamed.get(old.staged()));
    }

    /** The declarations that are the first to deploy it: by its file, or by the values that its deleted file had. */
    public List<RenderOutput> firstDeployers(RenderOutput old) {
        String file = old.target().file();
        // Defaults beside files of values never ran.
        return !isUndeclared(old)
                        || old.target().ownership() == RenderTarget.Ownership.DEFAULTS
                        || old.target().source().origin().isEmpty()
                ? List.of()
                : newcomers.stream()
                        .filter(it -> it.target().declaration().isPresent()
                                && it.file().isPresent()
                                && it.target()
                                        .source()
                                        .origin()
                                        .equals(old.target().source().origin()))
                        .filter(it -> it.stage().parts().contains(file) || (!tree.shows(file) && hasValuesOf(old, it)))
                        .toList();
    }

    private static boolean hasValuesOf(RenderOutput old, RenderOutput now) {
        Map<String, String> own = LenientYaml.flat(LenientYaml.root(
                Optional.ofNullable(old.stage().inputs().get(old.target().file()))));
        return old.target().source() instanceof HelmSource
                && (isTrial(old) || !isTrial(now))
                && now.stage().values().written().entrySet().containsAll(own.entrySet());
    }
}
