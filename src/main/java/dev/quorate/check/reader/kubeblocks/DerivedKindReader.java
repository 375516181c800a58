package dev.quorate.check.reader.kubeblocks;

import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodRevision;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the members of a Component or an InstanceSet that is written by hand, and says that the rest is not judged.
 * KubeBlocks derives these kinds from a Cluster, so the webhook is never sent them.
 */
public record DerivedKindReader(EngineProfiles engines) implements Reader {
    private static final GroupKind COMPONENT = new GroupKind(KubeBlocksApi.APPS, "Component");

    /** It declares no {@link #consults}: it looks up only what a Cluster does too, and the webhook would list these kinds. */
    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Field root = reading.root();
        Field spec = root.get("spec");
        Optional<EngineProfile> engine = engines.annotatedOn(root).or(() -> engineOf(spec, lookup));
        boolean derived = root.get("metadata", "ownerReferences").items().stream()
                .flatMap(owner -> owner.get("apiVersion").scalar().stream())
                .anyMatch(version -> version.startsWith(KubeBlocksApi.APPS + "/"));
        if (engine.isEmpty()) {
            reading.clearInputErrors();
        } else if (derived) {
            spec.unknown(
                    "KubeBlocks derives this object and overwrites edits to it, so it was not judged.",
                    "Make the change in its Cluster.");
        } else {
            reading.add(ensemble(spec, engine.get()));
        }
    }

    private Optional<EngineProfile> engineOf(Field spec, ObjectLookup lookup) {
        if (COMPONENT.isKindOf(spec.manifest())) {
            return new DefinitionResolver(engines, lookup, spec.manifest())
                    .named(spec.get("compDef"), spec.get("serviceVersion"))
                    .definition()
                    .map(ComponentDefinition::engine);
        }
        ConfigMaps configMaps =
                new ConfigMaps(lookup, spec.manifest(), spec.manifest().id().namespace());
        boolean votes = spec.get("roles").items().stream()
                .anyMatch(role -> role.get("participatesInQuorum").is("true")
                        || role.get("canVote").is("true"));
        return new EngineContainerFinder(spec.get("template", "spec"), configMaps)
                .recognise(engines.suggestedBy(""))
                .map(EngineContainer::engine)
                .or(() -> engines.find(EngineProfile.GENERIC).filter(it -> votes));
    }

    private static Ensemble ensemble(Field spec, EngineProfile engine) {
        Field replicas = spec.get("replicas");
        Component whole = new Component(spec, "", "", List.of("spec"), spec, Optional.empty(), Optional.empty());
        Membership membership = InstanceNames.of(whole)
                .map(pods -> pods.stream().map(pod -> Member.voter(pod.name())).toList())
                .map(members -> Membership.running(members, replicas, InstanceNames.selection(whole), Resizer.NONE))
                .orElseGet(() -> Membership.unknown(replicas));
        PodTemplate unread = new PodTemplate(
                EngineRelease.unknown(List.of()),
                new PodTemplate.Compute(new ContainerResources(spec, Map.of(), Map.of()), List.of(), List.of()),
                new PodTemplate.Storage(List.of(), List.of(), List.of()),
                new PodRevision(Map.of()));
        Workload workload = new Workload.Builder(Map.of(), MembershipHandling.MANAGED)
                .with(WorkloadWeakness.UNJUDGED, Optional.of(spec))
                .build();
        return new Ensemble(spec, engine, membership, unread, RolloutStrategy.serial(spec), Optional.empty(), workload);
    }
}
