package dev.quorate.webhook.known;

import dev.quorate.check.Checker;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.Dependencies;
import dev.quorate.model.reading.RecordingLookup;
import dev.quorate.model.value.GroupKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the ensembles of one object depend on.
 *
 * @param guarded empty if the object holds no ensemble
 * @param lacksConfigMap whether it names one that does not exist, which may yet show what it runs
 */
public record EnsembleDependencies(Set<GuardedObject> guarded, boolean lacksConfigMap) {
    static final EnsembleDependencies NONE = new EnsembleDependencies(Set.of(), false);

    public static EnsembleDependencies of(Manifest object, Checker checker, LiveLookup cluster) {
        if (object.isTerminating()) {
            return NONE;
        }
        RecordingLookup lookup = new RecordingLookup(cluster);
        List<Ensemble> ensembles = checker.readers().read(object, lookup).ensembles();
        Dependencies dependencies = lookup.dependencies();
        if (ensembles.isEmpty() || optsOut(object, checker, cluster)) {
            return new EnsembleDependencies(Set.of(), dependencies.lacksConfigMap());
        }
        ObjectId id = object.id();
        Set<GuardedObject> guarded = new HashSet<>();
        guarded.add(GuardedObject.scaleOf(id));
        guarded.add(GuardedObject.of(ClusterView.NAMESPACE.named("", id.namespace())));
        if (!GroupKind.of(id).equals(GroupKind.STATEFUL_SET)) {
            guarded.add(GuardedObject.of(GroupKind.of(id).definition()));
        }
        dependencies.readOnDemand().forEach(related -> guarded.add(GuardedObject.of(related)));
        for (Ensemble declared : ensembles) {
            Ensemble running = declared.asRunning();
            for (Member member : running.members()) {
                if (member.votes()) {
                    guarded.add(GuardedObject.of(LiveLookup.POD.named(id.namespace(), member.name())));
                    running.claimsOf(member)
                            .forEach(claim ->
                                    guarded.add(GuardedObject.of(LiveLookup.CLAIM.named(id.namespace(), claim))));
                }
            }
        }
        return new EnsembleDependencies(Set.copyOf(guarded), dependencies.lacksConfigMap());
    }

    public boolean includes(ObjectId id) {
        return guarded.contains(GuardedObject.of(id));
    }

    /** The checker knows whether the annotation counts, under this policy and today. */
    private static boolean optsOut(Manifest object, Checker checker, LiveLookup context) {
        List<ManifestFile> unchanged = List.of(ManifestFile.of(List.of(object)));
        return object.annotation(EngineProfiles.ANNOTATION).equals(Optional.of(EngineProfiles.NONE))
                && checker.check(unchanged, Baseline.of(unchanged), context)
                                .coverage()
                                .ensembles()
                        == 0;
    }
}
