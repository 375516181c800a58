package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills in Go templates with Sprig's functions, as Argo CD and Flux do, by having Helm's engine run them. */
public record GoTemplates(RenderPrograms programs, Tool tool) {
    /** What Go prints for a key that is not there. */
    public static final String NO_VALUE = "<no value>";

    private static final Pattern ACTION = Pattern.compile("(?s)\\{\\{.*?}}");

    private static final String LITERAL = "\"(?:\\\\.|[^\"\\\\])*+\"|`[^`]*`";

    /** A call of one of the two functions that those tools add to Helm's. */
    private static final Pattern CALL =
            outsideLiterals("(?<![\\w.$])(?:(normalize)|slugify(?:\\s+(\\d{1,4}))?(?:\\s+(true|false))?)\\b");

    /** Sprig's reads a list too, and Helm has put its own in that one's place. */
    private static final Pattern FROM_JSON = outsideLiterals("(\\|\\s*)?(?<![\\w.$])fromJson\\b");

    /** Argo CD holds these as maps of strings, in which a key that is not there gives an empty one. */
    private static final Pattern INDEX_OF_STRINGS = outsideLiterals(
            "(?<![\\w.$])index(?=\\s+[$\\w.]*\\.(?:labels|annotations|values)\\s+(?:" + LITERAL + ")\\s*[-|)}])");

    /** A field of one that is not there fails in Helm, and is only missing to Argo CD. */
    private static final Pattern FIELDS = outsideLiterals("(?<![\\w.$)])(\\$\\w*)?((?:\\.[A-Za-z_]\\w*+){2,32})");

    private static final String NORMALIZE =
            "{{ regexReplaceAll \"[^-a-z0-9.]\" (lower .) \"-\" | trunc 253 | trimAll \"-.\" }}";

    /** From its longest length, whether it keeps words whole, and the marks that it keeps. */
    private static final String SLUGIFY = """
        {{ $s := regexReplaceAll "[^a-z0-9%3$s]+" (lower .) "-" | trimAll "-_" }}\
        {{ if and %2$s (gt (len $s) %1$s) }}{{ $s = regexReplaceAll "-[^-]*$" (trunc (add1 %1$s | int) $s) "" }}{{ end }}\
        {{ trunc %1$s $s | trimAll "-" }}""";

    private static final String DRIVER = """
        {{- $input := .Files.Get "input.yaml" | fromYaml -}}
        kind: Texts
        texts:
        {{- range $input.calls }}
          - "{{ include .template (index $input.data (int .data)) | b64enc }}"
        {{- end }}
        """;

    /** Whose templates they are. */
    public enum Tool {
        ARGO_CD,
        FLUX
    }

    /** One template, and what its dot stands for. */
    public record Call(String template, Map<String, Object> data) {}

    /** The texts in the order of the calls, from one run. */
    public List<String> fill(List<Call> calls) {
        if (calls.isEmpty()) {
            return List.of();
        }
        Map<String, String> names = new LinkedHashMap<>();
        Map<Map<String, Object>, Integer> data = new LinkedHashMap<>();
        List<Map<String, Object>> numbered = new ArrayList<>();
        for (Call call : calls) {
            Map<String, Object> entry = new TreeMap<>();
            entry.put(
                    "template",
                    define(
                            ACTION.matcher(call.template)
                                    .replaceAll(it -> Matcher.quoteReplacement(forHelm(it.group(), names))),
                            names));
            entry.put("data", data.computeIfAbsent(call.data, it -> data.size()));
            numbered.add(entry);
        }
        String definitions = names.entrySet().stream()
                .map(it -> "{{ define \"%s\" }}%s{{ end }}\n".formatted(it.getValue(), it.getKey()))
                .collect(Collectors.joining());
        byte[] output = programs.run(new Invocation(
                List.of("helm", "template", "templates", "./chart"),
                Map.of(
                        "/chart/Chart.yaml", "apiVersion: v2\nname: template\nversion: 1.0.0\n".getBytes(UTF_8),
                        "/chart/input.yaml",
                                LenientYaml.bytes(
                                        new TreeMap<>(Map.of("calls", numbered, "data", List.copyOf(data.keySet())))),
                        "/chart/templates/_texts.tpl", definitions.getBytes(UTF_8),
                        "/chart/templates/texts.yaml", DRIVER.getBytes(UTF_8))));
        List<String> texts = LenientYaml.roots(output).stream()
                .flatMap(it -> it.get("texts").texts().stream())
                .map(it -> new String(Base64.getDecoder().decode(it), UTF_8))
                .toList();
        if (texts.size() != calls.size()) {
            throw new RenderException("a template closes a block that it did not open");
        }
        return texts;
    }

    private String forHelm(String written, Map<String, String> names) {
        String action = replace(
                written, FROM_JSON, it -> it.group(1) == null ? "mustFromJson" : "| default \"null\" | mustFromJson");
        if (tool == Tool.ARGO_CD) {
            action = replace(replace(action, INDEX_OF_STRINGS, it -> "get"), FIELDS, GoTemplates::stepByStep);
        }
        return replace(action, CALL, it -> {
            String body = it.group(1) != null
                    ? NORMALIZE
                    : SLUGIFY.formatted(
                            Objects.requireNonNullElse(it.group(2), "50"),
                            Objects.requireNonNullElse(it.group(3), "true"),
                            tool == Tool.FLUX ? "_" : "");
            return "include \"" + define(body, names) + '"';
        });
    }

    /** From {@code $x.a.b} to {@code ($x.a).b}. */
    private static String stepByStep(MatchResult fields) {
        String[] steps = fields.group(2).substring(1).split("\\.", -1);
        return "(".repeat(steps.length - 1) + Objects.requireNonNullElse(fields.group(1), "") + "."
                + String.join(").", steps);
    }

    private static Pattern outsideLiterals(String pattern) {
        return Pattern.compile(LITERAL + "|" + pattern);
    }

    private static String replace(String action, Pattern pattern, Function<MatchResult, String> replacement) {
        return pattern.matcher(action)
                .replaceAll(it -> Matcher.quoteReplacement(
                        it.group().matches("(?s)[\"`].*") ? it.group() : replacement.apply(it)));
    }

    private static String define(String body, Map<String, String> names) {
        return names.computeIfAbsent(body, it -> "text" + names.size());
    }
}
