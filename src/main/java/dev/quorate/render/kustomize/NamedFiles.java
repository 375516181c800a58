package dev.quorate.render.kustomize;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Stages the files that a kustomization names apart from its resources, such as patches and the input of generators. */
record NamedFiles(StagedFiles stage) {
    static final Pattern REMOTE = Pattern.compile("(?is)([a-z+]+://|git::|[\\w.-]+@[\\w.-]+:|github\\.com[/:]).*");

    /** Keys whose values may name files, at any depth. */
    private static final Set<String> FILE_KEYS = Set.of(
            "path",
            "paths",
            "files",
            "env",
            "envs",
            "crds",
            "configurations",
            "patches",
            "patchesStrategicMerge",
            "valuesFile",
            "additionalValuesFiles",
            "targetFilePath");

    void takeFiles(String folder, Field field, String key) {
        if (field.node() instanceof Mapping) {
            field.entries().stream()
                    .filter(it -> !it.key().equals("valuesInline"))
                    .forEach(entry -> takeFiles(folder, entry, entry.key()));
        } else if (field.node() instanceof Sequence) {
            field.items().forEach(item -> takeFiles(folder, item, key));
        } else if (FILE_KEYS.stream().anyMatch(key::equalsIgnoreCase)) {
            field.scalar()
                    .filter(text -> !text.contains("\n"))
                    .map(text -> key.equalsIgnoreCase("files") ? text.replaceFirst("^[^=]*=", "") : text)
                    .ifPresent(name -> takeFile(folder, name, field));
        }
    }

    private void takeFile(String folder, String name, Field field) {
        // The path of a field specification is no file's.
        if (field.steps().stream().anyMatch(step -> step.toString().matches("fields|.*[fF]ieldSpecs?"))) {
            return;
        }
        if (REMOTE.matcher(name).matches() && !stage.mayFetch()) {
            stage.omit(new Omission(
                    Omission.Kind.SETTINGS, PosixPaths.name(name), "it reads a remote file", Omission.FETCH));
        } else if (!REMOTE.matcher(name).matches() && stage.tree().kind(locate(folder, name)) == SourceTree.Kind.FILE) {
            stage.takePart(locate(folder, name));
        }
    }

    /** Either kind of path would lead out of the copy. */
    static String locate(String folder, String name) {
        String path = PosixPaths.resolve(folder, name);
        if (name.startsWith("/")
                || !PosixPaths.normalise("/copy" + folder + "/" + name).equals("/copy" + path)) {
            throw new RenderException(name + " is outside the repository");
        }
        return path;
    }

    /** Files of passwords are seldom committed, and what a Secret holds bears on no rule. */
    List<Map<String, Object>> withoutLostFiles(String folder, Field generators) {
        return generators.mapItems(generator -> {
            Map<String, Object> kept = LenientYaml.map(generator);
            for (String key : List.of("files", "envs")) {
                kept.computeIfPresent(
                        key,
                        (it, all) -> generator.get(key).texts().stream()
                                .filter(name -> stage.tree().kind(locate(folder, name.replaceFirst("^[^=]*=", "")))
                                        == SourceTree.Kind.FILE)
                                .toList());
            }
            return kept;
        });
    }
}
