package dev.quorate.standin.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.standin.Await;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.admin.ZooKeeperAdmin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeeperStandInTest {
    private LocalKeeper keeper;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        keeper = new LocalKeeper(folder, Optional.empty());
    }

    @AfterEach
    void stop() throws IOException {
        keeper.close();
    }

    @Test
    void losesQuorumAndKeepsItsWrites() throws Exception {
        keeper.found(3);
        create(1, "/kept");
        assertThat(ask(1, "nope")).isEmpty();
        Await.until("2 leads", () -> ask(2, "rqld").startsWith("Sent") && keeper.leader() == 2);
        keeper.stop(3);
        assertThat(ask(keeper.leader(), "mntr")).contains("zk_synced_followers\t2\n");

        keeper.stop(2);
        Await.until("1 has no leader", () -> ask(1, "mntr").contains("not currently serving"));
        assertThat(ask(1, "ruok")).isEqualTo("imok");
        assertThat(ask(1, "lgif")).contains("last_committed_log_idx\t");
        try (var client = client(1)) {
            assertThatThrownBy(() -> client.exists("/kept", false))
                    .isInstanceOf(KeeperException.ConnectionLossException.class);
        }

        // What is stored outranks the XML, which now says that the member is alone.
        keeper.start(1, List.of(1));
        keeper.start(2, List.of(1, 2, 3));
        keeper.awaitServing(1);
        assertThat(keeper.members(1)).containsExactly(1, 2, 3);
        assertThat(children(1)).contains("kept");
    }

    @Test
    void anEmptyMemberThatListsOnlyItselfLeadsAClusterOfItsOwn() throws Exception {
        keeper.found(1);
        create(1, "/lost");
        keeper.wipe(1);
        keeper.found(1);
        assertThat(ask(1, "srvr")).contains("Mode: standalone");
        assertThat(children(1)).containsExactly("keeper");
    }

    @Test
    void aReconfigIsOnlyQueued() throws Exception {
        keeper.found(1);
        keeper.start(2, List.of(1, 2));
        assertThatThrownBy(() -> ask(2, "ruok")).isInstanceOf(ConnectException.class);
        try (var client = client(1)) {
            assertThatThrownBy(() -> client.reconfigure(null, "9", null, 0, null))
                    .isInstanceOf(KeeperException.BadVersionException.class);
            assertThatThrownBy(() -> client.reconfigure(null, "9", null, -1, null))
                    .isInstanceOf(KeeperException.BadArgumentsException.class);
            assertThat(client.reconfigure("server.3=" + keeper.raft(3), null, null, -1, null))
                    .asString(UTF_8)
                    .contains("server.3=");
            client.reconfigure("server.2=" + keeper.raft(2), null, null, -1, null);
            keeper.awaitServing(2);
            Await.until(
                    "2 has joined and 3 is forgotten", () -> keeper.members(1).equals(List.of(1, 2)));

            client.reconfigure(null, "1", null, -1, null);
            Await.until("the old leader has left", () -> keeper.members(2).equals(List.of(2)));
        }
        try (var client = client(2)) {
            assertThat(client.getData("/keeper/config", false, null))
                    .asString(UTF_8)
                    .isEqualTo("server.2=" + keeper.raft(2) + ";participant;1");
        }
    }

    @Test
    void refusesWhatKeeperRefuses() throws IOException {
        assertThatThrownBy(() -> keeper.start(1, List.of(2))).hasMessageContaining("server id 1 not found");
        assertThatThrownBy(() -> keeper.start(1, List.of(1, 1))).hasMessageContaining("duplicate");
        String followers = keeper.xml(1, List.of(1)).replace("</id>", "</id><start_as_follower>1</start_as_follower>");
        assertThatThrownBy(() -> keeper.start(1, followers, Map.of())).hasMessageContaining("start_as_follower");
    }

    private void create(int id, String path) throws Exception {
        try (var client = client(id)) {
            client.create(path, new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        }
    }

    private List<String> children(int id) throws Exception {
        try (var client = client(id)) {
            client.sync("/");
            return client.getChildren("/", false);
        }
    }

    private ZooKeeperAdmin client(int id) throws IOException {
        return new ZooKeeperAdmin("127.0.0.1:" + keeper.client(id).port(), 30_000, event -> {});
    }

    private String ask(int id, String word) throws IOException {
        try (Socket socket = keeper.client(id).connect()) {
            socket.getOutputStream().write(word.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
