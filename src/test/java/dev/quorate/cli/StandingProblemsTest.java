package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandingProblemsTest {
    private static final String BROKEN_SIDECAR = Workspace.withSidecar(Workspace.THREE, "512m");

    private final Workspace here;

    StandingProblemsTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private List<String> lint(String before, String after) throws IOException {
        here.write("before/kv.yaml", before);
        here.write("after/kv.yaml", after);
        return here.lint("after", "--before", "before").stream()
                .filter(it -> it.contains("implausible-resources"))
                .map(it -> it.split(" ", 2)[0])
                .toList();
    }

    @Test
    void aSidecarsOldFaultDoesNotExcuseTheSameInTheEngine() throws IOException {
        assertThat(lint(BROKEN_SIDECAR, BROKEN_SIDECAR.replace("memory: 1Gi", "memory: 512m")))
                .containsExactlyInAnyOrder("error", "info");
    }

    @Test
    void aFaultThatGoesFromASidecarToTheEngineIsNew() throws IOException {
        assertThat(lint(
                        BROKEN_SIDECAR,
                        Workspace.withSidecar(Workspace.THREE.replace("memory: 1Gi", "memory: 512m"), "1Gi")))
                .containsExactly("error");
    }

    @Test
    void aFaultThatOnlyMovesDownItsListIsStillOld() throws IOException {
        assertThat(lint(
                        BROKEN_SIDECAR,
                        Workspace.withSidecar(BROKEN_SIDECAR.replace("name: backup", "name: older"), "1Gi")))
                .containsExactly("info");
    }
}
