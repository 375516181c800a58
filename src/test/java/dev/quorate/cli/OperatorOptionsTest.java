package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "operator --watch-namespace=, not a name",
        "operator --tls-lifetime=1s, from 30s",
        "operator --tls-lifetime=soon, from 30s",
        "operator --port=70000, out of range",
        "status --namespace=, not a name",
        "status a/b, not a name"
    })
    void refusesBadOptionsBeforeItConnects(String command, String cause) {
        Workspace.Run run = new Workspace(folder).run(command.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }
}
