package dev.quorate.standin;

import java.io.IOException;
import java.time.Instant;

/** Runs a stand-in as a container's process. */
public final class Foreground {
    public interface Server {
        /** One line. Throws once the server has failed for good. */
        String describe() throws Refusal;

        /** What SIGTERM does. */
        void terminate() throws IOException, InterruptedException;
    }

    private Foreground() {}

    /** Logs every change of state, and returns only by throwing. */
    public static void run(Server server) throws Refusal, InterruptedException {
        Thread hook = new Thread(() -> {
            try {
                server.terminate();
            } catch (IOException | InterruptedException e) {
                System.err.println("unclean shutdown: " + e);
            }
            // The real servers exit with 0 where Java would with 143.
            Runtime.getRuntime().halt(0);
        });
        Runtime.getRuntime().addShutdownHook(hook);
        System.err.println("This is a test stand-in, not the real server.");
        try {
            for (String last = ""; ; Thread.sleep(500)) {
                String state = server.describe();
                if (!state.equals(last)) {
                    System.err.println(Instant.now() + " " + state);
                }
                last = state;
            }
        } finally {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }
}
