package dev.quorate.reader.cockroach;

import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Release;
import dev.quorate.model.Reservation;
import dev.quorate.model.Resizer;
import dev.quorate.model.Resources;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.pod.Spreading;
import dev.quorate.reader.pod.Volumes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The CrdbCluster of the newer operator, which counts its nodes by region. */
final class Regional {
    private Regional() {}

    static Ensemble read(Field spec, EngineProfile engine) {
        Field node = spec.get("template", "spec");
        Field pod = node.get("podTemplate", "spec");
        boolean decommissions = spec.get("mode").text().orElse("MutableOnly").equals("MutableOnly");
        // Its pods have random names, so none can be matched to a member.
        Workload.Builder workload = new Workload.Builder(
                        Map.of(), new Turnover(Turnover.Joining.SINGLY, decommissions, false))
                .lostAtZero(Optional.of("the operator decommissions each node that it removes")
                        .filter(it -> decommissions))
                .with(Weakness.UNSPREAD, Spreading.missingIn(node).flatMap(it -> Spreading.missingIn(pod)));
        if (!decommissions) {
            workload.ignoring(spec.get("template"), "in this mode the operator changes no node that exists", true);
        }
        return new Ensemble(
                spec,
                "",
                engine,
                membership(spec.get("regions")),
                List.of(template(node, pod, engine)),
                Rollout.serial(spec),
                Optional.empty(),
                Optional.empty(),
                workload.build());
    }

    private static Membership membership(Field regions) {
        List<Member> members = new ArrayList<>();
        Membership last = Membership.unknown(regions);
        for (Field region : regions.items()) {
            String code = region.get("code").scalar().orElse("");
            last = Fields.members(region.get("nodes"), OptionalInt.of(0), 0, ordinal -> code + "-" + ordinal);
            if (last.state() == Membership.State.UNKNOWN || members.size() > Membership.MOST_MEMBERS) {
                return Membership.unknown(last.size());
            }
            members.addAll(last.members());
        }
        return regions.items().size() == 1
                ? last
                : new Membership(Membership.State.RUNNING, members, List.of(), regions, List.of(regions), Resizer.NONE);
    }

    private static PodTemplate template(Field node, Field pod, EngineProfile engine) {
        Field container = Fields.container(pod, "cockroachdb");
        Field image = node.get("image");
        Field upserted = node.get("startFlags", "upsert");
        List<Flag> flags = new ArrayList<>(Fields.flags(node.get("flags")));
        flags.addAll(Flag.among(upserted.texts(), upserted));
        PodTemplate.Compute compute = Fields.compute(
                pod,
                container,
                Reservation.among(
                        engine,
                        setting -> flags.stream()
                                .filter(it -> ("--" + it.name()).equals(setting.name()))
                                .map(Flag::value)
                                .toList()));
        return new PodTemplate(
                image.text()
                        .map(it -> Release.of(Image.parse(it), image, engine, flags))
                        .orElse(new Release(List.of(), Optional.empty(), Optional.empty(), flags)),
                new PodTemplate.Compute(
                        container.get("resources").entries().isEmpty()
                                ? Resources.read(
                                        node.get("resourceRequirements").or(container.get("resources")))
                                : compute.engine(),
                        compute.others(),
                        compute.reservations()),
                Fields.offMount(flags, Set.of("store"), "/cockroach", container)
                        .orElseGet(() -> storage(node.get("dataStore"))),
                Fields.revision(
                        node,
                        "podTemplate",
                        "flags",
                        "startFlags",
                        "env",
                        "podAnnotations",
                        "podLabels",
                        "sideCars",
                        "certificates"));
    }

    private static PodTemplate.Storage storage(Field store) {
        Field claim = store.get("volumeClaimTemplate");
        Field source = store.get("volumeSource");
        if (claim.present()) {
            return Fields.onClaim(claim.get("spec"), "");
        }
        DataDirectory.Backing backing = source.present()
                ? Volumes.backing(source, "the store", Set.of())
                : new DataDirectory.Unknown("there is no dataStore, and the operator's default is not published");
        return new PodTemplate.Storage(List.of(new DataDirectory("data", backing, source)), List.of(), List.of());
    }
}
