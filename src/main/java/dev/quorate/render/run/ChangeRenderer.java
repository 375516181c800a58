package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.ReadProgress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Renders the environments that a change reaches, on both its sides, and no others. */
public final class ChangeRenderer {
    private record Job(EnvironmentTree side, StagedTarget target, boolean upgrade) {
        RenderOutput run() {
            return side.renderer().render(target, upgrade);
        }
    }

    private final EnvironmentTree before;
    private final EnvironmentTree after;
    private final ReadProgress progress;
    private final Map<StagedTarget, RenderOutput> outputs = new ConcurrentHashMap<>();
    private final Set<StagedTarget> same = new HashSet<>();

    public ChangeRenderer(EnvironmentTree before, EnvironmentTree after) {
        this.before = before;
        this.after = after;
        this.progress = after.renderer().loader().progress();
    }

    /** Adds environments that were found some other way than by a marker file. */
    public void add(List<RenderTarget> old, List<RenderTarget> now) {
        before.add(old);
        after.add(now);
    }

    /** Goes on until what has been rendered leads to nothing more. */
    public OutputPairing render(Neighbours neighbours) {
        Set<String> retained = after.retainEdited(before);
        Set<String> chosen = after.rootKeys();
        boolean more = true;
        while (more) {
            more = renderDue(target -> false)
                    || giveUpOnFailures()
                    || (after.targets().stream().anyMatch(it -> !outputs.containsKey(it))
                            && renderDue(neighbours.of(before, outputsOf(before), after, outputsOf(after))));
        }
        outputs.replaceAll((target, output) ->
                before.isRedeployed(target) || after.isRedeployed(target) ? output.keeping(object -> false) : output);
        withoutRepeats(retained);
        Set<String> salvaged = after.rootKeys();
        salvaged.removeAll(chosen);
        return new OutputPairing(before, after, outputs, salvaged);
    }

    /** An object that its new user renders too is judged there. */
    private void withoutRepeats(Set<String> retained) {
        List<RenderOutput> all = outputsOf(after);
        for (RenderOutput output :
                all.stream().filter(it -> retained.contains(it.staged().key())).toList()) {
            List<Manifest> others = all.stream()
                    .filter(it -> !retained.contains(it.staged().key())
                            && it.stage().parts().contains(output.target().file()))
                    .flatMap(it -> it.manifests().stream())
                    .toList();
            outputs.put(
                    output.staged(),
                    output.keeping(own -> others.stream()
                            .noneMatch(it -> own.namespaceKnown()
                                    ? it.id().equals(own.id())
                                    : it.id().withoutNamespace().equals(own.id().withoutNamespace()))));
        }
    }

    private List<RenderOutput> outputsOf(EnvironmentTree side) {
        return side.targets().stream()
                .map(outputs::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Renders those that differ from their twins on the other side, and those that are wanted. Says whether there were any. */
    private boolean renderDue(Predicate<StagedTarget> wanted) {
        Map<String, List<Job>> pairs = new LinkedHashMap<>();
        for (EnvironmentTree side : List.of(before, after)) {
            side.targets()
                    .forEach(target -> pairs.computeIfAbsent(target.key(), key -> new ArrayList<>())
                            .add(new Job(side, target, false)));
        }
        List<Job> due = pairs.values().stream()
                .filter(pair -> pair.stream().anyMatch(it -> !outputs.containsKey(it.target)))
                .filter(pair -> isDue(pair) || wanted.test(pair.get(pair.size() - 1).target))
                .flatMap(pair -> pair.stream().map(it -> new Job(it.side, it.target, pair.size() == 2)))
                .toList();
        progress.foundRenderings(due.size());
        due.parallelStream().forEach(job -> {
            outputs.put(job.target, job.run());
            progress.renderedOne();
        });
        // Some charts refuse an upgrade for want of the passwords that they would look up. Both sides must be rendered
        // alike.
        Set<String> refused = due.stream()
                .filter(it -> it.upgrade
                        && Objects.requireNonNull(outputs.get(it.target)).failedFor(RenderException.Reason.INPUT))
                .map(it -> it.target.key())
                .collect(Collectors.toSet());
        due.parallelStream()
                .filter(it -> refused.contains(it.target.key()))
                .forEach(it -> outputs.put(it.target, new Job(it.side, it.target, false).run()));
        due.parallelStream().forEach(it -> it.side.expand(Objects.requireNonNull(outputs.get(it.target))));
        return !due.isEmpty();
    }

    private boolean isDue(List<Job> pair) {
        return pair.stream().anyMatch(it -> it.target.isWithin(it.side.paths()))
                && (!areTwins(pair)
                        || pair.stream()
                                .anyMatch(it -> it.target.failure().isPresent() || outputs.containsKey(it.target)));
    }

    private boolean areTwins(List<Job> pair) {
        if (pair.size() == 2
                && pair.get(0).side != pair.get(1).side
                && !same.contains(pair.get(1).target)
                && pair.get(0).target.isSameAs(pair.get(1).target)) {
            same.add(pair.get(1).target);
        }
        return pair.size() == 2 && same.contains(pair.get(1).target);
    }

    /** An overlay that has rendered until now must go on doing so, and is not given up on. */
    private boolean giveUpOnFailures() {
        Set<String> rendered = outputsOf(before).stream()
                .filter(it -> it.file().isPresent())
                .map(it -> it.target().key())
                .collect(Collectors.toSet());
        Set<String> failed = outputsOf(after).stream()
                .filter(it -> it.file().isEmpty()
                        && it.target().source() instanceof KustomizeSource
                        && !it.failedFor(RenderException.Reason.MISSING_PROGRAM))
                .map(it -> it.target().key())
                .filter(key -> !rendered.contains(key))
                .collect(Collectors.toSet());
        before.giveUpOn(failed);
        return after.giveUpOn(failed);
    }
}
