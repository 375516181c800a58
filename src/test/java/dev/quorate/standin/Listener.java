package dev.quorate.standin;

import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A port, with a thread for each connection. Closing it cuts them all, as the end of a process would. */
public final class Listener implements Closeable {
    public interface Handler {
        void serve(Socket socket) throws IOException, InterruptedException;
    }

    private final ServerSocket server = new ServerSocket();
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Workers workers = new Workers();
    private final Semaphore accepting = new Semaphore(1);

    public Listener(Address address, Handler handler) throws IOException {
        try {
            server.setReuseAddress(true);
            server.bind(address.resolve());
        } catch (IOException e) {
            server.close();
            throw new Refusal("cannot listen on " + address + ": " + e.getMessage());
        }
        workers.start(() -> accept(handler));
    }

    private void accept(Handler handler) throws IOException, InterruptedException {
        accepting.acquire();
        try {
            while (true) {
                Socket socket = server.accept();
                open.add(socket);
                workers.start(() -> {
                    try (socket) {
                        socket.setTcpNoDelay(true);
                        handler.serve(socket);
                    } finally {
                        open.remove(socket);
                    }
                });
            }
        } finally {
            accepting.release();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        // The port stays taken until the accepting thread has left the kernel.
        accepting.acquireUninterruptibly();
        accepting.release();
        for (Socket socket : open) {
            socket.close();
        }
        workers.close();
    }
}
