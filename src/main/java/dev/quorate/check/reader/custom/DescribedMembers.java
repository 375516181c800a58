package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.reading.ObjectLookup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Who is in a custom resource's ensemble, from all of its groups. */
record DescribedMembers(Scope scope, Field layout, List<MemberGroup> groups, ObjectLookup lookup) {
    /**
     * Sums the groups up.
     *
     * @param outsiders the voters that run elsewhere
     */
    Membership read(List<String> outsiders) {
        if (groups.isEmpty()) {
            return Membership.unknown(scope.at("$part").get("replicas"));
        }
        List<Membership> each = IntStream.range(0, groups.size())
                .mapToObj(index -> groups.get(index).members(index, lookup))
                .toList();
        Optional<Membership> unread = each.stream()
                .filter(it -> it.state() == Membership.State.UNKNOWN)
                .findFirst();
        if (unread.isPresent()) {
            return unread.get();
        }
        refuseSharedIds(each);
        List<Membership> populated =
                each.stream().filter(it -> !it.members().isEmpty()).toList();
        Membership main =
                each.stream().max(Comparator.comparingInt(Membership::voters)).orElseThrow();
        return new Membership(
                        Membership.State.RUNNING,
                        withVotesLimited(
                                each.stream()
                                        .flatMap(it -> it.members().stream())
                                        .toList(),
                                outsiders.size()),
                        outsiders,
                        Set.of(),
                        main.size(),
                        List.of(),
                        populated.size() > 1 || main.voters() < main.members().size() ? Resizer.NONE : main.resizer(),
                        groups.stream().map(MemberGroup::declaration).toList())
                .stoppedIf(scope.where(layout.get("stopped")).isPresent());
    }

    /** The operator takes the votes that are too many from the last members that hold data. */
    private List<Member> withVotesLimited(List<Member> declared, int outsiders) {
        Field limit = layout.get("voters");
        int voters = outsiders + (int) declared.stream().filter(Member::votes).count();
        int kept = Math.min(voters, limit.get("most").countOr(voters));
        int surplus = voters - kept + (limit.get("odd").isTrue() && kept % 2 == 0 && kept > 2 ? 1 : 0);
        List<Member> members = new ArrayList<>(declared);
        for (int at = members.size() - 1; at >= 0 && surplus > 0; at--) {
            Member member = members.get(at);
            if (member.role() == Member.Role.VOTER) {
                members.set(at, new Member(member.name(), Member.Role.LEARNER, member.template()));
                surplus--;
            }
        }
        return members;
    }

    private void refuseSharedIds(List<Membership> each) {
        Set<Long> taken = new HashSet<>();
        for (int index = 0; index < groups.size(); index++) {
            int size = each.get(index).members().size();
            groups.get(index)
                    .firstId()
                    .filter(first -> LongStream.range(first.value(), (long) first.value() + size)
                                    .filter(id -> !taken.add(id))
                                    .count()
                            > 0)
                    .ifPresent(first -> first.field()
                            .malformed(
                                    "These members would have the same server ids as those of another group, so they cannot form one ensemble.",
                                    "Give each group a range of its own, with %s."
                                            .formatted(first.field().key())));
        }
    }
}
