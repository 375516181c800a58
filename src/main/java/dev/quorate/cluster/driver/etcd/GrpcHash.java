package dev.quorate.cluster.driver.etcd;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.JsonGateway.NoReply;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** HashKV over gRPC, for the releases whose gateway has no route to it. */
record GrpcHash(ClusterConnection connection, int port) {
    /** The reply has the gateway's form. */
    Reply call(String member, long revision, Duration limit) {
        try (GrpcCall call = new GrpcCall(connection, member, port, "HashKV", request(revision), limit)) {
            return new Body(json(call.nextMessage()));
        } catch (IOException e) {
            return new NoReply("it gives no hash (" + e.getMessage() + ")", true);
        }
    }

    private static byte[] request(long revision) throws IOException {
        byte[] message = new byte[CodedOutputStream.computeInt64Size(1, revision)];
        CodedOutputStream.newInstance(message).writeInt64(1, revision);
        return message;
    }

    /** The reply begins with its header as field 1. All other fields, and those of the header, are varints. */
    private static ObjectNode json(byte[] message) throws IOException {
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
