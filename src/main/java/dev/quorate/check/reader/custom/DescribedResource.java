package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.network.PeerTrust;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.ImageReference;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One custom resource, read by the {@code ensemble} of its API's file. {@code policies/schemas/api.schema.json} explains
 * each key. The reader of an irregular API takes the parts that fit, and makes the others itself.
 */
public final class DescribedResource {
    private final Field root;
    private final Field layout;
    private final EngineProfile engine;

    DescribedResource(Field root, EngineProfiles engines) {
        this.root = root;
        this.layout = ApiFile.of(GroupKind.of(root.manifest().id()))
                .orElseThrow()
                .root()
                .get("ensemble");
        this.engine = engines.get(layout.get("engine").text().orElseThrow());
    }

    public EngineProfile engine() {
        return engine;
    }

    public String name() {
        return root.manifest().id().name();
    }

    public Field spec() {
        return root.get("spec");
    }

    public Field metadata() {
        return root.get("metadata");
    }

    /** These members, and all else as the file has it. */
    public Ensemble ensemble(Membership membership) {
        Field filled = withDefaults();
        PodTemplate template =
                new PodTemplate(release(settings()), compute(filled), storage(), PodFields.restartsIn(filled));
        Optional<EvictionBudget> budget =
                layout.get("budget").is("keeps-quorum") ? MemberFields.keepingQuorum(membership) : Optional.empty();
        return ensemble(membership, template, budget, workload());
    }

    public Ensemble ensemble(
            Membership membership, PodTemplate template, Optional<EvictionBudget> budget, Workload.Builder workload) {
        return new Ensemble(spec(), engine, membership, template, rollout(membership), budget, workload.build());
    }

    public Membership membership() {
        Field size = layout.get("size");
        String names = expand(layout.get("podNames").text().orElse("{name}-{ordinal}"));
        return MemberFields.members(
                at(size.get("field")),
                size.get("default").count(Membership.MOST_MEMBERS),
                size.get("minimum").count(Membership.MOST_MEMBERS).orElse(0),
                ordinal -> names.replace("{ordinal}", Integer.toString(ordinal)));
    }

    private RolloutStrategy rollout(Membership membership) {
        Field spec = spec();
        if (!layout.get("rollout").is("never")) {
            return RolloutStrategy.serial(spec);
        }
        Set<String> everyone = membership.members().stream().map(Member::name).collect(Collectors.toSet());
        return new RolloutStrategy(
                new Declared<>(1, spec),
                Optional.empty(),
                Optional.of(new Declared<>(everyone, spec)),
                Optional.empty(),
                Optional.empty());
    }

    /** The engine's settings that the user gives. */
    public List<EngineFlag> settings() {
        return find(layout.get("settings")).map(PodFields::flags).orElse(List.of());
    }

    /** An image wins over a version. */
    public EngineRelease release(List<EngineFlag> flags) {
        Field image = layout.get("image");
        return text(image)
                .map(reference ->
                        EngineRelease.of(ImageReference.parse(reference), at(image.get("field")), engine, flags))
                .or(() -> find(layout.get("version")).map(version -> PodFields.release(version, engine, flags)))
                .orElseGet(() -> EngineRelease.unknown(flags));
    }

    /** Where the engine has no resources of its own, they are those of the spec with its defaults. */
    public PodTemplate.Compute compute(Field filledSpec) {
        ContainerResources own = find(layout.get("resources"))
                .map(field -> ContainerResources.read(
                        field.or(filledSpec.manifest().read().follow(field.steps()))))
                .orElseGet(() -> new ContainerResources(spec(), Map.of(), Map.of()));
        return new PodTemplate.Compute(
                own, layout.get("sidecarResources").mapItems(path -> ContainerResources.read(at(path))), List.of());
    }

    private Field withDefaults() {
        OperatorDefaults defaults = new OperatorDefaults(spec());
        layout.get("defaults")
                .entries()
                .forEach(entry -> defaults.orElse(at(entry.key()), entry.plain().orElseThrow()));
        return defaults.spec();
    }

