package dev.quorate.standin;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.Security;

public record Address(String host, int port) {
    private static final int CONNECT_MILLIS = 1000;

    /** Reads {@code host}, {@code host:port} or {@code :port}. */
    public static Address parse(String text, int defaultPort) throws Refusal {
        int colon = text.lastIndexOf(':');
        if (colon < 0 || text.endsWith("]")) {
            return new Address(text, defaultPort);
        }
        String port = text.substring(colon + 1);
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65535) {
            throw new Refusal("invalid port in address " + text);
        }
        return new Address(text.substring(0, colon), Integer.parseInt(port));
    }

    /** A pod comes back at a new address. Call this before the first look-up. */
    public static void neverCacheNames() {
        Security.setProperty("networkaddress.cache.ttl", "0");
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
    }

    /** An empty host is every interface. */
    public InetSocketAddress resolve() throws IOException {
        return host.isEmpty()
                ? new InetSocketAddress(port)
                : new InetSocketAddress(InetAddress.getAllByName(host)[0], port);
    }

    public Socket connect() throws IOException {
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.connect(resolve(), CONNECT_MILLIS);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
