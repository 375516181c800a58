package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.command.LintCommand;
import dev.quorate.cli.io.Terminal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class FastLintParserTest {
    private final Terminal terminal = Terminal.ofProcess();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lint",
                "lint a - @b --format JSON c --fail-on never --output d",
                "lint --base main --policy p --namespace n lint",
                "lint a --before b",
                "lint --base HEAD --exclude=/a=b --exclude c --fetch",
                "lint --base=auto --format=github --report=sarif=a --report markdown=b --values=v --set=a=b,c=d --schemas s -- -a -- b",
            })
    void readsWhatPicocliReads(String line) {
        CommandLine commands = Commands.of(terminal, "");
        commands.parseArgs(line.split(" "));

        assertThat(FastLintParser.parse(terminal, line.split(" ")).orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("terminal")
                .isEqualTo(commands.getSubcommands().get("lint").<LintCommand>getCommand());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix",
                "lint --help",
                "lint --live a",
                "lint --base",
                "lint --base a --base b",
                "lint --format xml",
                "lint --fetch --fetch",
                "lint --fetch=false",
                "lint --base=",
                "lint --report sarif",
                "lint --report sarif=a=b",
                "lint --base --live"
            })
    void leavesTheRestToIt(String line) {
        assertThat(FastLintParser.parse(terminal, line.split(" "))).isEmpty();
    }
}
