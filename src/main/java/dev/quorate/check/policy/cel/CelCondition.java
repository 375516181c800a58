package dev.quorate.check.policy.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.quorate.manifest.text.SpellingSuggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A compiled condition, which can say how far from true it is. */
public final class CelCondition {
    private static final Pattern PREFIX = Pattern.compile("^evaluation error[^ ]*( at <input>:\\d+:)? ?");
    private static final Pattern UNDEFINED = Pattern.compile("undefined field '(.*)'");

    /** A string or a list that a function builds costs a step for every this many characters or items. */
    private static final int SIZE_OF_A_STEP = 16;

    private final String text;
    private final CelExpr root;
    private final CelRuntime.Program program;
    private final Set<String> variables;

    private CelCondition(String text, CelAbstractSyntaxTree tree) throws CelEvaluationException {
        this.text = text;
        this.root = tree.getExpr();
        this.program = CelEnvironment.RUNTIME.createProgram(tree);
        this.variables = CelNavigableExpr.fromExpr(root)
                .allNodes()
                .filter(it -> it.getKind() == CelExpr.ExprKind.Kind.IDENT)
                .map(it -> it.expr().ident().name())
                .collect(Collectors.toUnmodifiableSet());
    }

    /**
     * Nothing if it does not compile.
     *
     * @param mistakes told of each, with its offset in the text
     */
    public static Optional<CelCondition> compile(String text, ObjIntConsumer<String> mistakes) {
        try {
            return Optional.of(
                    new CelCondition(text, CelEnvironment.COMPILER.compile(text).getAst()));
        } catch (CelValidationException e) {
            CelIssue first = e.getErrors().get(0);
            int lineStart = text.lines()
                    .limit(Math.max(0, first.getSourceLocation().getLine() - 1))
                    .mapToInt(line -> line.length() + 1)
                    .sum();
            mistakes.accept(
                    withAdvice(first.getMessage()),
                    lineStart + Math.max(0, first.getSourceLocation().getColumn()));
        } catch (CelEvaluationException e) {
            mistakes.accept(causeOf(e) + ".", 0);
        }
        return Optional.empty();
    }

    private static String withAdvice(String message) {
        Matcher field = UNDEFINED.matcher(message);
        if (field.matches()) {
            List<String> names =
                    EnsembleAttribute.ALL.stream().map(EnsembleAttribute::name).toList();
            return "an ensemble has no " + field.group(1) + "." + SpellingSuggestions.suggest(field.group(1), names);
        }
        return message.replace(" (in container '')", "").replaceFirst(" expecting \\{.*", "") + ".";
    }

    boolean reads(String variable) {
        return variables.contains(variable);
    }

    /** The operands of its outer {@code &&} that are false; none if it holds. */
    List<FailedClause> shortfalls(Map<String, Object> values) throws CelEvaluationException {
        Meter meter = new Meter();
        Object result;
        try {
            result = program.trace(values, meter::count);
        } finally {
            // An || swallows the failure of one side, but the limit holds for the whole.
            meter.requireWithinLimit();
        }
        if (!(result instanceof Boolean holds)) {
            throw new CelEvaluationException("its result is neither true nor false");
        }
        return holds
                ? List.of()
                : conjuncts(root)
                        .filter(part -> !Boolean.TRUE.equals(meter.results.get(part.id())))
                        .map(part -> FailedClause.of(part, meter.results))
                        .toList();
    }

    private static Stream<CelExpr> conjuncts(CelExpr expression) {
        return FailedClause.functionOf(expression).equals("_&&_")
                ? expression.call().args().stream().flatMap(CelCondition::conjuncts)
                : Stream.of(expression);
    }

    /** Each chain such as {@code object.spec.replicas} in it, as its names, in the order written. */
    static List<List<String>> pathsIn(CelExpr part) {
        return CelNavigableExpr.fromExpr(part)
                .allNodes()
                .filter(it -> isSelection(it)
                        && it.parent().filter(CelCondition::isSelection).isEmpty())
                .map(it -> pathOf(it.expr()))
                .toList();
    }

    private static boolean isSelection(CelNavigableExpr node) {
        return node.getKind() == CelExpr.ExprKind.Kind.SELECT;
    }

    private static List<String> pathOf(CelExpr end) {
        List<String> names = new ArrayList<>();
        CelExpr step = end;
        for (;
                step.getKind() == CelExpr.ExprKind.Kind.SELECT;
                step = step.select().operand()) {
            names.add(0, step.select().field());
        }
        names.add(
                0, step.getKind() == CelExpr.ExprKind.Kind.IDENT ? step.ident().name() : "");
        return names;
    }

    static String causeOf(CelEvaluationException failure) {
        Throwable cause = failure.getCause() instanceof CelEvaluationException inner ? inner : failure;
        return PREFIX.matcher(String.valueOf(cause.getMessage()))
                .replaceFirst("")
                .replaceFirst("\\.$", "");
    }

    @Override
    public String toString() {
        return text;
    }

    /** Counts the steps of one evaluation, and keeps what each part came to. */
    private static final class Meter {
        private final Map<Long, Object> results = new HashMap<>();
        private long steps;

        void count(CelExpr part, Object result) {
            int size = result instanceof String text ? text.length() : result instanceof List<?> list ? list.size() : 0;
            steps += 1 + (part.getKind() == CelExpr.ExprKind.Kind.CALL ? size / SIZE_OF_A_STEP : 0);
            if (steps > CelEnvironment.MOST_STEPS) {
                throw new IllegalStateException("too many steps");
            }
            results.put(part.id(), result);
        }

        void requireWithinLimit() throws CelEvaluationException {
            if (steps > CelEnvironment.MOST_STEPS) {
                throw new CelEvaluationException(
                        "it takes more than the limit of %,d steps".formatted(CelEnvironment.MOST_STEPS));
            }
        }
    }
}
