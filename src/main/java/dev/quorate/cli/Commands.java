package dev.quorate.cli;

import dev.quorate.cli.cluster.AdoptCommand;
import dev.quorate.cli.cluster.BackupCommand;
import dev.quorate.cli.cluster.BackupsCommand;
import dev.quorate.cli.cluster.RecoverCommand;
import dev.quorate.cli.cluster.StatusCommand;
import dev.quorate.cli.command.CompletionCommand;
import dev.quorate.cli.command.ExplainCommand;
import dev.quorate.cli.command.FixCommand;
import dev.quorate.cli.command.HookCommand;
import dev.quorate.cli.command.LintCommand;
import dev.quorate.cli.command.ListCommand;
import dev.quorate.cli.command.OperatorCommand;
import dev.quorate.cli.command.PlanCommand;
import dev.quorate.cli.command.PolicyCommand;
import dev.quorate.cli.command.PolicyTestCommand;
import dev.quorate.cli.command.RulesCommand;
import dev.quorate.cli.command.ScanCommand;
import dev.quorate.cli.command.ScannerCommand;
import dev.quorate.cli.command.WebhookCommand;
import dev.quorate.cli.init.InitCommand;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.model.profile.PackagedFiles;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The whole command line, through picocli. */
@Command(
        name = "quorate",
        description = "Stops unsafe changes to etcd, ZooKeeper, ClickHouse Keeper and CockroachDB on Kubernetes.",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpWidth = 100,
        footer = "%nExit codes: 0 nothing fails, 1 findings, 2 wrong usage or input that could not be read.")
final class Commands {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"quorate " + PackagedFiles.text("version.txt").strip()};
        }
    }

    private Commands() {}

    static int execute(Terminal terminal, String... arguments) {
        // Registering converters for types that no option has costs a tenth of the start-up.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine commands = of(terminal);
        if (arguments.length == 0) {
            commands.usage(terminal.err());
            return ExitCode.TROUBLE;
        }
        return commands.execute(arguments);
    }

    static CommandLine of(Terminal terminal) {
        return new CommandLine(new Commands())
                .addSubcommand(new LintCommand(terminal))
                .addSubcommand(new FixCommand(terminal))
                .addSubcommand(new ScanCommand(terminal))
                .addSubcommand(ListCommand.of(terminal))
                .addSubcommand(new InitCommand(terminal))
                .addSubcommand(new PlanCommand(terminal))
                .addSubcommand(new StatusCommand(terminal))
                .addSubcommand(new BackupCommand(terminal))
                .addSubcommand(new BackupsCommand(terminal))
                .addSubcommand(new RecoverCommand(terminal))
                .addSubcommand(new AdoptCommand(terminal))
                .addSubcommand(new WebhookCommand(terminal))
                .addSubcommand(new OperatorCommand(terminal))
                .addSubcommand(new ScannerCommand(terminal))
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
                .setExecutionExceptionHandler((failure, command, parsed) -> Main.fail(failure, terminal));
    }

    private static int misuse(ParameterException mistake, Terminal terminal) {
        terminal.complain(String.valueOf(mistake.getMessage()));
        UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
        terminal.err()
                .print("Try '%s --help'.\n"
                        .formatted(mistake.getCommandLine().getCommandSpec().qualifiedName()));
        return ExitCode.TROUBLE;
    }
}
