package dev.quorate.cluster.driver.etcd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.JsonGateway.NoReply;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * HashKV over gRPC, for the releases whose gateway has no route to it. The JDK's client cannot start HTTP/2 without
 * TLS, and one small call needs neither flow control nor the reply's headers.
 */
record GrpcHash(ClusterConnection connection, int port) {
    private static final int DATA = 0;
    private static final int HEADERS = 1;
    private static final int SETTINGS = 4;
    private static final int END_STREAM = 1;
    private static final int ACK = 1;
    private static final int END_HEADERS = 4;
    private static final int STREAM = 1;
    private static final int MOST_FRAMES = 32;
    private static final int LARGEST_FRAME = 16_384;

    /** A byte for compression and four for the length. */
    private static final int MESSAGE_PREFIX = 5;

    /** The reply has the gateway's form. */
    Reply call(String member, long revision, Duration limit) {
        try (Socket plain = new Socket()) {
            plain.setSoTimeout((int) limit.toMillis());
            plain.connect(new InetSocketAddress(connection.addressOf(member), port), (int) limit.toMillis());
            Socket socket = connection.names().tls() ? secure(plain, member) : plain;
            OutputStream out = socket.getOutputStream();
            out.write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
            out.write(frame(SETTINGS, 0, 0, new byte[0]));
            out.write(frame(HEADERS, END_HEADERS, STREAM, headers()));
            out.write(frame(DATA, END_STREAM, STREAM, request(revision)));
            return new Body(json(message(new DataInputStream(socket.getInputStream()), out)));
        } catch (IOException e) {
            return new NoReply("it gives no hash (" + e.getMessage() + ")", true);
        }
    }

    /** The authority is this cluster's alone, and the caller checks which member has answered. */
    private Socket secure(Socket plain, String member) throws IOException {
        SSLSocket socket =
                (SSLSocket) connection.socketFactory().createSocket(plain, connection.addressOf(member), port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setApplicationProtocols(new String[] {"h2"});
        socket.setSSLParameters(parameters);
        return socket;
    }

    private byte[] headers() {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (List<String> header : List.of(
                List.of(":method", "POST"),
                List.of(":scheme", connection.names().tls() ? "https" : "http"),
                List.of(":path", "/etcdserverpb.Maintenance/HashKV"),
                List.of(":authority", "etcd"),
                List.of("content-type", "application/grpc"),
                List.of("te", "trailers"))) {
            block.write(0); // A literal name and value follow.
            for (String text : header) {
                block.write(text.length());
                block.writeBytes(text.getBytes(US_ASCII));
            }
        }
        return block.toByteArray();
    }

    private static byte[] request(long revision) throws IOException {
        int size = CodedOutputStream.computeInt64Size(1, revision);
        byte[] message =
                ByteBuffer.allocate(MESSAGE_PREFIX + size).putInt(1, size).array();
        CodedOutputStream.newInstance(message, MESSAGE_PREFIX, size).writeInt64(1, revision);
        return message;
    }

    private static byte[] frame(int type, int flags, int stream, byte[] payload) {
        return ByteBuffer.allocate(9 + payload.length)
                .putInt(payload.length << 8 | type)
                .put((byte) flags)
                .putInt(stream)
                .put(payload)
                .array();
    }

    /** A call that fails ends without a message. */
    private static ByteBuffer message(DataInputStream in, OutputStream out) throws IOException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        for (int frames = 0; frames < MOST_FRAMES; frames++) {
            int lengthAndType = in.readInt();
            int type = lengthAndType & 0xff;
            int flags = in.readUnsignedByte();
            int stream = in.readInt();
            byte[] payload = in.readNBytes(Math.min(lengthAndType >>> 8, LARGEST_FRAME));
            if (type == SETTINGS && (flags & ACK) == 0) {
                out.write(frame(SETTINGS, ACK, 0, new byte[0]));
            } else if (type == DATA) {
                data.writeBytes(payload);
            }
            if (stream == STREAM && (flags & END_STREAM) != 0) {
                ByteBuffer message = ByteBuffer.wrap(data.toByteArray());
                if (message.remaining() > MESSAGE_PREFIX
                        && message.get() == 0
                        && message.getInt() == message.remaining()) {
                    return message;
                }
                break;
            }
        }
        throw new IOException("the call ended without a message");
    }

    /** The reply begins with its header as field 1. All other fields, and those of the header, are varints. */
    private static ObjectNode json(ByteBuffer message) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(message);
        if (in.readTag() != (1 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED)) {
            throw new IOException("the reply has no header");
        }
        Map<Integer, Long> header = varints(in.readBytes().newCodedInput());
        Map<Integer, Long> fields = varints(in);
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putObject("header")
                .put("member_id", Long.toUnsignedString(header.getOrDefault(2, 0L)))
                .put("revision", header.getOrDefault(3, 0L));
        return json.put("hash", fields.getOrDefault(2, 0L)).put("compact_revision", fields.getOrDefault(3, 0L));
    }

    private static Map<Integer, Long> varints(CodedInputStream in) throws IOException {
        Map<Integer, Long> fields = new HashMap<>();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_VARINT) {
                throw new IOException("the reply has a field that is no number");
            }
            fields.put(WireFormat.getTagFieldNumber(tag), in.readInt64());
        }
        return fields;
    }
}
