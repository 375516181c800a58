package dev.quorate.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Set;
import org.apache.jute.BinaryInputArchive;
import org.apache.jute.BinaryOutputArchive;
import org.apache.jute.Record;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.proto.ConnectRequest;
import org.apache.zookeeper.proto.CreateRequest;
import org.apache.zookeeper.proto.GetChildrenRequest;
import org.apache.zookeeper.proto.GetChildrenResponse;
import org.apache.zookeeper.proto.GetDataRequest;
import org.apache.zookeeper.proto.GetDataResponse;
import org.apache.zookeeper.proto.ReplyHeader;
import org.apache.zookeeper.proto.RequestHeader;
import org.apache.zookeeper.proto.SyncRequest;

/** Sends ZooKeeper's own records over a bare socket. Its client would add two threads and a random pause to every call. */
final class ZooKeeperClient implements Client {
    @Override
    public void write(InetSocketAddress member, String key) throws IOException {
        try (Socket session = open(member)) {
            call(session, OpCode.create, new CreateRequest("/" + key, new byte[240], ZooDefs.Ids.OPEN_ACL_UNSAFE, 0));
        }
    }

    @Override
    public Set<String> keys(InetSocketAddress member) throws IOException {
        try (Socket session = open(member)) {
            call(session, OpCode.sync, new SyncRequest("/"));
            var reply = new GetChildrenResponse();
            reply.deserialize(call(session, OpCode.getChildren, new GetChildrenRequest("/", false)), "");
            return Set.copyOf(reply.getChildren());
        }
    }

    @Override
    public int members(InetSocketAddress member) throws IOException {
        try (Socket session = open(member)) {
            var reply = new GetDataResponse();
            reply.deserialize(call(session, OpCode.getData, new GetDataRequest(ZooDefs.CONFIG_NODE, false)), "");
            String config = reply.getData() == null ? "" : new String(reply.getData(), UTF_8);
            return (int)
                    config.lines().filter(line -> line.startsWith("server.")).count();
        }
    }

    /** The session is left to expire. */
    private static Socket open(InetSocketAddress member) throws IOException {
        var socket = new Socket();
        try {
            socket.connect(member, TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            exchange(socket, new ConnectRequest(0, 0, 10_000, 0, new byte[16], false));
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static BinaryInputArchive call(Socket session, int operation, Record request) throws IOException {
        BinaryInputArchive reply = exchange(session, new RequestHeader(1, operation), request);
        var header = new ReplyHeader();
        header.deserialize(reply, "");
        Code code = Code.get(header.getErr());
        if (code == Code.OK) {
            return reply;
        }
        boolean lasting = code == Code.NOAUTH || code == Code.SESSIONCLOSEDREQUIRESASLAUTH;
        throw lasting ? new Refusal(code.name()) : new IOException(code.name());
    }

    private static BinaryInputArchive exchange(Socket socket, Record... records) throws IOException {
        var body = new ByteArrayOutputStream();
        for (Record record : records) {
            record.serialize(BinaryOutputArchive.getArchive(body), "");
        }
        socket.getOutputStream()
                .write(ByteBuffer.allocate(4 + body.size())
                        .putInt(body.size())
                        .put(body.toByteArray())
                        .array());
        var in = new DataInputStream(socket.getInputStream());
        int length = in.readInt();
        if (length < 0 || length > BinaryInputArchive.maxBuffer) {
            throw new IOException("not an answer of ZooKeeper's");
        }
        return BinaryInputArchive.getArchive(new ByteArrayInputStream(in.readNBytes(length)));
    }
}
