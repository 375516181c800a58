package dev.quorate.cli.init;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run with no baseline shows that a repository's policy needs. Paths start at the folder.
 *
 * @param files as they were before rendering
 */
record RepositorySurvey(String folder, List<ManifestFile> files, Verdict verdict) {
    int ensembles() {
        return verdict.coverage().ensembles();
    }

    long likelyEnsembles() {
        return likely().count();
    }

    /** What ends a run with no verdict. */
    List<Finding> failures() {
        return verdict.findings().stream().filter(FailureMessages::isUnreadable).toList();
    }

    Optional<String> missingProgram() {
        return verdict.coverage().notChecked().stream()
                .filter(it -> it.lack() == Verdict.Lack.PROGRAM)
                .map(Verdict.Unchecked::reason)
                .findFirst();
    }

    /** The paths that end a run with no verdict, and in which nothing suggests an ensemble, each with its fault. */
    Map<String, String> exclusions() {
        Map<String, String> exclusions = new TreeMap<>();
        for (Finding failure : failures()) {
            SourceText file = failure.place().source();
            boolean startsRendering = PosixPaths.name(file.path()).equals(HelmSource.CHART_FILE)
                    || ManifestParser.isKustomization(file.path());
            String path = startsRendering ? PosixPaths.parent(file.path()) : file.path();
            if (!mayHoldEnsemble(path, file.text())) {
                relative(path)
                        .filter(it -> !it.equals("."))
                        .ifPresent(it -> exclusions.putIfAbsent(it, failure.message()));
            }
        }
        return exclusions;
    }

    /** A text that names an ensemble's kind and name may be a patch to it. */
    private boolean mayHoldEnsemble(String path, String text) {
        return likely().anyMatch(it -> PosixPaths.isWithin(it.file().path(), path))
                || verdict.coverage().checked().stream()
                        .map(Verdict.CheckedEnsemble::object)
                        .anyMatch(it -> PosixPaths.isWithin(it.source().path(), path)
                                || (text.contains(it.id().kind())
                                        && Pattern.compile("name\"?:\\s*[\"']?"
                                                        + Pattern.quote(it.id().name()) + "(?![\\w.-])")
                                                .matcher(text)
                                                .find()));
    }

    boolean holdsObjects(String path) {
        return files.stream()
                .anyMatch(file -> file.objects() > 0 && PosixPaths.isWithin(file.path(), folder + "/" + path));
    }

    /** The folders of charts that likely hold an ensemble and that Helm refuses, each with what it says. */
    Map<String, String> chartsWantingValues() {
        Set<String> charts = files.stream()
                .map(ManifestFile::path)
                .filter(it -> PosixPaths.name(it).equals(HelmSource.CHART_FILE))
                .map(PosixPaths::parent)
                .collect(Collectors.toSet());
        Map<String, String> wanting = new TreeMap<>();
        likely().filter(it -> it.lack() == Verdict.Lack.CHART_VALUES)
                .forEach(gap -> charts.stream()
                        .filter(it -> PosixPaths.isWithin(gap.file().path(), it))
                        .max(Comparator.comparingInt(String::length))
                        .flatMap(this::relative)
                        .ifPresent(chart -> wanting.putIfAbsent(chart, gap.reason())));
        return wanting;
    }

    boolean needsFetch() {
        return likely().anyMatch(it -> it.lack() == Verdict.Lack.FETCH);
    }

    private Stream<Verdict.Unchecked> likely() {
        return verdict.coverage().notChecked().stream().filter(Verdict.Unchecked::likelyEnsemble);
    }

    private Optional<String> relative(String path) {
        return path.equals(folder) ? Optional.of(".") : PosixPaths.relative(path, folder);
    }
}
