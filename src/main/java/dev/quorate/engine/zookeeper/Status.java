package dev.quorate.engine.zookeeper;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * A serving member's answer to {@code srvr}. It is a claim: a member that is cut off repeats it for some seconds.
 *
 * @param zxid its last transaction: an epoch in the upper half and a counter in the lower
 */
record Status(boolean leader, long zxid) {
    private static final Pattern SERVING =
            Pattern.compile("^Zxid: 0x([0-9a-f]{1,15})\\RMode: (leader|follower|observer)$", Pattern.MULTILINE);
    private static final int LONGEST_REPLY = 4096;

    /** Throws if the member does not serve, with the reason as its message. */
    static Status ask(Server server, String address, Optional<SSLContext> tls, Duration limit) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        String reply;
        try (Socket plain = new Socket()) {
            plain.setTcpNoDelay(true);
            plain.setSoTimeout((int) limit.toMillis());
            plain.connect(new InetSocketAddress(address, server.clientPort()), (int) limit.toMillis());
            Socket socket = tls.isPresent() ? secure(plain, server, tls.get()) : plain;
            socket.getOutputStream().write("srvr".getBytes(US_ASCII));
            reply = read(socket.getInputStream(), deadline);
        } catch (IOException e) {
            throw new IOException("it does not answer (" + e.getMessage() + ")", e);
        }
        Matcher serving = SERVING.matcher(reply);
        if (!serving.find()) {
            throw new IOException(
                    reply.contains("not currently serving") ? "it has no leader" : "its answer is not understood");
        }
        return new Status(serving.group(2).equals("leader"), Long.parseLong(serving.group(1), 16));
    }

    /** 0 if it is ahead, or in another epoch, where counters cannot be compared. */
    long lagBehind(Status other) {
        return zxid >> 32 == other.zxid >> 32 ? Math.max(0, other.zxid - zxid) : 0;
    }

    private static Socket secure(Socket plain, Server server, SSLContext tls) throws IOException {
        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, server.host(), plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    private static String read(InputStream in, long deadline) throws IOException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        byte[] buffer = new byte[LONGEST_REPLY];
        int length;
        while (reply.size() < LONGEST_REPLY && (length = in.read(buffer)) >= 0) {
            if (System.nanoTime() - deadline > 0) {
                throw new SocketTimeoutException("Read timed out");
            }
            reply.write(buffer, 0, length);
        }
        return reply.toString(US_ASCII);
    }
}
