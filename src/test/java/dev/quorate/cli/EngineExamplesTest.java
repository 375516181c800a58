package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class EngineExamplesTest {
    @Test
    void aUsersProfileAndApiGiveTheirCasesTheirVerdicts() {
        Run run = test("examples/engines");
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).contains("cases/statefulset-3-to-1", "cases/operator-3-to-1");
    }

    private static Run test(String folder) {
        return new Workspace(Path.of("").toAbsolutePath()).run("policy", "test", folder);
    }

    /** Users hold copies of these, under names that are now built in. */
    @Test
    void storedProfilesKeepTheirMeaning() {
        Run run = test("src/test/resources/stored/engines");
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).contains("engines/consul/", "engines/vault/", "engines/nats/");
    }
}
