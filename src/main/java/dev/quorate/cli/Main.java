package dev.quorate.cli;

import dev.quorate.model.Packaged;
import dev.quorate.policy.PolicyException;
import dev.quorate.source.SourceException;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. No failure leaves here as a stack trace, or with the exit code of a verdict. */
@Command(
        name = "quorate",
        description = "Stops unsafe changes to etcd, ZooKeeper, ClickHouse Keeper and CockroachDB on Kubernetes.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpWidth = 100,
        footer = "%nExit codes: 0 nothing fails, 1 findings, 2 wrong usage or input that could not be read.")
public final class Main {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"quorate " + Packaged.text("version.txt").strip()};
        }
    }

    private Main() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        // Registering converters for types that no option has costs a tenth of the start-up.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
        System.exit(run(Terminal.ofProcess(), arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        CommandLine commands = new CommandLine(new Main())
                .addSubcommand(new LintCommand(terminal))
                .addSubcommand(new FixCommand(terminal))
                .addSubcommand(new PlanCommand(terminal))
                .addSubcommand(new StatusCommand(terminal))
                .addSubcommand(new WebhookCommand(terminal))
                .addSubcommand(new OperatorCommand(terminal))
                .addSubcommand(new HookCommand(terminal))
                .addSubcommand(new RulesCommand(terminal))
                .addSubcommand(new ExplainCommand(terminal))
                .addSubcommand(new CommandLine(new PolicyCommand()).addSubcommand(new PolicyTestCommand(terminal)))
                .addSubcommand(new CompletionCommand())
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        terminal.palette().enabled() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, given) -> misuse(mistake, terminal))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure, terminal));
        int status;
        try {
            if (arguments.length == 0) {
                commands.usage(terminal.err());
                status = Exit.TROUBLE;
            } else {
                status = commands.execute(arguments);
            }
        } catch (VirtualMachineError | LinkageError e) {
            status = fail(e, terminal);
        }
        if (terminal.out().checkError()) {
            terminal.complain("cannot write to standard output");
            status = Exit.TROUBLE;
        }
        terminal.err().flush();
        return status;
    }

    private static int misuse(ParameterException mistake, Terminal terminal) {
        terminal.complain(String.valueOf(mistake.getMessage()));
        UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
        terminal.err()
                .print("Try '%s --help'.\n"
                        .formatted(mistake.getCommandLine().getCommandSpec().qualifiedName()));
        return Exit.TROUBLE;
    }

    private static int fail(Throwable failure, Terminal terminal) {
        if (failure instanceof SourceException || failure instanceof PolicyException) {
            terminal.complain(String.valueOf(failure.getMessage()));
        } else if (failure instanceof OutOfMemoryError) {
            terminal.complain("out of memory: lint fewer files at once, or allow more with QUORATE_JAVA_OPTS=-Xmx4g");
        } else {
            terminal.complain("internal error, so nothing was judged: " + failure
                    + "\nSet QUORATE_DEBUG=1 for details to report.");
        }
        if (terminal.environment().containsKey("QUORATE_DEBUG")) {
            failure.printStackTrace(terminal.err());
        }
        return Exit.TROUBLE;
    }
}
