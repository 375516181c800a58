package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Members that a custom resource declares together, and that share a template.
 *
 * @param own its entry under {@code groups}, which takes every key that it lacks from the ensemble's
 */
record MemberGroup(Scope scope, Field own, Field ensemble, EngineProfile engine) {
    Field key(String name) {
        return own.get(name).or(ensemble.get(name));
    }

    Field item() {
        return scope.at("$group");
    }

    Field size() {
        return scope.at(key("size").get("field"));
    }

    /** The name of a voter that runs elsewhere, if that is what it stands for. */
    Optional<String> outsider() {
        return scope.text(own.get("outside"));
    }

    Member.Role role() {
        return own.get("arbiters").isTrue() ? Member.Role.ARBITER : Member.Role.voterIf(scope.allows(own.get("votes")));
    }

    Membership.Group declaration() {
        String names = podNames();
        return new Membership.Group(
                names.substring(0, names.indexOf("{ordinal}")),
                size(),
                own.get("votes").present() ? scope.subjectOf(own.get("votes")) : size());
    }

    Membership members(int template, ObjectLookup lookup) {
        Field size = key("size");
        List<String> ids = ids(lookup);
        String names = podNames();
        Membership all = MemberFields.members(
                size(),
                size.get("default").count(Membership.MOST_MEMBERS),
                size.get("minimum").countOr(0),
                index -> names.replace(
                        "{ordinal}",
                        ids.isEmpty()
                                ? Integer.toString(index)
                                : index < ids.size() ? ids.get(index) : "new-" + index));
        if (all.state() == Membership.State.UNKNOWN) {
            return all;
        }
        Member.Role role = role();
        List<Member> members = IntStream.range(0, all.members().size())
                .mapToObj(index -> new Member(
                        all.members().get(index).name(), lacksVote(index) ? Member.Role.LEARNER : role, template))
                .toList();
        return Membership.running(members, all.size(), List.of(), all.resizer());
    }

    /** Whether its members' names are those of their pods. */
    boolean namesPods(ObjectLookup lookup) {
        return !own.get("ordinals").present() || !ids(lookup).isEmpty();
    }

    /** The numbers that the operator has chosen. A manifest has no status, so it keeps that of the object that it replaces. */
    private List<String> ids(ObjectLookup lookup) {
        return scope.find(own.get("ordinals"))
                .map(field -> field.present()
                        ? field
                        : lookup.earlier(field.manifest().id(), field.manifest())
                                .map(old -> old.read().follow(field.steps()))
                                .orElse(field))
                .map(field -> field.texts().stream()
                        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .toList())
                .orElse(List.of());
    }

    private boolean lacksVote(int index) {
        Field overrides = own.get("memberOverrides");
        return scope.find(overrides.get("each"))
                .filter(list -> !scope.with("member", list.item(index), "").allows(overrides.get("votes")))
                .isPresent();
    }

    private String podNames() {
        return scope.expand(key("podNames").text().orElse("{name}-{ordinal}"));
    }

    /** The engine's settings that the user gives. */
    List<EngineFlag> settings() {
        return scope.find(key("settings")).map(PodFields::flags).orElse(List.of());
    }

    /** An image wins over a version. */
    EngineRelease release(List<EngineFlag> flags) {
        Field image = key("image");
        Optional<EngineRelease> byVersion =
                scope.find(key("version")).map(version -> PodFields.release(version, engine, flags));
        return scope.text(image)
                .map(reference ->
                        EngineRelease.of(ImageReference.parse(reference), scope.at(image.get("field")), engine, flags))
                .or(() -> byVersion)
                .orElseGet(() -> EngineRelease.unknown(flags));
    }

    /** Where the engine has no resources of its own, they are those of the spec with its defaults. */
    PodTemplate.Compute compute(Field filledSpec) {
        ContainerResources resources = scope.find(key("resources"))
                .map(field -> ContainerResources.read(
                        field.manifest().isVersionOf(filledSpec.manifest())
                                ? field.or(filledSpec.manifest().read().follow(field.steps()))
                                : field))
                .or(() -> scope.find(key("fixedResources")).map(ContainerResources::readFixed))
                .or(() -> scope.find(key("memoryLimit")).map(ContainerResources::ofMemoryLimit))
                .orElseGet(() -> new ContainerResources(scope.root().get("spec"), Map.of(), Map.of()));
        List<EngineMemorySetting> reservations = key("reservations").entries().stream()
                .flatMap(entry -> new EngineSetting(
                                EngineSetting.Kind.CONFIG,
                                entry.key(),
                                entry.get("after").orEmpty(),
                                "",
                                false)
                        .within(scope.text(entry).stream().toList()).stream()
                                .flatMap(size -> EngineMemorySetting.parse(entry.key(), size).stream()))
                .toList();
        return new PodTemplate.Compute(
                resources,
                key("sidecarResources").mapItems(path -> ContainerResources.read(scope.at(path))),
                reservations);
    }

    PodTemplate.Storage storage() {
        return role() == Member.Role.ARBITER || !key("storage").present()
                ? new PodTemplate.Storage(List.of(), List.of(), List.of())
                : new DescribedStorage(scope, key("storage")).read();
    }

    /** The server id of its first member, where the others count up from that. */
    Optional<Declared<Integer>> firstId() {
        Field first = key("firstId");
        return scope.find(first.get("field"))
                .map(field -> new Declared<>(field.countOr(first.get("default").countOr(0)), field));
    }
}
