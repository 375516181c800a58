package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class EngineExamplesTest {
    @Test
    void eachProfileGivesItsCasesTheirVerdicts() {
        Run run = new Workspace(Path.of("").toAbsolutePath()).run("policy", "test", "examples/engines");

        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).contains("engines/consul/", "engines/vault/", "engines/nats/");
    }
}
