package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.render.program.GoTemplates;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderPrograms;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How an ApplicationSet's placeholders are filled in, and so what shape its parameters have. */
record TemplateDialect(GoTemplates engine, boolean go, boolean strict) {
    private static final Pattern TAG = Pattern.compile("(?s)\\{\\{(.*?)}}");

    /** A value whose strings and keys may hold placeholders, with its parameters. */
    record Filling(Object template, Map<String, Object> parameters) {}

    static TemplateDialect of(Field spec, RenderPrograms programs) {
        return new TemplateDialect(
                new GoTemplates(programs, GoTemplates.Tool.ARGO_CD),
                spec.get("goTemplate").is("true"),
                spec.get("goTemplateOptions").texts().contains("missingkey=error"));
    }

    /** One that leaves a key that is missing for its caller to notice. */
    TemplateDialect lenient() {
        return new TemplateDialect(engine, go, false);
    }

    /** All at once, since Go's templates cost a run of Helm. */
    List<Field> fill(List<Filling> fillings) {
        List<GoTemplates.Call> calls = new ArrayList<>();
        fillings.forEach(it -> rewritten(it.template, text -> {
            calls.add(new GoTemplates.Call(text, it.parameters));
            return text;
        }));
        List<String> texts = go
                ? engine.fill(calls)
                : calls.stream().map(TemplateDialect::replaceTags).toList();
        if (go && strict && texts.stream().anyMatch(it -> it.contains(GoTemplates.NO_VALUE))) {
            throw new RenderException("its template uses a parameter that is not there");
        }
        Iterator<String> filled = texts.iterator();
        return fillings.stream()
                .map(it -> LenientYaml.field(rewritten(it.template, text -> filled.next())))
                .toList();
    }

    /** With each placeholder as this word. */
    static Field standIn(Object template, String word) {
        return LenientYaml.field(rewritten(template, text -> TAG.matcher(text).replaceAll(word)));
    }

    static boolean hasPlaceholder(Field field) {
        return field.plain().toString().contains("{{");
    }

    /** The parameters of both; where they differ, those of the second, in which a null is a value like any other. */
    static Map<String, Object> merged(Map<?, ?> weaker, Map<?, ?> stronger) {
        Map<String, Object> merged = new LinkedHashMap<>();
        weaker.forEach((key, value) -> merged.put(key.toString(), value));
        stronger.forEach((key, value) -> merged.put(
                key.toString(),
                value instanceof Map<?, ?> inner && weaker.get(key) instanceof Map<?, ?> other
                        ? merged(other, inner)
                        : value));
        return merged;
    }

    /** Parameters as this dialect takes them: nested for Go, and otherwise by paths with dots. */
    Map<String, Object> shaped(Field parameters) {
        Map<?, ?> all = parameters.plain().orElse(null) instanceof Map<?, ?> map ? map : Map.of();
        return merged(go ? all : LenientYaml.flat(LenientYaml.field(printed(all))), Map.of());
    }

    /** With each null and each number as Go prints it. */
    private static Object printed(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, it -> printed(it.getValue())));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(TemplateDialect::printed).toList();
        }
        if (value instanceof BigDecimal written) {
            BigDecimal number = written.round(MathContext.DECIMAL64).stripTrailingZeros();
            int exponent = number.precision() - number.scale() - 1;
            return exponent < -4 || exponent >= 6
                    ? String.format(Locale.ROOT, "%." + (number.precision() - 1) + "e", number.doubleValue())
                    : number.toPlainString();
        }
        return value == null ? "<nil>" : value;
    }

    /** A tag that is no parameter stays as it is. */
    private static String replaceTags(GoTemplates.Call call) {
        return TAG.matcher(call.template())
                .replaceAll(tag -> Matcher.quoteReplacement(
                        call.data().get(tag.group(1).strip()) instanceof String value ? value : tag.group()));
    }

    private static @Nullable Object rewritten(@Nullable Object value, UnaryOperator<String> rewrite) {
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(String.valueOf(rewritten(key, rewrite)), rewritten(item, rewrite)));
            // The controller loses a key whose value is null, so that it does not unset a chart's default.
            copy.values().removeIf(Objects::isNull);
            return copy;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> rewritten(item, rewrite)).toList();
        }
        return value instanceof String text && text.contains("{{") ? rewrite.apply(text) : value;
    }
}
