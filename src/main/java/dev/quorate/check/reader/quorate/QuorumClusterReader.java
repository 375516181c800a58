package dev.quorate.check.reader.quorate;

import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.custom.StorageFields;
import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.ensemble.OperatorTraits.Deletion;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Lazy;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Version;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the QuorumCluster of Quorate's own operator, with the defaults of its CRD. */
public final class QuorumClusterReader implements Reader {

    private static final String CLAIM = "data";
    private static final Map<String, Deletion> POLICIES =
            Map.of("DoNotTerminate", Deletion.REFUSES, "Retain", Deletion.KEEPS_DATA, "Delete", Deletion.ERASES_DATA);
    private static final List<String> POD_SETTINGS =
            List.of("image", "imagePullSecrets", "config", "placement", "podLabels", "podAnnotations");

    /** A policy's profiles say nothing of the operator. */
    private static final Lazy<Map<String, EngineProfile>> ENGINES =
            new Lazy<>(() -> EngineProfiles.builtIn().suggestedBy("").stream()
                    .filter(engine -> engine.managed().isPresent())
                    .collect(Collectors.toMap(EngineProfile::id, engine -> engine)));

    @Override
    public Set<GroupKind> consults() {
        return Set.of(GroupKind.NETWORK_POLICY);
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Field root = reading.root();
        Field spec = root.get("spec");
        Map<String, EngineProfile> engines = ENGINES.get();
        Optional<EngineProfile> named = QuorumClusterValidator.required(spec.get("engine"))
                .oneOf(engines.keySet())
                .map(engines::get);
        QuorumClusterValidator.checkCluster(root, engines.values());
        if (named.isEmpty()) {
            if (reading.build().malformed().isEmpty()) {
                reading.addOtherPart("", spec.get("engine"));
            }
            return;
        }
        EngineProfile engine = named.get();
        String name = root.manifest().id().name();
        Map<String, String> labels = Map.of(QuorumClusterValidator.GROUP + "/cluster", name);
        Membership membership = membership(spec);
        PodTemplate template = template(spec, engine);
        Workload workload = new Workload.Builder(labels, MembershipHandling.IN_TURN)
                .under(operatorTraits(spec, engine, ClusterBackupFields.read(reading, engine, labels, lookup)))
                .build();
        reading.add(NetworkPolicies.around(
                new Ensemble(
                        spec, engine, membership, template, RolloutStrategy.serial(spec), Optional.empty(), workload),
                lookup));
    }

    /** The names are those of a cluster founded at this size. Only the status knows those of an older one. */
    private static Membership membership(Field spec) {
        Field replicas = spec.get("replicas");
        OptionalInt size = replicas.present()
                ? QuorumClusterValidator.replicas(replicas)
                : OptionalInt.of(QuorumClusterSchema.DEFAULT_REPLICAS);
        if (size.isEmpty()) {
            return Membership.unknown(replicas);
        }
        Set<String> offline = new HashSet<>(spec.get("offlineMembers").texts());
        List<Member> members = IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> spec.manifest().id().name() + "-" + number)
                .filter(name -> !offline.contains(name))
                .limit(size.getAsInt())
                .map(Member::voter)
                .toList();
        return Membership.running(members, replicas, List.of(spec.get("offlineMembers")), Resizer.setting(replicas))
                .stoppedIf(spec.get("stopped").isTrue());
    }

    private static PodTemplate template(Field spec, EngineProfile engine) {
        Field storage = spec.get("storage");
        return new PodTemplate(
                release(spec, engine),
                PodFields.compute(spec.get("resources")),
                StorageFields.onClaim(
                        CLAIM,
                        storage,
                        storage.get("size"),
                        QuorumClusterSchema.DEFAULT_STORAGE,
                        storage.get("storageClassName")),
                PodFields.restartsIn(POD_SETTINGS.stream().map(spec::get).toArray(Field[]::new)));
    }

    private static EngineRelease release(Field spec, EngineProfile engine) {
        Field field = spec.get("version");
        Optional<Version> version = QuorumClusterValidator.version(field, engine);
        Optional<ImageReference> image = spec.get("image").text().map(ImageReference::parse);
        version.ifPresent(wanted -> image.flatMap(engine.versions()::of)
                .filter(tagged -> !tagged.sameSeries(wanted))
                .ifPresent(tagged -> spec.get("image")
                        .malformed(
                                "The image is of release %s, and version is %s.".formatted(tagged, wanted),
                                "Change the two together: the path of an upgrade is judged by version.")));
        image.ifPresent(it -> QuorumClusterValidator.image(spec.get("image"), it, engine));
        List<EngineFlag> flags = QuorumClusterValidator.config(
                spec.get("config"), engine.managed().orElseThrow());
        Optional<EngineRelease.Selector> selector = field.scalar()
                .map(text -> new EngineRelease.Selector("version", text.replaceFirst("^v", ""), false, field));
        return new EngineRelease(
                selector.stream().toList(),
                version.map(it -> new Declared<>(it, field)),
                image.map(it -> new Declared<>(it, spec.get("image"))),
                flags,
                Optional.empty());
    }

    private static OperatorTraits operatorTraits(
            Field spec, EngineProfile engine, Optional<OperatorTraits.Backups> backups) {
        Field policy = spec.get("terminationPolicy");
        Field tls = spec.get("tls", "enabled");
        Map<String, Declared<String>> fixed = new LinkedHashMap<>();
        fixed.put("The engine", new Declared<>(engine.id(), spec.get("engine")));
        boolean secure = tls.isTrue() || !tls.present();
        if (secure || tls.is("false")) {
            fixed.put("TLS", new Declared<>(secure ? "on" : "off", tls));
        }
        return new OperatorTraits(
                /* checksEachStep= */ true,
                /* refusesTooFew= */ true,
                Optional.of(new Declared<>(
                        policy.oneOf(POLICIES.keySet()).map(POLICIES::get).orElse(Deletion.KEEPS_DATA), policy)),
                fixed,
                // The status is not the user's to correct, so nothing in it is reported.
                spec.manifest().read().get("status", "members").items().stream()
                        .flatMap(member -> report(member).stream())
                        .toList(),
                spec.manifest().read().get("status", "dataVersion").scalar().flatMap(Version::parse),
                finalizing(spec.get("finalizeVersion"), engine),
                backups);
    }

    private static Optional<Declared<Version>> finalizing(Field series, EngineProfile engine) {
        return series.text()
                .filter(it -> engine.managed().orElseThrow().finalizesUpgrades())
                .flatMap(Version::parse)
                .map(it -> new Declared<>(it.series(), series));
    }

    /** One that is leaving votes until it has left. */
    private static Optional<OperatorTraits.ReportedMember> report(Field member) {
        return member.get("name")
                .text()
                .map(name -> new OperatorTraits.ReportedMember(
                        new Member(name, Member.Role.voterIf(!member.get("role").is("Joining")), 0),
                        member.get("version").scalar().flatMap(Version::parse),
                        Quantity.read(member.get("storage")).map(Declared::value)));
    }
}