    public PodTemplate.Storage storage() {
        Field storage = layout.get("storage");
        Field ephemeral = storage.get("ephemeral");
        Field fix = ephemeral.get("fix");
        return where(ephemeral.get("when"))
                .map(field -> StorageFields.inPod(
                        field,
                        ephemeral.get("reason").text().orElseThrow(),
                        fix.present() ? new Edit.Set(field, fix.plain().orElseThrow()) : new Edit.Remove(field)))
                .orElseGet(() -> StorageFields.onClaim(
                        text(storage.get("claimName")).orElseThrow(),
                        at(storage.get("field")),
                        at(storage.get("size", "field")),
                        storage.get("size", "default").text().orElse(""),
                        at(storage.get("class"))));
    }

    public Workload.Builder workload() {
        Map<String, String> labels = layout.get("podLabels").scalars();
        labels.replaceAll((key, value) -> expand(value));
        Field membership = layout.get("membership");
        String joining = membership.get("joining").text().orElseThrow();
        MembershipHandling handling = new MembershipHandling(
                constant(MembershipHandling.Joining.class, joining),
                membership.get("removes").isTrue(),
                membership.get("waitsForRollouts").isTrue());
        Workload.Builder workload = new Workload.Builder(labels, handling)
                .lostAtZero(layout.get("lostAtZero").text())
                .with(WorkloadWeakness.UNSPREAD, find(layout.get("spreading")).flatMap(PodSpreading::missingIn));
        layout.get("identity").entries().forEach(entry -> workload.identifiedBy(entry.key(), identity(entry)));
        layout.get("weaknesses")
                .entries()
                .forEach(entry -> workload.with(constant(WorkloadWeakness.class, entry.key()), where(entry)));
        Field ignored = layout.get("ignored");
        for (Field path : ignored.get("fields").items()) {
            workload.ignoring(
                    at(path),
                    ignored.get("reason").text().orElseThrow(),
                    ignored.get("certain").isTrue());
        }
        return workload;
    }

    Optional<PeerTrust> peerTrust(TrustReader reader) {
        Field trust = layout.get("peerAuthority");
        return find(trust.get("secret"))
                .flatMap(
                        secret -> reader.inSecret(secret, text(trust.get("key")).orElse(TrustReader.AUTHORITY_KEY)));
    }

    private IdentityValue identity(Field entry) {
        Field field = at(entry.get("field"));
        Optional<String> value = entry.get("whenSet")
                .text()
                .filter(it -> field.present())
                .or(field::scalar)
                .filter(it -> !it.isEmpty());
        return new IdentityValue(
                value.orElseGet(() -> expand(entry.get("default").text().orElseThrow())),
                field,
                constant(IdentityValue.Effect.class, entry.get("effect").text().orElse("breaks-peering")));
    }

    /** The field of a condition, if it holds. */
    private Optional<Field> where(Field condition) {
        Field set = condition.get("set");
        return find(condition.get("field"))
                .filter(field -> condition.get("is").scalar().map(field::is).orElse(true))
                .filter(field -> !set.present() || set.isTrue() == field.present());
    }

    /** The text of an entry's {@code field}, or else its {@code default}. */
    private Optional<String> text(Field entry) {
        return find(entry.get("field"))
                .flatMap(Field::text)
                .or(() -> entry.get("default").text().map(this::expand));
    }

    private String expand(String pattern) {
        return pattern.replace("{name}", name()).replace("{nameWithoutDots}", name().replace('.', '-'));
    }

    private Optional<Field> find(Field path) {
        return path.text().map(this::at);
    }

    private Field at(Field path) {
        return find(path).orElseThrow();
    }

    /** Unlike {@link Field#follow}, it reports a value on the way that is no mapping. */
    private Field at(String path) {
        Field field = root;
        for (String key : path.split("\\.", -1)) {
            field = field.get(key);
        }
        return field;
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
