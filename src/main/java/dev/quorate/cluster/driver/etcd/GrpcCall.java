package dev.quorate.cluster.driver.etcd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.quorate.cluster.driver.ClusterConnection;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** One gRPC call to a member, and the messages of its reply. The JDK's client cannot start HTTP/2 without TLS, and no header of a reply is needed. */
final class GrpcCall implements Closeable {
    private static final int DATA = 0;
    private static final int HEADERS = 1;
    private static final int RESET = 3;
    private static final int SETTINGS = 4;
    private static final int PING = 6;
    private static final int WINDOW_UPDATE = 8;
    private static final int END_STREAM = 1;
    private static final int ACK = 1;
    private static final int END_HEADERS = 4;
    private static final int STREAM = 1;
    private static final short INITIAL_WINDOW_SIZE = 4;
    private static final short MAX_FRAME_SIZE = 5;
    /** So large that the socket alone holds a fast sender back. */
    private static final int WINDOW = 1 << 30;

    private static final int LARGEST_FRAME = 1 << 18;
    private static final int LARGEST_MESSAGE = 1 << 22;
    private static final int MOST_IDLE_FRAMES = 32;
    /** A byte for compression and four for the length. */
    private static final int MESSAGE_PREFIX = 5;

    private final Socket plain = new Socket();
    private final DataInputStream in;
    private final OutputStream out;
    private int leftInFrame;
    private int unacknowledged;
    private boolean ended;

    /**
     * Sends the request, with the token that the last call through the gateway has left.
     *
     * @param silence for how long the member may say nothing
     */
    GrpcCall(ClusterConnection connection, String member, int port, String method, byte[] request, Duration silence)
            throws IOException {
        try {
            plain.setSoTimeout((int) silence.toMillis());
            plain.connect(new InetSocketAddress(connection.addressOf(member), port), (int) silence.toMillis());
            boolean tls = connection.names().transport().clients().isCertified();
            Socket socket = tls ? secure(connection, member, port) : plain;
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1 << 16));
            out = socket.getOutputStream();
            out.write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
            send(
                    SETTINGS,
                    0,
                    0,
                    ByteBuffer.allocate(12)
                            .putShort(INITIAL_WINDOW_SIZE)
                            .putInt(WINDOW)
                            .putShort(MAX_FRAME_SIZE)
                            .putInt(LARGEST_FRAME)
                            .array());
            widen(0, WINDOW);
            send(
                    HEADERS,
                    END_HEADERS,
                    STREAM,
                    headers(tls, method, connection.tokens().of(member)));
            send(
                    DATA,
                    END_STREAM,
                    STREAM,
                    ByteBuffer.allocate(MESSAGE_PREFIX + request.length)
                            .put((byte) 0)
                            .putInt(request.length)
                            .put(request)
                            .array());
        } catch (IOException e) {
            plain.close();
            throw e;
        }
    }

    /** A call that fails ends early, and so has none. */
    byte[] nextMessage() throws IOException {
        ByteBuffer prefix = ByteBuffer.wrap(data(MESSAGE_PREFIX));
        int length = prefix.getInt(1);
        if (prefix.get(0) != 0 || length < 0 || length > LARGEST_MESSAGE) {
            throw new IOException("its reply was not understood");
        }
        return data(length);
    }

    @Override
    public void close() throws IOException {
        plain.close();
    }

    private byte[] data(int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int filled = 0; filled < length; ) {
            awaitData();
            int part = Math.min(leftInFrame, length - filled);
            in.readFully(bytes, filled, part);
            filled += part;
            leftInFrame -= part;
        }
        return bytes;
    }

    private void awaitData() throws IOException {
        for (int frames = 0; leftInFrame == 0; frames++) {
            if (ended || frames == MOST_IDLE_FRAMES) {
                throw new IOException("the call ended without a message");
            }
            int lengthAndType = in.readInt();
            int type = lengthAndType & 0xff;
            int flags = in.readUnsignedByte();
            ended = in.readInt() == STREAM && (type == RESET || (type <= HEADERS && (flags & END_STREAM) != 0));
            if (type == DATA) {
                leftInFrame = lengthAndType >>> 8;
                acknowledge(leftInFrame);
            } else {
                byte[] payload = in.readNBytes(Math.min(lengthAndType >>> 8, LARGEST_FRAME));
                if ((type == SETTINGS || type == PING) && (flags & ACK) == 0) {
                    send(type, ACK, 0, type == PING ? payload : new byte[0]);
                }
            }
        }
    }

    private void acknowledge(int bytes) throws IOException {
        unacknowledged += bytes;
        if (unacknowledged > WINDOW / 2) {
            widen(0, unacknowledged);
            widen(STREAM, unacknowledged);
            unacknowledged = 0;
        }
    }

    private void widen(int stream, int bytes) throws IOException {
        send(
                WINDOW_UPDATE,
                0,
                stream,
                ByteBuffer.allocate(Integer.BYTES).putInt(bytes).array());
    }

    private void send(int type, int flags, int stream, byte[] payload) throws IOException {
        out.write(ByteBuffer.allocate(9 + payload.length)
                .putInt(payload.length << 8 | type)
                .put((byte) flags)
                .putInt(stream)
                .put(payload)
                .array());
    }

    /** The authority is this cluster's alone, and the caller checks which member has answered. */
    private Socket secure(ClusterConnection connection, String member, int port) throws IOException {
        SSLSocket socket =
                (SSLSocket) connection.socketFactory().createSocket(plain, connection.addressOf(member), port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setApplicationProtocols(new String[] {"h2"});
        socket.setSSLParameters(parameters);
        return socket;
    }

    private static byte[] headers(boolean tls, String method, String token) {
        List<List<String>> headers = new ArrayList<>(List.of(
                List.of(":method", "POST"),
                List.of(":scheme", tls ? "https" : "http"),
                List.of(":path", "/etcdserverpb.Maintenance/" + method),
                List.of(":authority", "etcd"),
                List.of("content-type", "application/grpc"),
                List.of("te", "trailers")));
        if (!token.isEmpty()) {
            headers.add(List.of("token", token));
        }
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (List<String> header : headers) {
            block.write(0); // A literal name and value follow.
            for (String text : header) {
                writeLength(block, text.length());
                block.writeBytes(text.getBytes(US_ASCII));
            }
        }
        return block.toByteArray();
    }

    /** As HPACK has it: seven bits at first, and what is beyond them in further bytes, the lowest first. */
    private static void writeLength(ByteArrayOutputStream block, int length) {
        block.write(Math.min(length, 0x7f));
        for (int rest = length - 0x7f; rest >= 0; rest = rest > 0x7f ? rest >> 7 : -1) {
            block.write(rest > 0x7f ? (rest & 0x7f) | 0x80 : rest);
        }
    }
}
