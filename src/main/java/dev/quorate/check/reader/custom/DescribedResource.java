package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.network.PeerTrust;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodRevision;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.StoredData;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * One ensemble of a custom resource, read by its API's description. {@code policies/schemas/api.schema.json} explains each key. The reader of an
 * irregular API takes the parts that fit, and makes the others itself.
 */
public final class DescribedResource {
    private final Scope scope;
    private final Field layout;
    private final EngineProfile engine;
    private final ObjectLookup lookup;
    private final List<MemberGroup> groups = new ArrayList<>();
    private final List<String> outsiders = new ArrayList<>();
    private final DescribedWorkload workload;

    /** Finds its groups.
     *
     * @param parts the roots of the objects of a kind that belong to this one
     */
    DescribedResource(
            Scope scope,
            Field layout,
            EngineProfiles engines,
            ObjectLookup lookup,
            Function<String, List<Field>> parts) {
        this.scope = scope;
        this.layout = layout;
        this.engine = engines.get(layout.get("engine").text().orElseThrow());
        this.lookup = lookup;
        for (Field entry :
                layout.get("groups").present() ? layout.get("groups").items() : List.of(layout.get("groups"))) {
            List<Scope> items = entry.get("eachPart")
                    .text()
                    .map(kind -> parts.apply(kind).stream()
                            .map(part -> scope.named(
                                    entry, "group", part, part.manifest().id().name()))
                            .toList())
                    .orElseGet(() -> scope.each(entry, "group", scope.at("$part")));
            items.stream()
                    .filter(it -> it.allows(entry.get("when")))
                    .map(it -> new MemberGroup(it, entry, layout, engine))
                    .forEach(group -> group.outsider().ifPresentOrElse(outsiders::add, () -> groups.add(group)));
        }
        this.workload = new DescribedWorkload(
                scope, layout, groups, groups.stream().min(Comparator.comparing(it -> it.role() != Member.Role.VOTER)));
    }

    public EngineProfile engine() {
        return engine;
    }

    public String name() {
        return scope.expand("{name}");
    }

    public Field spec() {
        return scope.root().get("spec");
    }

    public Field metadata() {
        return scope.root().get("metadata");
    }

    /** These members, and all else as the file has it. */
    public Ensemble ensemble(Membership membership) {
        Field filled = withDefaults();
        List<PodTemplate> templates = (groups.isEmpty() ? List.of(first()) : groups)
                .stream()
                        .map(group -> new PodTemplate(
                                group.release(group.settings()),
                                group.compute(filled),
                                group.storage(),
                                revision(group, filled)))
                        .toList();
        return ensemble(membership, templates, workload.budget(membership), workload());
    }

    public Ensemble ensemble(
            Membership membership, PodTemplate template, Optional<EvictionBudget> budget, Workload.Builder pods) {
        return ensemble(membership, List.of(template), budget, pods);
    }

    private Ensemble ensemble(
            Membership membership,
            List<PodTemplate> templates,
            Optional<EvictionBudget> budget,
            Workload.Builder pods) {
        String part = layout.get("part").text().map(scope::expand).orElse("");
        return new Ensemble(
                part.isEmpty() ? spec() : scope.at("$part"),
                part,
                engine,
                membership,
                templates,
                workload.rollout(membership),
                Optional.empty(),
                budget,
                pods.build(),
                Optional.empty());
    }

    public Membership membership() {
        return new DescribedMembers(scope, layout, groups, lookup).read(outsiders);
    }

    /** The engine's settings that the user gives. */
    public List<EngineFlag> settings() {
        return first().settings();
    }

    public EngineRelease release(List<EngineFlag> flags) {
        return first().release(flags);
    }

    public PodTemplate.Compute compute(Field filledSpec) {
        return first().compute(filledSpec);
    }

    public PodTemplate.Storage storage() {
        return first().storage();
    }

    public Workload.Builder workload() {
        return workload.read(groups.stream().allMatch(it -> it.namesPods(lookup)), isFounded());
    }

    /** With no group in view, one that has only what the ensemble gives to all. */
    private MemberGroup first() {
        return groups.isEmpty()
                ? new MemberGroup(
                        scope.with("group", scope.at("$part"), ""),
                        layout.get("groups").end(),
                        layout,
                        engine)
                : groups.get(0);
    }

