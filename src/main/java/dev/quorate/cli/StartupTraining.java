package dev.quorate.cli;

import dev.quorate.cli.io.Terminal;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Runs the usual commands on the examples, so that the build can list the classes for the start-up archive. */
public final class StartupTraining {
    private static final List<String> COMMANDS = List.of(
            "lint . --format json",
            "lint . --before .",
            "lint . --before clusters --policy policy.yaml --format github",
            "lint keeper-3-to-1/after --before keeper-3-to-1/before --format markdown",
            "lint . --base HEAD",
            "lint . --policy engines/rqlite/.quorate.yaml --format sarif",
            "fix . --diff --suggested");

    private StartupTraining() {}

    /** Takes the folder of the examples. */
    public static void main(String[] arguments) {
        Locale.setDefault(Locale.US);
        Terminal real = Terminal.ofProcess();
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Terminal silent = new Terminal(
                InputStream.nullInputStream(),
                nowhere,
                nowhere,
                false,
                false,
                real.environment(),
                Path.of(arguments[0]).toAbsolutePath(),
                real.clock());
        COMMANDS.forEach(command -> Main.run(silent, command.split(" ", -1)));
    }
}
