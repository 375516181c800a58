package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.value.GroupKind;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts the voters that a change restarts in the other workloads of one ensemble. Nothing makes one wait for another. */
record SiblingRollouts(ChangeSides sides) {
    private static final String WAVE = "argocd.argoproj.io/sync-wave";

    int downBeside(Manifest declared, Ensemble ensemble) {
        if (ensemble.membership().outsideVoters().isEmpty()) {
            return 0;
        }
        // A member's name or host starts with the name of its pod, or of its workload.
        Stream<String> hosts = ensemble.workload().identity().values().stream()
                .filter(it -> it.effect() == IdentityValue.Effect.OVERLAPS)
                .flatMap(it -> Stream.of(it.value().split(", ", -1)));
        return Stream.concat(ensemble.membership().outsideVoters().stream(), hosts)
                .map(name -> name.split("\\.", 2)[0])
                .flatMap(name -> Stream.of(name, name.replaceFirst("-\\d+$", "")))
                .distinct()
                .map(name -> GroupKind.of(declared.id()).named(declared.id().namespace(), name))
                .filter(id -> !id.equals(declared.id()))
                .flatMap(id -> sides.declaredBeside(id, declared).stream())
                .filter(sibling -> waveOf(sibling).equals(waveOf(declared)))
                .mapToInt(sibling -> down(sibling, ensemble))
                .sum();
    }

    /** Argo CD waits for one wave to be healthy before it applies the next. */
    private static String waveOf(Manifest manifest) {
        return manifest.annotation(WAVE).orElse("0");
    }

    private int down(Manifest sibling, Ensemble ensemble) {
        Optional<Ensemble> before = sides.baselineOf(sibling).flatMap(it -> it.ensemble(ensemble.part()));
        return sides.readAfter(sibling)
                .ensemble(ensemble.part())
                .filter(after -> after.engine().id().equals(ensemble.engine().id())
                        && !after.membership().outsideVoters().isEmpty())
                .map(after -> new Change(before.orElse(null), after, null, it -> Optional.empty()).downTogether())
                .orElse(0);
    }
}
