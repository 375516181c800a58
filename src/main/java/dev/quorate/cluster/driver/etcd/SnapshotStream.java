package dev.quorate.cluster.driver.etcd;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.quorate.cluster.driver.ClusterConnection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;

/** The file that {@code etcdctl snapshot save} writes: the database, and then its SHA-256, which is checked as it passes. */
final class SnapshotStream extends InputStream {
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
    private static final int REMAINING_FIELD = 2;
    private static final int BLOB_FIELD = 3;

    private final GrpcCall call;
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final long size;
    private ByteBuffer blob = ByteBuffer.allocate(0);
    private long remaining;
    private boolean checked;

    SnapshotStream(ClusterConnection connection, String member, int port) throws IOException {
        call = new GrpcCall(connection, member, port, "Snapshot", new byte[0], LONGEST_SILENCE);
        try {
            receive();
        } catch (IOException e) {
            call.close();
            throw e;
        }
        digest.update(blob.duplicate());
        size = blob.remaining() + remaining + digest.getDigestLength();
    }

    long size() {
        return size;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
        int length = 0;
        while (length < most && (blob.hasRemaining() || advance())) {
            int part = Math.min(most - length, blob.remaining());
            blob.get(into, from + length, part);
            length += part;
        }
        return length == 0 && most > 0 ? -1 : length;
    }

    @Override
    public void close() throws IOException {
        call.close();
    }

    private boolean advance() throws IOException {
        if (checked) {
            return false;
        }
        long expected = remaining;
        try {
            receive();
        } catch (IOException e) {
            throw new IOException(
                    "the member stopped sending its snapshot ("
                            + Objects.requireNonNullElse(e.getMessage(), "the connection was closed") + ")",
                    e);
        }
        checked = expected == 0;
        if (checked ? !blob.equals(ByteBuffer.wrap(digest.digest())) : blob.remaining() + remaining != expected) {
            throw new IOException("the member's snapshot does not match its own checksum");
        }
        digest.update(blob.duplicate());
        return true;
    }

    private void receive() throws IOException {
        CodedInputStream message = CodedInputStream.newInstance(call.nextMessage());
        message.enableAliasing(true);
        remaining = 0;
        for (int tag = message.readTag(); tag != 0; tag = message.readTag()) {
            switch (WireFormat.getTagFieldNumber(tag)) {
                case REMAINING_FIELD -> remaining = message.readUInt64();
                case BLOB_FIELD -> blob = message.readByteBuffer();
                default -> message.skipField(tag);
            }
        }
    }
}
