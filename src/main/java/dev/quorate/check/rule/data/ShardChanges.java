package dev.quorate.check.rule.data;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Shards;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** What becomes of whole shards, whose members no declaration shows one by one. */
public final class ShardChanges {
    private ShardChanges() {}

    /** For {@link ClusterDeletion}. */
    static Optional<Problem> deleted(Change change, Severity severity) {
        return compare(change, (before, after) -> {
            Set<String> offline = after.offlineSince(before);
            int surplus = after.surplusOf(before);
            if (surplus == 0 && offline.isEmpty()) {
                return Optional.empty();
            }
            boolean named = offline.size() >= surplus;
            String shards = named
                    ? "%s (%.200s)".formatted(count(offline.size(), "shard"), String.join(", ", offline))
                    : "%d of %s".formatted(surplus, count(before.count().value(), "shard"));
            return Optional.of(Problem.of(
                    severity,
                    (named ? after.offline() : after.count()).field(),
                    "This deletes %s. Each is a whole ensemble of %s, and its share of the data goes with it."
                            .formatted(shards, change.after().title()),
                    "Keep every shard. To retire one, move its data to the others first, and waive this rule."));
        });
    }

    /** For {@code NotChecked}. */
    public static Optional<Problem> handedOn(Change change) {
        return compare(
                change,
                (before, after) -> Optional.of(after.handedOnSince(before))
                        .filter(names -> !names.isEmpty())
                        .map(
                                names -> Problem.error(
                                        after.handedOn().field(),
                                        "Another template takes over %s, and what that changes for the members was not judged."
                                                .formatted(count(names.size(), "running shard")),
                                        "Give that template the same size, version and claims, and waive this rule. Edit it in a later change.")));
    }

    private static Optional<Problem> compare(Change change, BiFunction<Shards, Shards, Optional<Problem>> question) {
        return change.before()
                .flatMap(Ensemble::shards)
                .flatMap(before -> change.after().shards().flatMap(after -> question.apply(before, after)));
    }
}
