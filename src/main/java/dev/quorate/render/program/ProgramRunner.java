package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.source.SourceException;
import dev.quorate.source.TemporaryFolder;
import dev.quorate.source.git.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a program in a folder of its own, within limits of time and output. */
record ProgramRunner(RenderOptions options) {
    private static final int LONGEST_COMPLAINT = 600;
    private static final int POLL_MILLISECONDS = 50;
    private static final String NO_SERVER = "http://127.0.0.1:0";

    /** Takes what a program has left. */
    interface Harvest<T> {
        T from(Path output, Path workingDirectory) throws IOException;
    }

    <T> T run(Invocation invocation, Harvest<T> harvest) {
        String name = invocation.command().get(0);
        List<String> command = require(invocation.command());
        try (TemporaryFolder scratch = TemporaryFolder.create()) {
            Path copy = scratch.fill("copy", invocation.files());
            File out = scratch.folder().resolve("out").toFile();
            File err = scratch.folder().resolve("err").toFile();
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(copy.toFile())
                    .redirectOutput(out)
                    .redirectError(err);
            builder.environment().clear();
            builder.environment()
                    .putAll(
                            invocation.variables().isPresent()
                                    ? invocation.variables().get()
                                    : environment(scratch));
            Process process = TemporaryFolder.start(builder);
            process.getOutputStream().close();
            await(process, name, () -> out.length() + err.length());
            if (process.exitValue() != 0) {
                throw new RenderException(
                        name + " says: " + complaint(new String(Files.readAllBytes(err.toPath()), UTF_8), copy));
            }
            return harvest.from(out.toPath(), copy);
        } catch (IOException e) {
            throw new SourceException("cannot run " + name, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SourceException("interrupted while waiting for " + name);
        }
    }

    /** With no plugin and no cluster, and without --fetch no Git. The user's credentials for repositories stay. */
    private Map<String, String> environment(TemporaryFolder scratch) throws IOException {
        Path folder = scratch.folder();
        Map<String, String> environment = new HashMap<>(options.environment());
        String nothing = scratch.fill("nothing", Map.of()).toString();
        environment
                .keySet()
                .removeIf(name -> name.matches("GIT_(DIR|WORK_TREE|INDEX_FILE)|HELM_(DEBUG|NAMESPACE|KUBE.*)"));
        if (!options.fetch()) {
            // Should an address get past the stagers, it leads nowhere.
            environment.keySet().removeIf(name -> name.matches("(?i)(https?|no)_proxy"));
            environment.putAll(Map.of("HTTP_PROXY", NO_SERVER, "HTTPS_PROXY", NO_SERVER));
        }
        environment.putAll(Map.of(
                "HELM_PLUGINS",
                nothing,
                "HELM_NO_PLUGINS",
                "1",
                "HELM_CACHE_HOME",
                folder.resolve("cache").toString(),
                "KUSTOMIZE_PLUGIN_HOME",
                nothing,
                "KUBECONFIG",
                nothing + "/config",
                "TMPDIR",
                folder.toString(),
                "GIT_TERMINAL_PROMPT",
                "0",
                "GIT_ALLOW_PROTOCOL",
                options.fetch() ? Repository.PROTOCOLS : "none"));
        return environment;
    }

    private void await(Process process, String name, LongSupplier written) throws InterruptedException {
        long deadline = System.nanoTime() + options.limit().toNanos();
        try {
            while (true) {
                boolean ended = process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                if (written.getAsLong() > InputLimits.FILE_BYTES) {
                    throw new RenderException(
                            "%s prints more than the limit of %d MiB".formatted(name, InputLimits.FILE_MEBIBYTES),
                            RenderException.Reason.LIMIT);
                }
                if (ended) {
                    return;
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new RenderException(
                            "%s did not finish in %d s, which --render-timeout raises"
                                    .formatted(name, options.limit().toSeconds()),
                            RenderException.Reason.LIMIT);
                }
            }
        } finally {
            TemporaryFolder.stop(process);
        }
    }

    private static String complaint(String text, Path copy) {
        String line = text.lines()
                .filter(it -> !it.matches("(?i)(# warning|use --debug|level=(warn|info)).*"))
                .collect(Collectors.joining(" "))
                .replace(copy.toString(), "")
                .replaceAll("\\s+", " ")
                .replaceAll("\\S*/(quorate-\\d+|kustomize-helm-\\d+)\\S*", "...")
                .replaceAll(
                        "accumulating \\w+: accumulation err='.*?is a directory': |recursed accumulation of path '[^']*': ",
                        "")
                .replaceAll("unknown anchor '.*?' referenced", "a value starts with a star and is not quoted")
                .replaceFirst("(?i)^error: ", "")
                .strip();
        return line.length() > LONGEST_COMPLAINT
                ? line.substring(0, LONGEST_COMPLAINT / 2) + " ... "
                        + line.substring(line.length() - LONGEST_COMPLAINT / 2)
                : line;
    }

    /** The command with its program's full path. */
    List<String> require(List<String> command) {
        String name = command.get(0);
        Optional<List<String>> direct = find(name)
                .map(path ->
                        Stream.concat(Stream.of(path), command.stream().skip(1)).toList());
        return direct.or(() -> find("kubectl")
                        .filter(it -> name.equals("kustomize"))
                        .map(path -> Stream.concat(
                                        Stream.of(path, name), command.stream().skip(2))
                                .toList()))
                .orElseThrow(() -> new RenderException(
                        (name.equals("kustomize") ? "neither kustomize nor kubectl is" : name + " is not")
                                + " on the PATH",
                        RenderException.Reason.MISSING_PROGRAM));
    }

    /** A relative entry of the PATH would find a program in the repository under review. */
    private Optional<String> find(String name) {
        return Arrays.stream(options.environment().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .map(File::getPath)
                .findFirst();
    }
}
