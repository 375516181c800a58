package dev.quorate.standin.cockroach;

import dev.quorate.standin.Address;
import dev.quorate.standin.Foreground;
import dev.quorate.standin.Refusal;
import dev.quorate.standin.raft.Links;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** Stands in for the {@code cockroach} command, at the build in the property {@code standin.version}. */
public record Cli(String build, Map<String, String> environment, PrintStream out, PrintStream err) {
    public static void main(String[] args) throws InterruptedException {
        Address.neverCacheNames();
        String build = System.getProperty("standin.version", LocalCockroach.BUILD);
        System.exit(new Cli(build, System.getenv(), System.out, System.err).run(List.of(args)));
    }

    /** Returns the exit code: 4 for a mistake in the flags, 1 for any other failure. */
    int run(List<String> arguments) throws InterruptedException {
        int words = Math.min(arguments.size(), arguments.indexOf("node") == 0 ? 2 : 1);
        String command = String.join(" ", arguments.subList(0, words));
        try {
            perform(command, arguments.subList(words, arguments.size()));
            return 0;
        } catch (IOException e) {
            String message = e instanceof Refusal ? e.getMessage() : "cannot dial server, or it did not answer: " + e;
            err.println("ERROR: " + message);
            err.println("Failed running \"" + command + "\"");
            return message.matches("(unknown flag|flag needs|invalid argument).*") ? 4 : 1;
        }
    }

    private void perform(String command, List<String> rest) throws IOException, InterruptedException {
        if (command.equals("start")) {
            Foreground.run(
                    new CockroachServer(StartOptions.parse(rest, environment), build, Pace.POD, new OddReplies()));
        } else if (command.equals("version")) {
            out.println(rest.contains("--build-tag") ? build : "Build Tag:        " + build);
        } else {
            Flags flags = switch (command) {
                case "init" -> Flags.parse(rest);
                case "node decommission" -> Flags.parse(rest, "format", "self", "wait", "checks", "dry-run");
                case "node recommission" -> Flags.parse(rest, "format", "self");
                case "node drain" -> Flags.parse(rest, "format", "self", "drain-wait");
                case "node status" -> Flags.parse(rest, "format", "decommission", "timeout");
                default -> throw new Refusal("unknown command \"" + command + "\" for \"cockroach\"");
            };
            flags.require("format", "csv|tsv");
            flags.require("wait", "all|none");
            flags.require("checks", "enabled|strict|skip");
            flags.require("drain-wait", "0|(\\d+(ms|s|m|h))+");
            Address host = Address.parse(
                    flags.get("host").orElse(environment.getOrDefault("COCKROACH_HOST", "localhost")),
                    flags.get("port").map(Integer::parseInt).orElse(StartOptions.PORT));
            try (var links = new Links(Security.forRoot(flags, environment)::dial)) {
                var commands = new NodeCommands(
                        flags, links, host.host().isEmpty() ? new Address("localhost", host.port()) : host, out, err);
                switch (command) {
                    case "init" -> commands.init();
                    case "node decommission" -> commands.decommission();
                    case "node recommission" -> commands.recommission();
                    case "node drain" -> commands.drain();
                    default -> commands.status();
                }
            }
        }
    }
}
