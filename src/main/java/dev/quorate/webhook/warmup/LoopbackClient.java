package dev.quorate.webhook.warmup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.SslContexts;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import javax.net.SocketFactory;

/**
 * Posts reviews to a server in this process, over one connection. The JDK's clients either wait for a delayed acknowledgement before each
 * body, or take more of the compiler's time than the server does.
 */
final class LoopbackClient implements AutoCloseable {
    /** An image for another processor is trained in an emulator. */
    private static final int TIMEOUT_MILLISECONDS = 60_000;

    private static final String LENGTH = "Content-Length: ";

    private final Socket socket;
    private final BufferedReader answers;

    /** It trusts the server's own certificate, and no other. */
    LoopbackClient(int port, Optional<KeyAndCertificate> certificate) throws IOException {
        this.socket = certificate
                .<SocketFactory>map(
                        it -> SslContexts.trusting(List.of(it.certificate())).getSocketFactory())
                .orElseGet(SocketFactory::getDefault)
                .createSocket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLISECONDS);
        this.answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    void post(String path, byte[] review) throws IOException {
        String head = "POST " + path + "?timeout=30s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + LENGTH + review.length + "\r\n\r\n";
        socket.getOutputStream().write(Bytes.concat(head.getBytes(ISO_8859_1), review));
        String status = answers.readLine();
        if (!"HTTP/1.1 200 OK".equals(status)) {
            throw new IOException("a sample was answered with " + status);
        }
        int length = 0;
        for (String line = answers.readLine(); line != null && !line.isEmpty(); line = answers.readLine()) {
            length = line.startsWith(LENGTH) ? Integer.parseInt(line.substring(LENGTH.length())) : length;
        }
        if (answers.skip(length) < length) {
            throw new EOFException("an answer was cut short");
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
