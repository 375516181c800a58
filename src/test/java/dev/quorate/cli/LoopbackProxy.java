package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that tunnels to one port of this machine, whatever it is asked for. */
final class LoopbackProxy implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    LoopbackProxy(int target) throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                tunnel(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), target));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private void tunnel(Socket client, Socket server) throws IOException {
        sockets.addAll(List.of(client, server));
        InputStream in = client.getInputStream();
        StringBuilder head = new StringBuilder();
        for (int c = 0; c >= 0 && head.indexOf("\r\n\r\n") < 0; head.append((char) c)) {
            c = in.read();
        }
        requests.add(head.toString());
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
        var unusedOut = threads.submit(() -> in.transferTo(server.getOutputStream()));
        var unusedBack = threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdown();
    }
}
