package dev.quorate.cluster.driver;

import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What vetting asks of every engine. Each check gives the reason against, if there is one. */
public final class OldMemberChecks {
    private OldMemberChecks() {}

    /** The voters must be the StatefulSet's pods, each once, and nothing else may be listed. */
    public static Optional<String> membership(ClusterNames names, List<MemberEntry> entries) {
        Set<String> seen = new HashSet<>();
        for (MemberEntry entry : entries) {
            if (!names.isOld(entry.member()) || !seen.add(entry.member())) {
                return Optional.of(
                        "the membership has an entry for %s that is not the one of a pod of the StatefulSet. Remove it, or give it its pod's name"
                                .formatted(entry.member()));
            }
            if (!entry.voter()) {
                return Optional.of(entry.member() + " does not vote. Make it a voter, or remove it");
            }
        }
        return Stream.ofNullable(names.adoption())
                .flatMap(it -> it.members().stream())
                .filter(it -> !seen.contains(it.name()))
                .findFirst()
                .map(it -> it.name() + " is not in the membership. Add it, or scale the StatefulSet down");
    }

    public static Optional<String> release(String member, String runs, Version release) {
        return Version.parse(runs).filter(release::sameSeries).isPresent()
                ? Optional.empty()
                : Optional.of(
                        "%s runs %s, and spec.version is %s. Adopt it with the release that it runs, and upgrade afterwards"
                                .formatted(member, runs.isEmpty() ? "an unknown release" : runs, release));
    }

    /** The members of a membership that has passed, by their ordinals, each with what the engine knows of it. */
    public static List<Adoption.OldMember> inOrder(
            ClusterNames names, List<MemberEntry> entries, UnaryOperator<Adoption.OldMember> described) {
        String statefulSet = names.inheritance().orElseThrow().statefulSet();
        return entries.stream()
                .map(MemberEntry::member)
                .sorted(Comparator.comparing(
                        it -> MemberRecord.numberOf(statefulSet, it).orElseThrow()))
                .map(Adoption.OldMember::named)
                .map(described)
                .toList();
    }
}
