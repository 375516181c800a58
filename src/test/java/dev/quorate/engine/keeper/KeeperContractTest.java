package dev.quorate.engine.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.engine.Bench;
import dev.quorate.engine.Driver;
import dev.quorate.engine.DriverContract;
import dev.quorate.plan.EngineView;
import dev.quorate.plan.Traits;
import dev.quorate.standin.keeper.LocalKeeper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Against the stand-in, not the real server. */
class KeeperContractTest extends DriverContract<KeeperContractTest.Members> {
    @Override
    protected Members open(Path folder) {
        return new Members(new LocalKeeper(folder, Optional.empty()), new ArrayList<>(FOUNDERS));
    }

    @Test
    void aReplyThatIsNotUnderstoodMakesAMemberUnknown() {
        int follower = bench.keeper.leader() % 3 + 1;
        String member = "demo-" + (follower - 1);
        for (String word : List.of("mntr", "conf", "lgif", "/keeper/config")) {
            for (String odd : List.of("", "server.x=?")) {
                bench.keeper.oddReplies(follower).put(word, odd);
                EngineView view = await("the others answer", it -> it.roster().isPresent());
                assertThat(view.reports().get(member).caughtUp()).as(word + odd).isFalse();
                assertThat(view.reports().get(member).trouble()).containsAnyOf("not understood", "is empty");
                assertThat(seat(view, member)).isPresent();
                bench.keeper.oddReplies(follower).clear();
            }
        }
        bench.keeper.oddReplies(follower).put("mntr", "zk_new\t1\nzk_server_state\tfollower\textra\n");
        bench.keeper.oddReplies(follower).put("lgif", "new_field\t9\nlast_committed_log_idx\t1\n");
        await(
                "its own index shows that it is behind",
                view -> view.reports().get(member).lag() > 0);
    }

    @Test
    void aMemberThatHangsCostsOnlyItself() throws Exception {
        int follower = bench.keeper.leader() % 3 + 1;
        bench.keeper.hang(follower);
        assertThat(await("the others answer", it -> it.roster().isPresent())
                        .reports()
                        .get("demo-" + (follower - 1))
                        .trouble())
                .contains("does not answer");
    }

    @Test
    void noSettingBecomesMarkupOrDisplacesTheOperators() {
        KeeperXml xml = KeeperXml.of(
                Bench.SITE,
                "demo-4",
                Map.of("logger.level", "</level><a>&", "keeper_server", "x", "keeper_server.server_id", "9"),
                true);
        assertThat(xml.beforeServers() + xml.afterServers())
                .contains("<level>&lt;/level&gt;&lt;a&gt;&amp;</level>", "<server_id>5</server_id>")
                .doesNotContain(">x<");
    }

    record Members(LocalKeeper keeper, List<String> started) implements Bench {
        @Override
        public Traits traits() {
            return new KeeperEngine().traits();
        }

        @Override
        public void found() throws IOException {
            keeper.found(3);
        }

        @Override
        public void join(String member) throws IOException {
            started.add(member);
            keeper.start(idOf(member), started.stream().map(Members::idOf).toList());
        }

        @Override
        public void stop(String member) throws IOException {
            keeper.stop(idOf(member));
        }

        @Override
        public Driver driver() {
            return new KeeperDriver(
                    Bench.access(started, Map.of(), NO_SHELL),
                    member -> new Server(
                            idOf(member),
                            keeper.raft(idOf(member)).host(),
                            keeper.raft(idOf(member)).port(),
                            keeper.client(idOf(member)).port()));
        }

        private static int idOf(String member) {
            return Bench.number(member) + 1;
        }

        @Override
        public void close() throws IOException {
            keeper.close();
        }
    }
}
