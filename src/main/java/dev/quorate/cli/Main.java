package dev.quorate.cli;

import dev.quorate.check.policy.PolicyException;
import dev.quorate.cli.command.LintCommand;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.source.SourceException;
import dev.quorate.source.TemporaryFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Optional;

/** The entry point. No failure leaves here as a stack trace, or with the exit code of a verdict. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // The one locale whose digits are known without loading its data.
        Locale.setDefault(Locale.US);
        // Or the JDK would hold back the password in a proxy's address.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        if (arguments.length > 0 && arguments[0].equals("lint")) {
            HeadStart.begin();
        }
        int status = run(Terminal.ofProcess(), arguments);
        // From Java 21, exit looks for a logger in every jar. This is the only hook that a finished command still has.
        TemporaryFolder.end();
        Runtime.getRuntime().halt(status);
    }

    static int run(Terminal terminal, String... arguments) {
        int status;
        try {
            Optional<LintCommand> lint = FastLintParser.parse(terminal, arguments);
            status = lint.isPresent() ? lint.get().call() : Commands.execute(terminal, arguments);
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            status = fail(e, terminal);
        }
        if (terminal.out().checkError()) {
            terminal.complain("cannot write to standard output");
            status = ExitCode.TROUBLE;
        }
        terminal.err().flush();
        return status;
    }

    static int fail(Throwable failure, Terminal terminal) {
        if (failure instanceof SourceException || failure instanceof PolicyException) {
            terminal.complain(String.valueOf(failure.getMessage()));
        } else if (failure instanceof OutOfMemoryError) {
            terminal.complain("out of memory: lint fewer files at once, or allow more with QUORATE_JAVA_OPTS=-Xmx4g");
        } else {
            terminal.complain("internal error, so nothing was judged: " + failure
                    + "\nSet QUORATE_DEBUG=1 for details to report.");
        }
        if (terminal.environment().containsKey("QUORATE_DEBUG")) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            terminal.complain(trace.toString().replace("\t", "    "));
        }
        return ExitCode.TROUBLE;
    }
}
