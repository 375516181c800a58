package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cli.io.ReportOptions;
import dev.quorate.cli.io.Terminal;
import dev.quorate.model.sample.Samples;
import dev.quorate.source.TemporaryFolder;
import dev.quorate.webhook.warmup.ServerTraining;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Does one kind of work on the samples, so that the JVM can cache what that loads. */
public final class Training {
    private final Path folder;
    private final Terminal terminal;

    Training(Path folder, Writer output) {
        PrintWriter printer = new PrintWriter(output);
        this.folder = folder;
        this.terminal = new Terminal(
                InputStream.nullInputStream(),
                printer,
                printer,
                false,
                false,
                Map.of("PATH", System.getenv().getOrDefault("PATH", "")),
                folder,
                Clock.systemUTC());
    }

    /** Takes {@code files}, {@code repository}, {@code commands} or {@code server}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Locale.setDefault(Locale.US);
        HeadStart.begin();
        Terminal.ofProcess().out().flush();
        try (TemporaryFolder scratch = TemporaryFolder.create()) {
            new Training(scratch.folder(), Writer.nullWriter()).run(arguments[0]);
        }
        System.exit(0);
    }

    void run(String work) throws IOException, InterruptedException {
        save("before/all.yaml", Samples.manifests());
        save("policy.yaml", Samples.policy());
        List<String> edits = Samples.edited();
        for (int at = 0; at < edits.size(); at++) {
            save("after/" + at + "/all.yaml", edits.get(at));
            quorate("lint after/" + at + " --before before");
        }
        quorate("lint after --fetch --exclude=/none");
        quorate("lint after/2/all.yaml");
        switch (work) {
            case "files" -> quorate("lint after/2 --format json");
            case "repository" -> repository();
            case "commands" -> {
                commands();
                repository();
            }
            case "server" -> {
                quorate("webhook --port=-1");
                ServerTraining.run(terminal.clock());
            }
            default -> throw new IllegalArgumentException("there is no such work as " + work);
        }
    }

    private void repository() throws IOException, InterruptedException {
        for (ReportOptions.Format format : ReportOptions.Format.values()) {
            quorate("lint after/2 --before before --format " + format);
        }
        quorate("lint after/1 --before before --policy policy.yaml --report=sarif=report");
        save("base/kustomization.yaml", "resources: [../before/all.yaml]\n");
        save("chart/Chart.yaml", "{apiVersion: v2, name: sample, version: 1.0.0}\n");
        save("chart/templates/all.yaml", Samples.manifests());
        if (git("init") && git("add --all") && git("-c user.name=q -c user.email=q@localhost commit --message=q")) {
            save("before/all.yaml", Samples.edited().get(2));
            save("chart/templates/all.yaml", Samples.edited().get(1));
            quorate("lint --base HEAD");
        }
    }

    private void commands() throws IOException {
        save("rules.yaml", Samples.policy() + Samples.customRules());
        for (String line : List.of(
                "--version",
                "lint after/1 --before before --no-render --format json --policy policy.yaml",
                "lint after/1 --before before --policy rules.yaml",
                "plan after/0 --before before",
                "list before",
                "explain even-voters",
                "fix after/2 --diff --suggested",
                "fix after/2 --before before --suggested")) {
            quorate(line);
        }
    }

    private void quorate(String line) {
        Main.run(terminal, line.split(" ", -1));
    }

    private void save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text, UTF_8);
    }

    /** None of the user's settings or hooks apply. An image may have no Git. */
    private boolean git(String line) throws InterruptedException {
        ProcessBuilder git = new ProcessBuilder(("git " + line).split(" ", -1))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        git.environment().keySet().retainAll(terminal.environment().keySet());
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        try {
            return TemporaryFolder.start(git).waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
