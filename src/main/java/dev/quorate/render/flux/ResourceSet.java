package dev.quorate.render.flux;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.render.program.GoTemplates;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.GeneratedSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** A ResourceSet of the Flux Operator, as the objects that it makes for each of its inputs. */
record ResourceSet(FluxReferences references) {
    private static final int MOST_OBJECTS = 10_000;
    private static final Pattern ACTION = Pattern.compile("(?s)<<(.*?)>>|\\{\\{");
    private static final Pattern INPUTS = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|(?<![\\w.$])inputs\\b");

    RenderTarget target() {
        Field spec = references.spec();
        List<UnsupportedSource> unexpanded = new ArrayList<>();
        List<Map<String, Object>> inputs =
                new ArrayList<>(spec.get("inputs").mapItems(it -> input(it, references.object())));
        for (Field reference : spec.get("inputsFrom").items()) {
            Map<String, Object> named = LenientYaml.map(reference);
            named.putIfAbsent("kind", "ResourceSetInputProvider");
            references
                    .find(LenientYaml.field(named))
                    .filter(it -> it.read().get("spec", "type").is("Static"))
                    .ifPresentOrElse(
                            provider -> inputs.add(input(provider.read().get("spec", "defaultValues"), provider)),
                            () -> unexpanded.add(unknown(
                                    "it takes inputs from a provider that asks a server, or is not among the files")));
        }
        String manifests = "";
        try {
            if (spec.get("inputStrategy", "name").is("Permute")) {
                throw new RenderException("Quorate does not permute its inputs");
            }
            manifests = fill(inputs.isEmpty() && unexpanded.isEmpty() ? List.of(Map.of()) : inputs);
        } catch (RenderException e) {
            if (e.reason() == RenderException.Reason.LIMIT) {
                throw e;
            }
            unexpanded.add(unknown(e.clause()));
        }
        return references.target(
                new GeneratedSource(manifests, List.of(), unexpanded), Optional.empty(), Optional.empty(), true);
    }

    private UnsupportedSource unknown(String clause) {
        return UnsupportedSource.of(
                references.object().id().name(),
                references.spec(),
                clause,
                "Lint what `flux-operator build resourceset` prints beside it.");
    }

    private static Map<String, Object> input(Field values, Manifest provider) {
        Map<String, Object> input = LenientYaml.map(values);
        input.putIfAbsent("id", "0");
        input.put(
                "provider",
                new TreeMap<>(Map.of(
                        "apiVersion",
                        provider.apiVersion(),
                        "kind",
                        provider.id().kind(),
                        "name",
                        provider.id().name(),
                        "namespace",
                        provider.id().namespace())));
        return input;
    }

    /** Of objects with the same name, the first counts. */
    private String fill(List<Map<String, Object>> inputs) {
        Field spec = references.spec();
        List<String> templates = Stream.concat(Stream.of(spec), spec.get("steps").items().stream())
                .flatMap(it -> Stream.concat(
                        it.get("resources").items().stream().map(ResourceSet::asYaml),
                        it.get("resourcesTemplate").scalar().stream()))
                .map(ResourceSet::asGoTemplate)
                .toList();
        if ((long) templates.size() * inputs.size() > MOST_OBJECTS) {
            throw new RenderException(
                    "it makes more than the limit of %,d objects".formatted(MOST_OBJECTS),
                    RenderException.Reason.LIMIT);
        }
        List<String> texts = new GoTemplates(references.context().programs(), GoTemplates.Tool.FLUX)
                .fill(templates.stream()
                        .flatMap(template -> inputs.stream().map(input -> new GoTemplates.Call(template, input)))
                        .toList());
        Map<ObjectId, String> objects = new LinkedHashMap<>();
        for (String text : texts) {
            ManifestFile file = ManifestParser.parse(SourceText.of("", text), null);
            if (text.contains(GoTemplates.NO_VALUE) || !file.broken().isEmpty()) {
                throw new RenderException(
                        file.broken().isEmpty()
                                ? "its template uses an input that is not there"
                                : "its template gives no YAML");
            }
            file.manifests().stream()
                    .filter(it ->
                            !it.annotation("fluxcd.controlplane.io/reconcile").equals(Optional.of("disabled")))
                    .forEach(it -> objects.putIfAbsent(it.id(), YamlWriter.of(LenientYaml.map(it.read()))));
        }
        return String.join("---\n", objects.values());
    }

    /** The operator fills in the text, with quotes only where YAML needs them, so a placeholder may become a number. */
    private static String asYaml(Field resource) {
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        return new Yaml(style).dump(LenientYaml.map(resource));
    }

    /** From the operator's own delimiters, and its function that gives the input. */
    private static String asGoTemplate(String template) {
        return ACTION.matcher(template)
                .replaceAll(action -> Matcher.quoteReplacement(
                        action.group(1) == null
                                ? "{{ \"{{\" }}"
                                : "{{"
                                        + INPUTS.matcher(action.group(1))
                                                .replaceAll(it -> Matcher.quoteReplacement(
                                                        it.group().equals("inputs") ? "$" : it.group()))
                                        + "}}"));
    }
}
