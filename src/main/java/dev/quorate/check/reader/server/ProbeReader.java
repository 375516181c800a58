package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.Probe;
import dev.quorate.model.value.PortNumbers;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what the kubelet's probes call. */
record ProbeReader(ResolvedContainer container, ImagePrograms programs) {
    private static final int ETCDCTL_PORT = 2379;
    private static final int ZOOKEEPER_PORT = 2181;
    private static final String BITNAMI_RUOK = "/opt/bitnami/scripts/zookeeper/healthcheck.sh";
    private static final Version SECOND_API_OFF = Version.ofSeries(3, 4);
    private static final Pattern LOOPBACK =
            Pattern.compile("(?:(https?)://)?(?:localhost|127\\.0\\.0\\.1)[:/ ]+(\\d{2,5})\\b");
    private static final Pattern WORD = Pattern.compile("(?:echo|printf)(?: -\\w++)*+ ['\"]?([a-z]{4})\\b");

    List<Probe> all() {
        return Stream.of("startup", "liveness", "readiness")
                .flatMap(name -> probe(name).stream())
                .toList();
    }

    /** Nothing for one that calls another host, or runs a program whose doings are not known. */
    private Optional<Probe> probe(String name) {
        Field probe = container.field().get(name + "Probe");
        if (!probe.present()) {
            return Optional.empty();
        }
        Field command = probe.get("exec", "command");
        Field program = command.item(0);
        Optional<Field> absent = programs.absentIn(command.items());
        if (absent.isPresent()) {
            return absent.map(it -> new Probe(name, new Probe.MissingProgram(it.orEmpty()), it));
        }
        List<String> words = command.texts();
        if (words.size() == 2
                && program.is(LaunchedCommands::isShell)
                && words.get(1).equals("-c")) {
            return Optional.of(new Probe(name, new Probe.MissingScript(), command));
        }
        if (program.is(it -> PosixPaths.name(it).equals("etcdctl"))
                && container.variables().isComplete()
                && container.variables().names().stream()
                        .noneMatch(it -> Regexes.matches(it, "ETCDCTL_(API|ENDPOINTS)"))) {
            if (words.contains("cluster-health") && programs.isSince(SECOND_API_OFF)) {
                return Optional.of(new Probe(name, new Probe.RemovedCommand("cluster-health"), command));
            }
            if (words.stream().noneMatch(it -> it.contains("endpoints")) && !words.contains("version")) {
                return Optional.of(new Probe(name, new Probe.Loopback(Probe.Protocol.TCP, ETCDCTL_PORT, ""), command));
            }
        }
        if (words.stream().anyMatch(word -> word.endsWith(BITNAMI_RUOK))) {
            return Optional.of(
                    new Probe(name, new Probe.Loopback(Probe.Protocol.TCP, ZOOKEEPER_PORT, "ruok"), command));
        }
        if (program.present()) {
            return onLoopback(words).map(target -> new Probe(name, target, command));
        }
        Field handler = probe.get("httpGet").or(probe.get("tcpSocket")).or(probe.get("grpc"));
        Field port = handler.get("port");
        if (!port.is(ShellVariables::isKnown) || handler.get("host").present()) {
            return Optional.empty();
        }
        Probe.Protocol protocol = switch (handler.key()) {
            case "httpGet" -> handler.get("scheme").is("HTTPS") ? Probe.Protocol.HTTPS : Probe.Protocol.HTTP;
            case "grpc" -> Probe.Protocol.GRPC;
            default -> Probe.Protocol.TCP;
        };
        Optional<Field> number = port.is(it -> Regexes.matches(it, "\\d+"))
                ? Optional.of(port)
                : container.field().get("ports").named(port.orEmpty()).map(it -> it.get("containerPort"));
        if (number.isEmpty()) {
            return Optional.of(new Probe(name, new Probe.UndeclaredPort(port.orEmpty()), port));
        }
        String path = handler.get("path").orEmpty().split("\\?", 2)[0];
        return number.flatMap(it -> PortNumbers.parse(it.orEmpty()))
                .map(it -> new Probe(name, new Probe.Port(protocol, it, path), handler));
    }

    /** Only for a script that makes one call, and has no way round its failure. */
    private Optional<Probe.Target> onLoopback(List<String> words) {
        String text = container
                .variables()
                .expand(Stream.concat(
                                Stream.of(String.join(" ", words)),
                                words.stream().flatMap(word -> container.textOf(word).stream()))
                        .collect(Collectors.joining("\n")));
        List<MatchResult> calls = LOOPBACK.matcher(text).results().toList();
        if (calls.size() != 1
                || Regexes.matches(text, "(?s).*(\\|\\| *(?!exit [1-9]|false)\\S|\\b(if|case|exit 0|true)\\b|! ).*")) {
            return Optional.empty();
        }
        List<String> sent =
                WORD.matcher(text).results().map(it -> it.group(1)).distinct().toList();
        Probe.Protocol protocol = Optional.ofNullable(calls.get(0).group(1))
                .filter(it -> !text.contains("etcdctl") || it.equals("https"))
                .map(it -> it.equals("https") ? Probe.Protocol.HTTPS : Probe.Protocol.HTTP)
                .orElse(Probe.Protocol.TCP);
        return PortNumbers.parse(calls.get(0).group(2))
                .map(port -> new Probe.Loopback(
                        protocol,
                        port,
                        sent.size() == 1 && (text.contains("grep") || text.contains("imok")) ? sent.get(0) : ""));
    }
}
