package dev.quorate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Asks the {@code git} program about one repository. Nothing here writes to it. */
final class Git {
    private static final Executor OWN_THREAD = task -> {
        Thread thread = new Thread(task, "git");
        thread.setDaemon(true);
        thread.start();
    };

    /** One entry of a commit's tree, with its path from the top of the repository. */
    record Blob(String mode, String id, long size, String path) {
        boolean isLink() {
            return mode.equals("120000");
        }

        boolean isSubmodule() {
            return mode.equals("160000");
        }
    }

    private record Answer(int status, String output, String complaint) {}

    private final Path folder;

    Git(Path folder) {
        this.folder = folder;
    }

    /** The output of a command that has to succeed. */
    String require(String purpose, String... arguments) {
        Answer answer = run(arguments);
        if (answer.status != 0) {
            throw new SourceException(purpose + ": " + answer.complaint.strip().replaceFirst("^fatal: ", ""));
        }
        return answer.output;
    }

    /** The one line that a command prints, if it succeeds. */
    Optional<String> ask(String... arguments) {
        Answer answer = run(arguments);
        return answer.status == 0 ? Optional.of(answer.output.strip()) : Optional.empty();
    }

    List<Blob> tree(String commit) {
        List<Blob> blobs = new ArrayList<>();
        String listing = require(
                "cannot list commit " + commit + " in " + folder, "ls-tree", "-r", "-l", "-z", "--full-tree", commit);
        for (String line : listing.split("\0", -1)) {
            int tab = line.indexOf('\t');
            if (tab > 0) {
                String[] columns = line.substring(0, tab).split(" ", 4);
                String size = columns[3].strip();
                blobs.add(new Blob(
                        columns[0],
                        columns[2],
                        Character.isDigit(size.charAt(0)) ? Long.parseLong(size) : 0,
                        line.substring(tab + 1)));
            }
        }
        return blobs;
    }

    /** The files of the working tree that differ from the commit or are new, from the top of the repository. */
    List<String> changedSince(String commit) {
        String changed = require("cannot compare with " + commit, "diff-index", "--name-only", "-z", commit);
        String added = require("cannot list new files", "ls-files", "--others", "--exclude-standard", "-z");
        return Arrays.stream((changed + added).split("\0", -1))
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
    }

    /** The contents of these blobs, in order. */
    List<byte[]> contents(List<Blob> blobs) {
        Process process = start("cat-file", "--batch", "--buffer");
        CompletableFuture<String> complaint = drain(process.getErrorStream());
        OWN_THREAD.execute(() -> {
            try (OutputStream in = process.getOutputStream()) {
                for (Blob blob : blobs) {
                    in.write((blob.id + "\n").getBytes(UTF_8));
                }
            } catch (IOException e) {
                // Git has ended early, and the reader below says why.
            }
        });
        List<byte[]> contents = new ArrayList<>();
        try (InputStream out = new BufferedInputStream(process.getInputStream())) {
            for (Blob blob : blobs) {
                String[] header = line(out).split(" ", 3);
                if (header.length < 3) {
                    throw new SourceException("Git does not have the baseline of " + blob.path + "; run git fetch");
                }
                contents.add(out.readNBytes(Integer.parseInt(header[2])));
                line(out);
            }
            return contents;
        } catch (IOException e) {
            process.destroy();
            throw new SourceException(
                    "cannot read the baseline from Git: " + complaint.join().strip(), e);
        } finally {
            process.destroy();
        }
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("its output ended early");
            }
            line.write(next);
        }
        return line.toString(UTF_8);
    }

    private Answer run(String... arguments) {
        Process process = start(arguments);
        CompletableFuture<String> complaint = drain(process.getErrorStream());
        try (InputStream out = process.getInputStream()) {
            process.getOutputStream().close();
            String output = new String(out.readAllBytes(), UTF_8);
            return new Answer(process.waitFor(), output, complaint.join());
        } catch (IOException e) {
            throw new SourceException("git " + arguments[0], e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SourceException("interrupted while waiting for git");
        }
    }

    private Process start(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // A hook inherits these from its own repository, which need not be the one that holds the paths.
        builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        builder.environment().put("GIT_TERMINAL_PROMPT", "0");
        try {
            return builder.start();
        } catch (IOException e) {
            throw new SourceException("--base needs the git program", e);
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
