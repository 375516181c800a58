package dev.quorate.standin.raft;

import dev.quorate.standin.Address;
import dev.quorate.standin.Refusal;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Calls between stand-ins. Connections are kept, since a TLS handshake costs far more than a call. */
public final class Links implements Closeable {
    public interface Dialer {
        Socket dial(Address address) throws IOException;
    }

    public interface Service {
        Message answer(Message request) throws IOException, InterruptedException;
    }

    private record Link(Socket socket, DataInputStream in) {}

    private final Dialer dialer;
    private final Map<Address, Queue<Link>> idle = new ConcurrentHashMap<>();
    private volatile boolean closed;

    public Links(Dialer dialer) {
        this.dialer = dialer;
    }

    /** Throws {@link Refusal} if the service did. After any other failure the outcome is unknown. */
    public Message call(Address address, Message request, long timeoutMillis) throws IOException {
        if (closed) {
            throw new IOException("stopped");
        }
        Queue<Link> spare = idle.computeIfAbsent(address, unused -> new ConcurrentLinkedQueue<>());
        Link link = spare.poll();
        if (link == null) {
            Socket socket = dialer.dial(address);
            link = new Link(socket, input(socket));
        }
        Message reply;
        try {
            link.socket.setSoTimeout((int) Math.max(1, timeoutMillis));
            link.socket.getOutputStream().write(request.bytes());
            reply = Message.read(link.in);
        } catch (IOException e) {
            spare.add(link);
            drop(spare);
            throw e;
        }
        spare.add(link);
        if (closed) {
            drop(spare);
        }
        return switch (reply.kind()) {
            case "ok" -> reply.from(1);
            case "refused" -> throw new Refusal(reply.text(1));
            default -> throw new IOException(reply.text(1));
        };
    }

    /** Forgets the connections to a process that may have restarted since. */
    void forget(Address address) {
        drop(idle.getOrDefault(address, new ConcurrentLinkedQueue<>()));
    }

    public static void serve(Socket socket, Service service) throws IOException, InterruptedException {
        DataInputStream in = input(socket);
        while (true) {
            Message request = Message.read(in);
            Message reply;
            try {
                reply = Message.of("ok", service.answer(request));
            } catch (IOException e) {
                reply = Message.of(e instanceof Refusal ? "refused" : "failed", String.valueOf(e.getMessage()));
            }
            socket.getOutputStream().write(reply.bytes());
        }
    }

    @Override
    public void close() {
        closed = true;
        idle.values().forEach(Links::drop);
    }

    private static DataInputStream input(Socket socket) throws IOException {
        return new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    private static void drop(Queue<Link> links) {
        for (Link link = links.poll(); link != null; link = links.poll()) {
            try (Socket socket = link.socket) {
                // Closing TLS otherwise waits this long for the other side's goodbye.
                socket.setSoTimeout(1);
            } catch (IOException e) {
                // Already broken.
            }
        }
    }
}
