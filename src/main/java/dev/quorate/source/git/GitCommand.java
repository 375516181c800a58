package dev.quorate.source.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.source.SourceException;
import dev.quorate.source.TemporaryFolder;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Asks the {@code git} program about one repository. */
record GitCommand(Path folder, Map<String, String> environment, Optional<Duration> limit) {
    private static final int BYTES_PER_BATCH = 16 << 20;
    private static final Executor OWN_THREAD = task -> {
        Thread thread = new Thread(task, "git");
        thread.setDaemon(true);
        thread.start();
    };

    /** A hook inherits the first four from its own repository, which need not be the one that holds the paths. */
    private static final List<String> MISLEADING = List.of(
            "GIT_DIR",
            "GIT_COMMON_DIR",
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_LITERAL_PATHSPECS",
            "GIT_GLOB_PATHSPECS",
            "GIT_NOGLOB_PATHSPECS",
            "GIT_ICASE_PATHSPECS");

    /** What a command gave. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record Result(int status, byte[] output, String complaint) {
        boolean succeeded() {
            return status == 0;
        }

        String text() {
            return new String(output, UTF_8);
        }

        /** Of a command that was given {@code -z}. */
        List<String> records() {
            List<String> records = Arrays.asList(text().split("\0", -1));
            return records.subList(0, records.size() - 1);
        }

        /** Of {@code git config -z}. A key without a value is a switch that is on, and counts only where there may be switches. */
        Map<String, String> settings(boolean switches) {
            Map<String, String> settings = new HashMap<>();
            records().stream()
                    .map(it -> it.split("\n", 2))
                    .filter(it -> switches || it.length == 2)
                    .forEach(it -> settings.put(it[0], it.length == 2 ? it[1] : "true"));
            return settings;
        }

        /** Why it failed. */
        String reason() {
            return complaint
                    .lines()
                    .filter(line -> line.startsWith("fatal: "))
                    .findFirst()
                    .orElse(complaint.strip())
                    .replaceFirst("^fatal: ", "");
        }
    }

    interface OutputReader {
        /** Says whether it has heard all. */
        boolean hear(InputStream out) throws IOException;
    }

    GitCommand(Path folder) {
        this(folder, Map.of(), Optional.empty());
    }

    /** For a repository that is not checked out, or with another folder as its working tree. */
    static GitCommand withGitDir(Path gitFolder, Path workTree) {
        return new GitCommand(workTree)
                .with("GIT_DIR", gitFolder.toString())
                .with("GIT_WORK_TREE", workTree.toString());
    }

    GitCommand with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new GitCommand(folder, more, limit);
    }

    GitCommand within(Duration time) {
        return new GitCommand(folder, environment, Optional.of(time));
    }

    /** The answer of a command that has to succeed. */
    Result require(String purpose, String... arguments) {
        Result answer = run(arguments);
        if (!answer.succeeded()) {
            throw new SourceException(purpose + ": " + answer.complaint.strip().replaceFirst("^fatal: ", ""));
        }
        return answer;
    }

    /** What a command prints, if it succeeds. */
    Optional<String> ask(String... arguments) {
        return Optional.of(run(arguments))
                .filter(Result::succeeded)
                .map(it -> it.text().strip());
    }

    Result run(String... arguments) {
        return run("", Integer.MAX_VALUE, arguments);
    }

    /** For a command that was given {@code --stdin -z}. */
    Result runOn(Collection<String> records, String... arguments) {
        return run(joined(records, "\0"), Integer.MAX_VALUE, arguments);
    }

    /** A command that prints as much as {@code most} is stopped there, and has not failed. */
    Result run(String input, int most, String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Result answer = execute(input, arguments, out -> {
            output.writeBytes(out.readNBytes(most));
            return output.size() < most;
        });
        return new Result(output.size() < most ? answer.status : 0, output.toByteArray(), answer.complaint);
    }

    /** Whether the command succeeds, and the reader hears it out. */
    boolean stream(OutputReader reader, String... arguments) {
        AtomicBoolean heard = new AtomicBoolean();
        Result answer = execute("", arguments, out -> {
            heard.set(reader.hear(out));
            return heard.get();
        });
        return heard.get() && answer.succeeded();
    }

    /**
     * Hands over the blobs that Git has or can fetch, by id and a few megabytes at a time. A large one is cut just after
     * {@link InputLimits#UNSCANNED_BYTES}.
     */
    void blobs(List<String> ids, Consumer<Map<String, byte[]>> batches) {
        List<String> unanswered = ids;
        GitCommand git = this;
        while (!unanswered.isEmpty()) {
            List<String> answered = new ArrayList<>();
            git.execute(joined(unanswered, "\n"), new String[] {"cat-file", "--batch"}, out -> {
                for (Map<String, byte[]> batch = batch(out, answered); !batch.isEmpty(); batch = batch(out, answered)) {
                    batches.accept(batch);
                }
                return true;
            });
            // Git gives up at a blob that a partial clone cannot fetch. The rest need not each wait for the remote.
            unanswered = unanswered.subList(Math.min(answered.size() + 1, unanswered.size()), unanswered.size());
            git = with("GIT_ALLOW_PROTOCOL", "none");
        }
    }

    private static Map<String, byte[]> batch(InputStream out, List<String> answered) throws IOException {
        Map<String, byte[]> batch = new HashMap<>();
        for (long held = 0; held < BYTES_PER_BATCH; ) {
            String[] header = line(out).split(" ", 3);
            if (header[0].isEmpty()) {
                break;
            }
            answered.add(header[0]);
            if (header.length == 3) {
                long size = Long.parseLong(header[2]);
                byte[] bytes = out.readNBytes((int) Math.min(size, InputLimits.UNSCANNED_BYTES + 1L));
                out.skipNBytes(size - bytes.length + 1);
                batch.put(header[0], bytes);
                held += bytes.length;
            }
        }
        return batch;
    }

    private static String joined(Collection<String> records, String end) {
        return records.stream().map(it -> it + end).collect(Collectors.joining());
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n' && next >= 0; next = in.read()) {
            line.write(next);
        }
        return line.toString(UTF_8);
    }

    private Result execute(String input, String[] arguments, OutputReader listener) {
        Process process = start(arguments);
        CompletableFuture<String> complaint = drain(process.getErrorStream());
        OWN_THREAD.execute(() -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            } catch (IOException e) {
                // Git has ended early, and its status says why.
            }
        });
        limit.ifPresent(time -> CompletableFuture.delayedExecutor(time.toMillis(), TimeUnit.MILLISECONDS, OWN_THREAD)
                .execute(() -> TemporaryFolder.stop(process)));
        try (InputStream out = new BufferedInputStream(process.getInputStream())) {
            if (!listener.hear(out)) {
                TemporaryFolder.stop(process);
            }
            return new Result(process.waitFor(), new byte[0], complaint.join());
        } catch (IOException e) {
            throw new SourceException("git " + arguments[0], e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SourceException("interrupted while waiting for git");
        } finally {
            TemporaryFolder.stop(process);
        }
    }

    private Process start(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(MISLEADING);
        builder.environment().putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_OPTIONAL_LOCKS", "0"));
        builder.environment().putAll(environment);
        try {
            return TemporaryFolder.start(builder);
        } catch (IOException e) {
            throw new SourceException("cannot run the git program", e);
        }
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException e) {
                        return String.valueOf(e.getMessage());
                    }
                },
                OWN_THREAD);
    }
}
