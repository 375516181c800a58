package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills in Go templates with Sprig's functions, as Argo CD and Flux do, by having Helm's engine run them. */
public record GoTemplates(RenderPrograms programs) {
    /** What Go prints for a key that is not there. */
    public static final String NO_VALUE = "<no value>";

    private static final Pattern ACTION = Pattern.compile("(?s)\\{\\{.*?}}");

    /** A string literal, or a call of one of the two functions that those tools add to Helm's. */
    private static final Pattern CALL = Pattern.compile(
            "\"(?:\\\\.|[^\"\\\\])*+\"|`[^`]*`|(?<![\\w.$])(?:(normalize)|slugify(?:\\s+(\\d{1,4}))?(?:\\s+(true|false))?)\\b");

    private static final String NORMALIZE =
            "{{ regexReplaceAll \"[^-a-z0-9.]\" (lower .) \"-\" | trunc 253 | trimAll \"-.\" }}";

    /** From its longest length, and whether it keeps words whole. */
    private static final String SLUGIFY = """
        {{ $s := regexReplaceAll "[^a-z0-9_]+" (lower .) "-" | trimAll "-_" }}\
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
                                    .replaceAll(it -> Matcher.quoteReplacement(withHelmFunctions(it.group(), names))),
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

    private static String withHelmFunctions(String action, Map<String, String> names) {
        return CALL.matcher(action).replaceAll(it -> {
            if (it.group().matches("(?s)[\"`].*")) {
                return Matcher.quoteReplacement(it.group());
            }
            String body = it.group(1) != null
                    ? NORMALIZE
                    : SLUGIFY.formatted(
                            Objects.requireNonNullElse(it.group(2), "50"),
                            Objects.requireNonNullElse(it.group(3), "true"));
            return "include \"" + define(body, names) + '"';
        });
    }

    private static String define(String body, Map<String, String> names) {
        return names.computeIfAbsent(body, it -> "text" + names.size());
    }
}
