package dev.quorate.check.rule.membership;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Phrases;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.StoredData.Demand;
import dev.quorate.model.reading.StoredData.Replication;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Settings that ask for more copies of the data than there are servers to hold them, or to spare. Each rule takes the part that is its own. */
public final class UnmetReplication {
    private UnmetReplication() {}

    /** For {@link ScaleInBelowQuorum}. */
    static List<Problem> byShrinking(@Nullable Reading before, Reading after) {
        return shrinks(before, after)
                ? since(before, after, it -> it.holders().value() == 0 ? List.of(noneLeft(it)) : unmet(it))
                : List.of();
    }

    /** For {@code InvalidManifest}. */
    public static List<Problem> bySettings(@Nullable Reading before, Reading after) {
        return shrinks(before, after) ? List.of() : since(before, after, UnmetReplication::unmet);
    }

    /** For {@code UnsafeRollout}. */
    public static List<Problem> atEachRestart(@Nullable Reading before, Reading after) {
        return since(before, after, UnmetReplication::nothingSpare);
    }

    private static boolean shrinks(@Nullable Reading before, Reading after) {
        return of(before)
                .flatMap(old -> of(after)
                        .filter(now -> now.holders().value() < old.holders().value()))
                .isPresent();
    }

    private static Optional<Replication> of(@Nullable Reading reading) {
        return reading == null ? Optional.empty() : reading.data().replication();
    }

    private static List<Problem> since(
            @Nullable Reading before, Reading after, Function<Replication, List<StandingProblem>> faults) {
        return of(after)
                .map(now -> StandingProblem.since(of(before).map(faults).orElse(List.of()), faults.apply(now)))
                .orElse(List.of());
    }

    private static StandingProblem noneLeft(Replication replication) {
        return Problem.of(
                        replication.certain() ? Severity.ERROR : Severity.WARNING,
                        replication.holders().field(),
                        "No %s would remain, so %s serves none of its data."
                                .formatted(replication.holder(), replication.title()),
                        "Keep them until the data has moved to others.")
                .comparedBy("no holder");
    }

    /** Only the gravest, since one shrink fails them all. With no holder in view, they are declared elsewhere. */
    private static List<StandingProblem> unmet(Replication replication) {
        int holders = replication.holders().value();
        List<Demand> unmet = replication.demands().stream()
                .filter(it -> holders > 0 && it.copies().value() > holders)
                .toList();
        return unmet.stream()
                .min(Comparator.comparing(Demand::byDefault)
                        .thenComparing(it -> it.minimumOf().isEmpty()))
                .map(demand -> Problem.of(
                                replication.certain() && !demand.byDefault() ? Severity.ERROR : Severity.WARNING,
                                demand.copies().field(),
                                "%s is %d%s, and %s %s: %s %s."
                                        .formatted(
                                                demand.setting(),
                                                demand.copies().value(),
                                                demand.byDefault() ? " by default" : "",
                                                replication.certain() ? "there would be" : "Quorate sees",
                                                Phrases.count(holders, replication.holder()),
                                                replication.title(),
                                                demand.minimumOf().isPresent()
                                                        ? "refuses the writes that wait for every copy"
                                                        : "cannot create what needs that many copies"),
                                "Run at least %s, or lower the setting."
                                        .formatted(Phrases.count(demand.copies().value(), replication.holder())))
                        .orAt(replication.holders().field())
                        .comparedBy(
                                "copies " + demand.byDefault(),
                                unmet.stream()
                                        .mapToInt(it -> it.copies().value() - holders)
                                        .sum()))
                .stream()
                .toList();
    }

    private static List<StandingProblem> nothingSpare(Replication replication) {
        return replication.demands().stream()
                .filter(minimum -> minimum.copies().value() > 1
                        && minimum.copies().value() <= replication.holders().value())
                .flatMap(minimum -> replication.demands().stream()
                        .filter(factor -> minimum.minimumOf().equals(Optional.of(factor.setting()))
                                && factor.copies().value() <= minimum.copies().value())
                        .map(factor -> Problem.warning(
                                        minimum.copies().field(),
                                        "%s is %d and %s is %d, so no copy can be spared: writes that wait for every copy stop whenever a %s restarts."
                                                .formatted(
                                                        minimum.setting(),
                                                        minimum.copies().value(),
                                                        factor.setting(),
                                                        factor.copies().value(),
                                                        replication.holder()),
                                        "Keep one more copy than the minimum, such as 3 and 2.")
                                .comparedBy(minimum.setting())))
                .toList();
    }
}
