package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.Context;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import dev.quorate.model.Release;
import dev.quorate.model.Resizer;
import dev.quorate.model.Resources;
import dev.quorate.model.Revision;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.pod.ConfigMaps;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the members of a Component or an InstanceSet that is written by hand, and says that the rest is not judged.
 * KubeBlocks derives these kinds from a Cluster, so the webhook is never sent them.
 */
public final class DerivedReader implements Reader {
    private static final Kind COMPONENT = new Kind(Api.APPS, "Component");
    private static final Kind INSTANCE_SET = new Kind("workloads.kubeblocks.io", "InstanceSet");

    private final Engines engines;

    public DerivedReader(Engines engines) {
        this.engines = engines;
    }

    @Override
    public Role role() {
        return Role.STANDS_APART;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(COMPONENT, INSTANCE_SET);
    }

    /** It looks up only what a Cluster does too, and naming that here would have the webhook list these kinds. */
    @Override
    public Set<Kind> consults() {
        return Set.of();
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Field root = reading.root();
        Field spec = root.get("spec");
        Optional<EngineProfile> engine = engines.annotatedOn(root).or(() -> engineOf(spec, context));
        boolean derived = root.get("metadata", "ownerReferences").items().stream()
                .flatMap(owner -> owner.get("apiVersion").scalar().stream())
                .anyMatch(version -> version.startsWith(Api.APPS + "/"));
        if (engine.isEmpty()) {
            reading.forgetRemarks();
        } else if (derived) {
            spec.unknown(
                    "KubeBlocks derives this object and overwrites edits to it, so it was not judged.",
                    "Make the change in its Cluster.");
        } else {
            reading.add(ensemble(spec, engine.get()));
        }
    }

    private Optional<EngineProfile> engineOf(Field spec, Context context) {
        if (Kind.of(spec.manifest().id()).equals(COMPONENT)) {
            return new Resolver(engines, context, spec.manifest())
                    .named(spec.get("compDef"), spec.get("serviceVersion"))
                    .definition()
                    .map(Definition::engine);
        }
        ConfigMaps configMaps =
                new ConfigMaps(context, spec.manifest(), spec.manifest().id().namespace());
        boolean votes = spec.get("roles").items().stream()
                .anyMatch(role -> role.get("participatesInQuorum").is("true")
                        || role.get("canVote").is("true"));
        return new Servers(spec.get("template", "spec"), configMaps)
                .recognise(engines.all())
                .map(Server::engine)
                .or(() -> engines.find(EngineProfile.GENERIC).filter(it -> votes));
    }

    private static Ensemble ensemble(Field spec, EngineProfile engine) {
        Field replicas = spec.get("replicas");
        Component whole = new Component(spec, "", "", List.of("spec"), spec, Optional.empty(), Optional.empty());
        Membership membership = Instances.of(whole)
                .map(pods -> new Membership(
                        Membership.State.RUNNING,
                        pods.stream()
                                .map(pod -> new Member(pod.name(), true, 0))
                                .toList(),
                        List.of(),
                        replicas,
                        Instances.selection(whole),
                        Resizer.NONE))
                .orElseGet(() -> Membership.unknown(replicas));
        PodTemplate unread = new PodTemplate(
                new Release(List.of(), Optional.empty(), Optional.empty(), List.of()),
                new PodTemplate.Compute(new Resources(spec, Map.of(), Map.of()), List.of(), List.of()),
                new PodTemplate.Storage(List.of(), List.of(), List.of()),
                new Revision(Map.of()));
        return new Ensemble(
                spec,
                "",
                engine,
                membership,
                List.of(unread),
                Rollout.serial(spec),
                Optional.empty(),
                Optional.empty(),
                new Workload.Builder(Map.of(), Turnover.MANAGED)
                        .with(Weakness.UNJUDGED, Optional.of(spec))
                        .build());
    }
}
