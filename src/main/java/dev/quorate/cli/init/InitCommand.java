package dev.quorate.cli.init;

import dev.quorate.check.policy.PolicyFile;
import dev.quorate.check.rule.Phrases;
import dev.quorate.cli.input.InputOptions;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.input.PolicyFinder;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ProgressLine;
import dev.quorate.cli.io.Terminal;
import dev.quorate.report.TextReport;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import dev.quorate.source.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a first .quorate.yaml, and print the snippet for the pipeline.")
public final class InitCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Default: the top of the Git repository, or else the current folder.")
    @Nullable
    String given;

    private final Terminal terminal;

    public InitCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Path folder = folder();
        new PolicyFinder(folder, folder)
                .nearest(it -> Files.exists(it, LinkOption.NOFOLLOW_LINKS))
                .ifPresent(existing -> {
                    throw new SourceException(existing + " exists already, and was left as it is");
                });
        RepositorySurvey survey = survey(folder);
        survey.missingProgram().ifPresent(message -> {
            throw new SourceException(message + "\nNothing was written, since that part could not be looked into.");
        });
        Path file = folder.resolve(PolicyFile.NAME);
        Map<String, String> exclusions = survey.exclusions();
        write(file, FirstPolicy.text(exclusions, survey.chartsWantingValues()), StandardOpenOption.CREATE_NEW);
        RepositorySurvey result = exclusions.isEmpty() ? survey : survey(folder);
        // A file with a broken document may also deploy an ensemble that is declared elsewhere.
        if (result.ensembles() < survey.ensembles() || result.likelyEnsembles() < survey.likelyEnsembles()) {
            exclusions.keySet().removeIf(survey::holdsObjects);
            write(
                    file,
                    FirstPolicy.text(exclusions, survey.chartsWantingValues()),
                    StandardOpenOption.TRUNCATE_EXISTING);
            result = survey(folder);
        }
        report(file, exclusions.size(), result);
        return ExitCode.PASSED;
    }

    private Path folder() {
        ManifestFinder.Root root =
                ManifestFinder.Root.of(Objects.requireNonNullElse(given, "."), terminal.workingDirectory());
        if (!root.folder()) {
            throw new SourceException(given + " is not a folder");
        }
        return given == null ? Repository.topAbove(root.real()).orElse(root.real()) : root.real();
    }

    private RepositorySurvey survey(Path folder) {
        Terminal there = new Terminal(
                terminal.in(),
                terminal.out(),
                terminal.err(),
                terminal.outIsScreen(),
                terminal.errIsScreen(),
                terminal.environment(),
                folder,
                terminal.clock());
        try (ProgressLine progress = new ProgressLine(terminal)) {
            Inputs inputs = new Inputs(new InputOptions(), there, progress);
            return new RepositorySurvey(ManifestFinder.toPosix(folder), inputs.files(), inputs.survey());
        }
    }

    private static void write(Path file, String text, StandardOpenOption mode) {
        try {
            Files.writeString(file, text, mode);
        } catch (IOException e) {
            throw new SourceException("cannot write " + file, e);
        }
    }

    private void report(Path file, int exclusions, RepositorySurvey survey) {
        String fetch = survey.needsFetch() ? " --fetch" : "";
        terminal.printLine("Wrote %s, with %s."
                .formatted(terminal.workingDirectory().relativize(file), Phrases.count(exclusions, "exclusion")));
        terminal.printLine("Found %s. `quorate list%s` names each, and what could not be looked into."
                .formatted(Phrases.count(survey.ensembles(), "ensemble"), fetch));
        if (survey.needsFetch()) {
            terminal.printLine(
                    "Remote charts or bases likely hold more, so pass --fetch. The snippet below pulls them.");
        }
        survey.chartsWantingValues()
                .keySet()
                .forEach(chart -> terminal.printLine(
                        "The chart %s likely holds an ensemble, and does not render. Fill in its entry under charts."
                                .formatted(chart)));
        survey.failures()
                .forEach(it -> terminal.printLine("Put %s right, since it may bear on an ensemble and stops lint. %s"
                        .formatted(TextReport.placeOf(it), it.message())));
        terminal.out()
                .print("\n"
                        + Pipeline.of(Objects.requireNonNull(file.getParent())).advice(survey.needsFetch()));
    }
}
