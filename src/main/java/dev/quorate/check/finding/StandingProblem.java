package dev.quorate.check.finding;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A problem of one state, whatever led to it. This is where old problems are kept from blocking new work.
 *
 * @param key the same for the same fault before and after, wherever in the file it has moved to
 * @param extent larger is worse
 */
public record StandingProblem(String key, double extent, Problem problem) {

    /** The problems of the faults after a change, those that were at least as bad before marked as standing. */
    public static List<Problem> since(List<StandingProblem> before, List<StandingProblem> after) {
        if (after.isEmpty()) {
            return List.of();
        }
        if (before.isEmpty()) {
            return after.stream().map(StandingProblem::problem).toList();
        }
        SetMultimap<String, String> earlier = placesByKey(before);
        SetMultimap<String, String> now = placesByKey(after);
        List<Problem> problems = new ArrayList<>();
        for (StandingProblem fault : after) {
            // An old fault does not excuse the same one in one more place.
            boolean old = fault.isAmong(before)
                    && (earlier.containsEntry(fault.key, fault.place())
                            || now.get(fault.key).size()
                                    <= earlier.get(fault.key).size());
            problems.add(old ? fault.problem.asStanding() : fault.problem);
        }
        return problems;
    }

    /** The same for a rule that finds the faults of an ensemble by itself. */
    public static List<Problem> across(Change change, Function<Ensemble, List<StandingProblem>> faults) {
        List<StandingProblem> after = faults.apply(change.after());
        return after.isEmpty() ? List.of() : since(change.before().map(faults).orElse(List.of()), after);
    }

    boolean isAmong(List<StandingProblem> earlier) {
        return earlier.stream().anyMatch(old -> old.key.equals(key) && old.extent >= extent);
    }

    private static SetMultimap<String, String> placesByKey(List<StandingProblem> faults) {
        SetMultimap<String, String> places = HashMultimap.create();
        faults.forEach(fault -> places.put(fault.key, fault.place()));
        return places;
    }

    private String place() {
        return problem.fields().get(0).path();
    }
}
