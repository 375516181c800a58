package dev.quorate.cluster.driver.zkwire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.HandshakeFailures;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * Sends a four-letter word, and reads the reply to its end.
 *
 * @param host the name that its certificate must have; empty if the authority is enough
 */
public record FourLetterWords(String host, String address, int port, Optional<SSLContext> tls, Duration limit) {
    private static final int LONGEST_REPLY = 65_536;

    /** A failure's message is a clause about the member. */
    public String ask(String word) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        try (Socket plain = new Socket()) {
            plain.setTcpNoDelay(true);
            plain.setSoTimeout((int) limit.toMillis());
            plain.connect(new InetSocketAddress(address, port), (int) limit.toMillis());
            Socket socket = tls.isPresent() ? secure(plain, tls.get()) : plain;
            socket.getOutputStream().write(word.getBytes(US_ASCII));
            byte[] reply = ClusterConnection.readReply(socket.getInputStream(), LONGEST_REPLY, deadline);
            return new String(reply, US_ASCII);
        } catch (IOException e) {
            throw new IOException(
                    HandshakeFailures.explain(e).orElse("it does not answer (" + e.getMessage() + ")"), e);
        }
    }

    private Socket secure(Socket plain, SSLContext context) throws IOException {
        SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket(plain, host.isEmpty() ? address : host, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(host.isEmpty() ? "" : "HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }
}
