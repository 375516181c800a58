package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.render.kustomize.KustomizationEdits;
import dev.quorate.source.SourceTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code kustomize} options of a source. */
record ArgoKustomizeOptions(Field options, BuildEnvironment environment) {
    private static final List<String> SAME_KEYS =
            List.of("namePrefix", "nameSuffix", "namespace", "patches", "components");

    /** What Argo CD's calls of {@code kustomize edit} come to. */
    KustomizationEdits edits(SourceTree tree, String folder) {
        Map<String, Object> additions = KustomizationEdits.copied(options, SAME_KEYS, tree, folder);
        additions.put(
                "images",
                options.get("images").texts().stream()
                        .map(environment::expand)
                        .map(ArgoKustomizeOptions::image)
                        .toList());
        additions.put("replicas", options.get("replicas").mapItems(it -> {
            String count = it.get("count").orEmpty();
            return Map.<String, Object>of(
                    "name", it.name(), "count", count.matches("\\d{1,9}") ? Integer.valueOf(count) : count);
        }));
        Map<String, String> labels = expanded(options.get("commonLabels"), true);
        if (labels.isEmpty() || !options.get("labelWithoutSelector").is("true")) {
            additions.put("commonLabels", labels);
        } else {
            additions.put(
                    "labels",
                    List.of(Map.of(
                            "pairs",
                            labels,
                            "includeTemplates",
                            options.get("labelIncludeTemplates").is("true"))));
        }
        additions.put(
                "commonAnnotations",
                expanded(
                        options.get("commonAnnotations"),
                        options.get("commonAnnotationsEnvsubst").is("true")));
        additions.values().removeIf(value -> value.equals(List.of()) || value.equals(Map.of()) || value.equals(""));
        return new KustomizationEdits(additions, true);
    }

    private Map<String, String> expanded(Field pairs, boolean expands) {
        Map<String, String> values = pairs.scalars();
        values.replaceAll((key, value) -> expands ? environment.expand(value) : value);
        return values;
    }

    /** From {@code [OLD=]NAME[:TAG][@DIGEST]}. */
    private static Map<String, String> image(String written) {
        String wanted = written.substring(written.indexOf('=') + 1);
        String tagged = wanted.replaceFirst("@.*", "");
        String name = tagged.replaceFirst(":[^/]*$", "");
        boolean renames = written.contains("=");
        Map<String, String> image = new LinkedHashMap<>();
        image.put("name", renames ? written.substring(0, written.indexOf('=')) : name);
        image.put("newName", renames ? name : "");
        image.put("newTag", tagged.substring(name.length()).replaceFirst("^:", ""));
        image.put("digest", wanted.substring(tagged.length()).replaceFirst("^@", ""));
        return image;
    }
}
