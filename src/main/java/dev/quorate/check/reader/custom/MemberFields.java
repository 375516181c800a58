package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads who the members are from the fields that most operators have. */
public final class MemberFields {
    private MemberFields() {}

    /**
     * So many voters of one template.
     *
     * @param defaultValue nothing if the size is required
     * @param fewest that the API accepts
     */
    public static Membership members(Field size, OptionalInt defaultValue, int fewest, IntFunction<String> names) {
        OptionalInt count = size.present() ? size.count(Membership.MOST_MEMBERS) : defaultValue;
        if ((!size.present() && defaultValue.isEmpty()) || count.orElse(fewest) < fewest) {
            size.malformed(
                    "%s must be at least %d, and is %s.".formatted(size.key(), fewest, size.quotation()),
                    "Set it to %d or more.".formatted(Math.max(fewest, Quorum.FEWEST_THAT_SPARE_ONE)));
        }
        if (count.isEmpty()) {
            return Membership.unknown(size);
        }
        List<Member> members = IntStream.range(0, count.getAsInt())
                .mapToObj(ordinal -> Member.voter(names.apply(ordinal)))
                .toList();
        return Membership.running(members, size, List.of(), Resizer.setting(size));
    }

    /** A budget that the operator sizes itself, to keep a quorum. */
    public static Optional<EvictionBudget> keepingQuorum(Membership membership) {
        return Optional.of(EvictionBudget.maxUnavailable(Quorum.spare(membership.voters()), membership.size()))
                .filter(budget -> budget.evictions() > 0);
    }
}
