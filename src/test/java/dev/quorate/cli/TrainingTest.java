package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command that stops at a mistake would leave its work out of the cache, and nothing else would show it. */
class TrainingTest {
    @ParameterizedTest
    @CsvSource({
        "files, \"findings\"",
        "repository, <testsuite",
        "commands, maxUnavailable: 1",
        "commands, There are too few voters."
    })
    void everyCommandGetsToItsWork(String work, String sign, @TempDir Path folder) throws Exception {
        StringWriter output = new StringWriter();
        new Training(folder, output).run(work);

        assertThat(output.toString())
                .contains(sign, "scale-in-below-quorum", "implausible-resources", "unsafe-rollout")
                .doesNotContain("internal error", "--help'", "no such file");
    }
}
