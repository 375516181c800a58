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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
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
        CommandLine commands = of(terminal, arguments.length == 0 ? "" : arguments[0]);
        if (arguments.length == 0) {
            commands.usage(terminal.err());
            return ExitCode.TROUBLE;
        }
        return commands.execute(arguments);
    }

    private static Map<String, Supplier<Object>> subcommands(Terminal terminal) {
        Map<String, Supplier<Object>> all = new LinkedHashMap<>();
        all.put("lint", () -> new LintCommand(terminal));
        all.put("fix", () -> new FixCommand(terminal));
        all.put("scan", () -> new ScanCommand(terminal));
        all.put("list", () -> ListCommand.of(terminal));
        all.put("init", () -> new InitCommand(terminal));
        all.put("plan", () -> new PlanCommand(terminal));
        all.put("status", () -> new StatusCommand(terminal));
        all.put("backup", () -> new BackupCommand(terminal));
        all.put("backups", () -> new BackupsCommand(terminal));
        all.put("recover", () -> new RecoverCommand(terminal));
        all.put("adopt", () -> new AdoptCommand(terminal));
        all.put("webhook", () -> new WebhookCommand(terminal));
        all.put("operator", () -> new OperatorCommand(terminal));
        all.put("scanner", () -> new ScannerCommand(terminal));
        all.put("hook", () -> new HookCommand(terminal));
        all.put("rules", () -> new RulesCommand(terminal));
        all.put("explain", () -> new ExplainCommand(terminal));
        all.put("policy", () -> new CommandLine(new PolicyCommand()).addSubcommand(new PolicyTestCommand(terminal)));
        return all;
    }

    /** With only the subcommand that is called, if this is the name of one, since picocli is slow to describe each. */
    static CommandLine of(Terminal terminal, String called) {
        CommandLine commands = new CommandLine(new Commands());
        Map<String, Supplier<Object>> all = subcommands(terminal);
        Supplier<Object> only = all.get(called);
        if (only != null) {
            commands.addSubcommand(only.get());
        } else {
            all.values().forEach(subcommand -> commands.addSubcommand(subcommand.get()));
            commands.addSubcommand(new CompletionCommand());
        }
        return commands.setOut(terminal.out())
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