    /** Its objects reach a cluster one after the other, so until then any may yet be followed by more. */
    private boolean isFounded() {
        return !scope.root().manifest().isStored() || scope.allows(layout.get("founded"));
    }

    private Field withDefaults() {
        OperatorDefaults defaults = new OperatorDefaults(spec());
        layout.get("defaults")
                .entries()
                .forEach(entry ->
                        defaults.orElse(scope.at(entry.key()), entry.plain().orElseThrow()));
        return defaults.spec();
    }

    /** An edit to one group, or to one of several ensembles, restarts no other. */
    private PodRevision revision(MemberGroup group, Field filledSpec) {
        if (!group.key("restarts").present()) {
            return PodFields.restartsIn(filledSpec);
        }
        Map<String, Field> settings = new LinkedHashMap<>();
        for (String path : group.key("restarts").texts()) {
            Field field = group.scope().at(path);
            Manifest alone = field.manifest();
            for (Field except : layout.get("declaredElsewhere").items()) {
                Field list = group.scope().at(except);
                if (list.present()
                        && list.manifest().isVersionOf(alone)
                        && list.steps().size() > field.steps().size()) {
                    alone = alone.with(list.steps(), null);
                }
            }
            settings.put(path, alone.read().follow(field.steps()));
        }
        return new PodRevision(settings);
    }

    /** The role of the members that a part declares. */
    Optional<Member.Role> roleIn(Manifest part) {
        return groups.stream()
                .filter(it -> it.own().get("eachPart").present()
                        && it.item().manifest().isVersionOf(part))
                .map(MemberGroup::role)
                .findFirst();
    }

    boolean isDeclared() {
        return scope.allows(layout.get("when"));
    }

    StoredData data() {
        Optional<StoredData.Backend> backend = layout.get("backends").items().stream()
                .flatMap(entry -> scope
                        .where(entry.get("when"))
                        .map(field -> new StoredData.Backend(
                                engine.title(), entry.get("name").orEmpty(), field))
                        .stream())
                .findFirst();
        List<MemberGroup> holding = groups.stream()
                .filter(it -> it.own().get("holdsCopies").present()
                        && it.scope().allows(it.own().get("holdsCopies")))
                .toList();
        List<OptionalInt> sizes = holding.stream()
                .map(it -> it.size().count(Membership.MOST_MEMBERS))
                .toList();
        if (groups.stream().noneMatch(it -> it.own().get("holdsCopies").present())
                || sizes.contains(OptionalInt.empty())
                || !scope.at("$part").present()) {
            return new StoredData(backend, Optional.empty());
        }
        List<EngineFlag> settings = first().settings();
        return new StoredData(
                backend,
                StoredData.Replication.of(
                        engine,
                        new Declared<>(
                                sizes.stream().mapToInt(OptionalInt::getAsInt).sum(),
                                holding.isEmpty() ? spec() : holding.get(0).size()),
                        isFounded(),
                        name -> PodFields.lastFlag(settings, name).map(it -> new Declared<>(it.value(), it.field())),
                        true));
    }

    /** Reports what the operator would refuse, and what Quorate cannot judge. */
    void remark() {
        remark(scope, layout);
        groups.forEach(group -> remark(group.scope(), group.own()));
    }

    static void remark(Scope scope, Field holder) {
        for (Field entry : holder.get("refusals").items()) {
            scope.where(entry.get("when"))
                    .ifPresent(field -> field.malformed(
                            entry.get("message").orEmpty(), entry.get("remedy").orEmpty()));
        }
        for (Field entry : holder.get("unchecked").items()) {
            scope.where(entry.get("when"))
                    .ifPresent(field -> field.unknown(
                            entry.get("message").orEmpty(), entry.get("remedy").orEmpty()));
        }
    }

    Optional<PeerTrust> peerTrust(TrustReader reader) {
        Field trust = layout.get("peerAuthority");
        return scope.find(trust.get("secret"))
                .flatMap(secret ->
                        reader.inSecret(secret, scope.text(trust.get("key")).orElse(TrustReader.AUTHORITY_KEY)));
    }
}
