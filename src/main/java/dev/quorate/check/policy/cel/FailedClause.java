package dev.quorate.check.policy.cel;

import dev.cel.common.ast.CelExpr;
import dev.quorate.model.value.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A part of a condition that is false.
 *
 * @param gaps by the id of each test in it that goes the wrong way: how far apart its numbers or versions are, or else 0
 */
record FailedClause(CelExpr part, Map<Long, Double> gaps) {
    private static final Set<String> ORDERINGS = Set.of("_<_", "_<=_", "_>_", "_>=_", "versionAtLeast");

    static FailedClause of(CelExpr part, Map<Long, Object> results) {
        Map<Long, Double> gaps = new HashMap<>();
        collect(part, true, results, gaps);
        return new FailedClause(part, gaps);
    }

    /** Among alternatives, getting closer to one is a repair, however far that is from the others. */
    boolean isNoWorseThan(FailedClause old) {
        return part.id() == old.part.id()
                && (!exceeds(gaps, old.gaps) || (functionOf(part).equals("_||_") && exceeds(old.gaps, gaps)));
    }

    private static boolean exceeds(Map<Long, Double> these, Map<Long, Double> those) {
        return these.entrySet().stream().anyMatch(gap -> gap.getValue() > those.getOrDefault(gap.getKey(), -1.0));
    }

    private static void collect(CelExpr test, boolean wanted, Map<Long, Object> results, Map<Long, Double> gaps) {
        if (Boolean.valueOf(wanted).equals(results.get(test.id()))) {
            return;
        }
        String function = functionOf(test);
        List<CelExpr> operands = function.isEmpty() ? List.of() : test.call().args();
        IntFunction<@Nullable Object> result =
                index -> results.get(operands.get(index).id());
        switch (function) {
            case "_&&_", "_||_" -> operands.forEach(it -> collect(it, wanted, results, gaps));
            case "!_" -> collect(operands.get(0), !wanted, results, gaps);
            case "_?_:_" -> collect(operands.get(Boolean.TRUE.equals(result.apply(0)) ? 1 : 2), wanted, results, gaps);
            default ->
                gaps.put(
                        test.id(),
                        ORDERINGS.contains(function) ? Math.abs(rank(result.apply(0)) - rank(result.apply(1))) : 0);
        }
    }

    private static double rank(@Nullable Object value) {
        return value instanceof Number number
                ? number.doubleValue()
                : Version.parse(String.valueOf(value))
                        .map(it -> it.major() * 1e8 + it.minor() * 1e4 + it.patch())
                        .orElse(0.0);
    }

    static String functionOf(CelExpr expression) {
        return expression.getKind() == CelExpr.ExprKind.Kind.CALL
                ? expression.call().function()
                : "";
    }
}
