package dev.quorate.standin;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The ports and disks of members that run inside a test. */
public final class Loopback {
    /** A name, since certificates are issued for names. */
    public static final String HOST = "localhost";

    // Below the ephemeral range, so that no outgoing connection takes the port of a stopped member.
    private static final int FIRST = 12_000;
    private static final int COUNT = 18_000;
    private static final AtomicInteger NEXT =
            new AtomicInteger((int) (ProcessHandle.current().pid() * 997 % COUNT));

    private Loopback() {}

    public static Address freeAddress() {
        for (int tries = 0; tries < COUNT; tries++) {
            int port = FIRST + NEXT.getAndIncrement() % COUNT;
            try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return new Address(HOST, probe.getLocalPort());
            } catch (IOException e) {
                // Taken.
            }
        }
        throw new IllegalStateException("no port is free");
    }

    /** Accepts connections and never answers. */
    public static Listener silence(Address address) throws IOException {
        return new Listener(address, socket -> socket.getInputStream().transferTo(OutputStream.nullOutputStream()));
    }

    public static void wipe(Path disk) throws IOException {
        if (Files.exists(disk)) {
            try (Stream<Path> files = Files.walk(disk)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
