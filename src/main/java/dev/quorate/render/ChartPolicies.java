package dev.quorate.render;

import dev.quorate.check.policy.InjectedValues;
import dev.quorate.check.policy.Policy;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Optional;

/**
 * The policy's {@code charts} on each side of a change, so that an edit to an entry is judged like an edit to the values.
 *
 * @param strict whether a chart's first entry counts for nothing, as under the baseline's policy
 */
public record ChartPolicies(Policy former, Policy current, boolean strict) {
    /** A first entry tells what the platform has been doing all along. */
    List<InjectedValues> before(String folder) {
        return strict || !former.valuesFor(folder).isEmpty() ? former.valuesFor(folder) : current.valuesFor(folder);
    }

    List<InjectedValues> after(String folder, Optional<SourceTree> baseline) {
        boolean first = former.valuesFor(folder).isEmpty()
                && baseline.filter(it -> it.shows(folder + "/" + HelmSource.CHART_FILE))
                        .isPresent();
        return strict && first ? List.of() : current.valuesFor(folder);
    }
}
