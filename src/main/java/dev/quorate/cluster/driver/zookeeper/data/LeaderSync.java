package dev.quorate.cluster.driver.zookeeper.data;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.jute.BinaryInputArchive;
import org.apache.jute.BinaryOutputArchive;
import org.apache.zookeeper.server.quorum.QuorumPacket;
import org.apache.zookeeper.server.util.SerializeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gets the leader's data as a new observer does, and hangs up. Every release speaks this, it needs no setting and no member's volume, and an
 * observer is never counted or waited for.
 */
public final class LeaderSync {
    private static final int PROPOSAL = 2;
    private static final int ACK = 3;
    private static final int INFORM = 8;
    private static final int UP_TO_DATE = 12;
    private static final int SNAP = 15;
    private static final int OBSERVER_INFO = 16;
    private static final int LEADER_INFO = 17;
    private static final int ACK_EPOCH = 18;
    private static final int INFORM_AND_ACTIVATE = 19;
    private static final int PROTOCOL = 0x10000;
    private static final long NO_MEMBERS_ID = Long.MAX_VALUE - 1;

    private final BinaryInputArchive in;
    private final OutputStream out;

    public LeaderSync(Socket leader) throws IOException {
        this.in = BinaryInputArchive.getArchive(new BufferedInputStream(leader.getInputStream()));
        this.out = new BufferedOutputStream(leader.getOutputStream());
    }

    public ZnodeTree fetch() throws IOException {
        send(
                OBSERVER_INFO,
                0,
                ByteBuffer.allocate(20)
                        .putLong(NO_MEMBERS_ID)
                        .putInt(PROTOCOL)
                        .putLong(0)
                        .array());
        long epochStart = expect(LEADER_INFO).getZxid();
        send(ACK_EPOCH, 0, new byte[Integer.BYTES]);
        ZnodeTree tree = ZnodeTree.receive(in, expect(SNAP).getZxid());
        if (!in.readString("signature").equals("BenWasHere")) {
            throw new IOException("the leader's snapshot does not end as it should");
        }
        // The snapshot may hold parts of later transactions. The leader has queued them all before it answers this.
        send(ACK, epochStart, null);
        for (QuorumPacket packet = next(); packet.getType() != UP_TO_DATE; packet = next()) {
            byte[] data = packet.getData();
            // An observer gets a proposal only if it is committed.
            if (packet.getType() == PROPOSAL || packet.getType() == INFORM) {
                tree.apply(SerializeUtils.deserializeTxn(data));
            } else if (packet.getType() == INFORM_AND_ACTIVATE) {
                tree.apply(SerializeUtils.deserializeTxn(Arrays.copyOfRange(data, Long.BYTES, data.length)));
            }
        }
        return tree;
    }

    private QuorumPacket expect(int type) throws IOException {
        QuorumPacket packet = next();
        if (packet.getType() != type) {
            throw new IOException(
                    "the leader sent a packet of type %d, where %d was due".formatted(packet.getType(), type));
        }
        return packet;
    }

    private QuorumPacket next() throws IOException {
        QuorumPacket packet = new QuorumPacket();
        in.readRecord(packet, "packet");
        return packet;
    }

    private void send(int type, long zxid, byte @Nullable [] data) throws IOException {
        BinaryOutputArchive.getArchive(out).writeRecord(new QuorumPacket(type, zxid, data, null), "packet");
        out.flush();
    }
}
