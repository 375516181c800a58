package dev.quorate.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A temporary folder. Neither it nor a program that was started here outlives the run, however that ends. */
public final class TemporaryFolder implements AutoCloseable {
    /** A program that has just been killed may still finish a write. */
    private static final int MOST_REMOVALS = 5;

    private static final int LONGEST_DEATH_SECONDS = 5;

    private static final ReadWriteLock ENDING = new ReentrantReadWriteLock();
    private static final Set<Path> FOLDERS = ConcurrentHashMap.newKeySet();
    private static final Set<Process> PROGRAMS = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFolder::end, "scratch"));
        } catch (IllegalStateException alreadyEnding) {
            while (true) {
                LockSupport.park();
            }
        }
    }

    /** Work on files. */
    interface Step<T> {
        T run() throws IOException;
    }

    private final Path folder;

    private TemporaryFolder(Path folder) {
        this.folder = folder;
    }

    public static TemporaryFolder create() throws IOException {
        return createIn(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public static TemporaryFolder createIn(Path parent) throws IOException {
        return uninterrupted(() -> {
            Path folder = Files.createTempDirectory(parent, "quorate-").toRealPath();
            FOLDERS.add(folder);
            return new TemporaryFolder(folder);
        });
    }

    public Path folder() {
        return folder;
    }

    /** Makes a folder inside it, with these files by their relative paths. */
    public Path fill(String name, Map<String, byte[]> files) throws IOException {
        return uninterrupted(() -> {
            Path inside = Files.createDirectory(folder.resolve(name));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path place = inside.resolve(
                        Path.of("/", file.getKey()).normalize().toString().substring(1));
                Files.createDirectories(place.resolveSibling(""));
                Files.write(place, file.getValue());
            }
            return inside;
        });
    }

    public static Process start(ProcessBuilder program) throws IOException {
        return uninterrupted(() -> {
            PROGRAMS.removeIf(it -> !it.isAlive());
            Process process = program.start();
            PROGRAMS.add(process);
            return process;
        });
    }

    /**
     * Ends it if it still runs, with all that it has started. If the run is ending this never returns, so that a program
     * that was killed for that is not reported to have failed.
     */
    public static void stop(Process process) {
        ENDING.readLock().lock();
        try {
            kill(process);
        } finally {
            ENDING.readLock().unlock();
        }
    }

    @Override
    public void close() {
        remove(folder);
        FOLDERS.remove(folder);
    }

    /** A signal waits for a step that has begun, and none begins after it. */
    static <T> T uninterrupted(Step<T> step) throws IOException {
        ENDING.readLock().lock();
        try {
            return step.run();
        } finally {
            ENDING.readLock().unlock();
        }
    }

    /** Other threads run on until the JVM halts, so the lock is never given back. */
    public static void end() {
        ENDING.writeLock().lock();
        PROGRAMS.forEach(TemporaryFolder::kill);
        FOLDERS.forEach(TemporaryFolder::remove);
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            // They are no longer its descendants once it has gone, and it must not answer their death with new ones.
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            try {
                // Not onExit, which needs a thread of the common pool, where all may be waiting for the lock.
                process.waitFor(LONGEST_DEATH_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static void remove(Path folder) {
        for (int attempt = 0; attempt < MOST_REMOVALS && Files.exists(folder); attempt++) {
            delete(folder.toFile());
        }
    }

    private static void delete(File file) {
        File[] children = Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS) ? file.listFiles() : null;
        for (File child : children == null ? new File[0] : children) {
            delete(child);
        }
        file.delete();
    }
}
