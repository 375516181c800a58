package dev.quorate.render.flux;

import dev.quorate.check.policy.Glob;
import dev.quorate.check.policy.PolicyException;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.FileText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that Flux leaves out of a Git source, by its {@code .sourceignore} files and its {@code ignore} field. */
final class SourceIgnore {
    private static final String FILE = ".sourceignore";

    private record Rule(String folder, Glob pattern, boolean keeps) {}

    private SourceIgnore() {}

    /** Those below the folder. As in Git, the last pattern that matches a file decides. */
    static Set<String> below(String folder, DeployerContext.Checkout checkout, String field) {
        List<String> files = checkout.tree().list(folder);
        List<Rule> rules = new ArrayList<>();
        Stream.concat(
                        PosixPaths.upwards(folder, checkout.top()).map(it -> PosixPaths.resolve(it, FILE)),
                        Stream.concat(
                                Stream.of(checkout.resolve(FILE)),
                                files.stream().filter(it -> it.endsWith("/" + FILE))))
                .distinct()
                .sorted(Comparator.comparingInt(String::length))
                .forEach(path -> checkout.tree()
                        .file(path)
                        .ifPresent(bytes -> rules.addAll(rulesIn(FileText.of(path, bytes), PosixPaths.parent(path)))));
        rules.addAll(rulesIn(field, checkout.top()));
        return files.stream()
                .filter(file -> rules.stream()
                        .filter(rule -> PosixPaths.relative(file, rule.folder)
                                .filter(rule.pattern::matches)
                                .isPresent())
                        .reduce((earlier, later) -> later)
                        .filter(rule -> !rule.keeps)
                        .isPresent())
                .collect(Collectors.toSet());
    }

    private static List<Rule> rulesIn(String text, String folder) {
        try {
            return text.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> new Rule(folder, Glob.ofPath(line.replaceFirst("^!+", "")), line.startsWith("!")))
                    .toList();
        } catch (PolicyException e) {
            throw new RenderException("among the files that its source ignores, " + e.getMessage());
        }
    }
}
