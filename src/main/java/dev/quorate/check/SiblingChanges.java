package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.GroupKind;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change does to the other workloads of one ensemble, which list one another. Nothing makes one wait for another. */
record SiblingChanges(ChangeSides sides) {
    private static final String WAVE = "argocd.argoproj.io/sync-wave";

    Change.Elsewhere beside(Manifest declared, @Nullable Ensemble before, Ensemble after) {
        if (after.outsideNames().isEmpty()
                && (before == null || before.outsideNames().isEmpty())) {
            return Change.Elsewhere.NOTHING;
        }
        int restarting = 0;
        int leaving = 0;
        for (ObjectId id : Stream.concat(Stream.ofNullable(before), Stream.of(after))
                .flatMap(it -> siblingsOf(declared, it))
                .distinct()
                .toList()) {
            Optional<Manifest> sibling = sides.declaredBeside(id, declared);
            Optional<Change> change = sibling.flatMap(it -> changeOf(it, after));
            restarting += change.filter(it -> waveOf(sibling.orElseThrow()).equals(waveOf(declared)))
                    .map(Change::downTogether)
                    .orElse(0);
            leaving += change.map(it ->
                            (int) it.leaving().stream().filter(Member::votes).count())
                    .orElse(0);
        }
        return new Change.Elsewhere(restarting, leaving);
    }

    private static Stream<ObjectId> siblingsOf(Manifest declared, Ensemble ensemble) {
        return ensemble.outsideNames().stream()
                .flatMap(name -> Stream.of(name, name.replaceFirst("-\\d+$", "")))
                .map(name -> GroupKind.of(declared.id()).named(declared.id().namespace(), name));
    }

    /** Argo CD waits for one wave to be healthy before it applies the next. */
    private static String waveOf(Manifest manifest) {
        return manifest.annotation(WAVE).orElse("0");
    }

    private Optional<Change> changeOf(Manifest sibling, Ensemble asker) {
        return sides.baselineOf(sibling)
                .flatMap(it -> it.ensemble(asker.part()))
                .filter(before -> before.engine().id().equals(asker.engine().id())
                        && !before.membership().outsideVoters().isEmpty())
                .flatMap(before -> sides.readAfter(sibling)
                        .ensemble(asker.part())
                        .map(after -> new Change(before, after, null, it -> Optional.empty())));
    }
}
