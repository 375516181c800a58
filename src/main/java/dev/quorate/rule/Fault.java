package dev.quorate.rule;

import java.util.List;

/**
 * A problem of one state, whatever led to it. This is where old problems are kept from blocking new work.
 *
 * @param key the same for the same fault before and after, wherever in the file it has moved to
 * @param extent larger is worse
 */
record Fault(String key, double extent, Problem problem) {

    /** The problems of the faults after a change, those that were at least as bad before marked as standing. */
    static List<Problem> since(List<Fault> before, List<Fault> after) {
        return after.stream()
                .map(fault -> fault.isAmong(before) ? fault.problem.asStanding() : fault.problem)
                .toList();
    }

    boolean isAmong(List<Fault> earlier) {
        return earlier.stream().anyMatch(old -> old.key.equals(key) && old.extent >= extent);
    }
}
