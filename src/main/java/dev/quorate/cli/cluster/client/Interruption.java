package dev.quorate.cli.cluster.client;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quorate.cli.io.Terminal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into an interrupt, so that work can clear up and say what it leaves behind before the process ends. */
final class Interruption {
    private static final Duration LONGEST_CLEAR_UP = Duration.ofSeconds(15);

    interface Work<T> {
        T run() throws InterruptedException;
    }

    private Interruption() {}

    static <T> T guard(Terminal terminal, String ifInterrupted, Work<T> work) throws InterruptedException {
        Thread worker = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            worker.interrupt();
            try {
                var unused = ended.await(LONGEST_CLEAR_UP.toSeconds(), TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            T result = work.run();
            if (!release(hook)) {
                throw new InterruptedException();
            }
            return result;
        } catch (InterruptedException e) {
            terminal.complain("interrupted. " + ifInterrupted);
            throw e;
        } finally {
            boolean signalled = !release(hook);
            terminal.out().flush();
            terminal.err().flush();
            ended.countDown();
            if (signalled) {
                // The signal gives the exit code, so the command must not return one first.
                Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
            }
        }
    }

    /** The client reports an interrupt as a failed call, and sets the thread's flag again. */
    static void check() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** False if the process is ending already. */
    private static boolean release(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
            return true;
        } catch (IllegalStateException e) {
            return false;
        }
    }
}
