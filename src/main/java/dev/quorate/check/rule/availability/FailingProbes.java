package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.server.Probe;
import dev.quorate.model.server.ServerSetup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the probes that can never pass, on any member or on those in one role. */
final class FailingProbes {
    private FailingProbes() {}

    static List<StandingProblem> of(Ensemble ensemble, Change change) {
        ServerSetup server = ensemble.workload().server();
        if (server.probes().isEmpty() || ensemble.members().isEmpty()) {
            return List.of();
        }
        // A default counts only where a setting was taken away, since a manifest may be a base that others complete.
        boolean listenersCount = Stream.concat(Stream.of(ensemble), change.before().stream())
                .map(it -> it.workload().server().listeners())
                .anyMatch(it -> it.areSet(Listener.Role.CLIENT));
        return server.probes().stream()
                .flatMap(probe -> cause(probe.target(), server.listeners(), listenersCount)
                        .map(cause -> problem(probe, cause).comparedBy(probe.name() + " " + cause))
                        .or(() -> inOneRole(probe, server.listeners()).filter(it -> ensemble.voters() > 1))
                        .stream())
                .toList();
    }

    /** The kubelet discards the result of a probe that it could not make at all, so such a liveness probe kills nothing. */
    private static Problem problem(Probe probe, String cause) {
        boolean errs = probe.target() instanceof Probe.MissingProgram || probe.target() instanceof Probe.UndeclaredPort;
        boolean idle = errs && probe.name().equals("liveness");
        String harm = idle
                ? "a member that hangs is never restarted"
                : errs || probe.name().equals("readiness")
                        ? "a member that restarts never becomes ready"
                        : "a member that restarts is killed again and again";
        return Problem.of(
                idle ? Severity.WARNING : Severity.ERROR,
                probe.field(),
                "The %s probe can never pass, because %s: %s.".formatted(probe.name(), cause, harm),
                "Probe a port and path that the member serves to the kubelet, or run the engine's own client.");
    }

    private static Optional<String> cause(Probe.Target target, Listeners listeners, boolean listenersCount) {
        if (target instanceof Probe.MissingProgram program) {
            return Optional.of((program.name().startsWith("-")
                            ? "its command starts with the option %.80s"
                            : "the image has no %.80s")
                    .formatted(program.name()));
        }
        if (target instanceof Probe.MissingScript) {
            return Optional.of("no script follows -c");
        }
        if (target instanceof Probe.RemovedCommand command) {
            return Optional.of("this release's client has no command " + command.name());
        }
        if (target instanceof Probe.UndeclaredPort port) {
            return Optional.of("the container has no port named %.80s".formatted(port.name()));
        }
        if (target instanceof Probe.Loopback call) {
            return onLoopback(call, listeners, listenersCount);
        }
        Probe.Port port = (Probe.Port) target;
        List<Listener> there = listeners.on(port.number());
        if (!there.isEmpty() && listeners.unservedPaths().contains(port.path())) {
            return Optional.of("only later releases serve " + port.path());
        }
        if (!listenersCount) {
            return Optional.empty();
        }
        List<Listener> open = there.stream().filter(it -> !it.loopback()).toList();
        if (open.isEmpty()) {
            return Optional.of(
                            there.isEmpty()
                                    ? "nothing listens on port " + port.number()
                                    : "port %d is open only on loopback".formatted(port.number()))
                    .filter(it -> listeners.exhaustive());
        }
        List<Optional<String>> refusals =
                open.stream().map(it -> refusal(it, port)).toList();
        return refusals.stream().allMatch(Optional::isPresent) ? refusals.get(0) : Optional.empty();
    }

    private static Optional<String> onLoopback(Probe.Loopback call, Listeners listeners, boolean listenersCount) {
        List<Listener> there = listeners.on(call.number()).stream()
                .filter(it -> it.reach() != Listener.Reach.POD)
                .toList();
        if (listeners.refusedWords().contains(call.word())) {
            return Optional.of("the server's list of allowed commands lacks " + call.word());
        }
        if (there.isEmpty()) {
            return Optional.of("nothing listens on port %d of loopback".formatted(call.number()))
                    .filter(it -> listenersCount && listeners.exhaustive());
        }
        if (call.protocol() == Probe.Protocol.HTTP
                && there.stream().allMatch(it -> it.paths().isEmpty())) {
            return Optional.of("port %d serves no HTTP".formatted(call.number()));
        }
        boolean tls = call.protocol() == Probe.Protocol.HTTPS;
        return Optional.of("port %d %s TLS".formatted(call.number(), tls ? "has no" : "needs"))
                .filter(it -> call.protocol() != Probe.Protocol.TCP
                        && there.stream().noneMatch(listener -> listener.usesTls() == tls));
    }

    private static Optional<String> refusal(Listener listener, Probe.Port probe) {
        if (probe.protocol() == Probe.Protocol.TCP) {
            return Optional.empty();
        }
        if (listener.usesTls() != (probe.protocol() == Probe.Protocol.HTTPS)) {
            return Optional.of("port %d %s TLS".formatted(probe.number(), listener.usesTls() ? "needs" : "has no"));
        }
        if (listener.security() == Listener.Security.MUTUAL_TLS) {
            return Optional.of(
                    "port %d asks for a client certificate, and the kubelet has none".formatted(probe.number()));
        }
        if (probe.protocol() == Probe.Protocol.GRPC) {
            return Optional.of("port %d serves no gRPC".formatted(probe.number()))
                    .filter(it -> listener.role() != Listener.Role.CLIENT);
        }
        String path = probe.path().startsWith("/") ? probe.path() : "/" + probe.path();
        return Optional.of(
                        listener.paths().isEmpty()
                                ? "port %d serves no HTTP".formatted(probe.number())
                                : "port %d does not serve %.80s".formatted(probe.number(), path))
                .filter(it -> !path.contains("$") && !path.matches(listener.paths()));
    }

    /** A probe of a port that a member opens only while it leads, or only while it follows. */
    private static Optional<StandingProblem> inOneRole(Probe probe, Listeners listeners) {
        List<Listener> there = probe.target() instanceof Probe.Port port
                ? listeners.on(port.number())
                : probe.target() instanceof Probe.Loopback call ? listeners.on(call.number()) : List.of();
        return there.stream()
                .findFirst()
                .filter(it ->
                        there.size() == 1 && (it.role() == Listener.Role.LEADER || it.role() == Listener.Role.FOLLOWER))
                .map(it -> Problem.error(
                                probe.field(),
                                "The %s probe calls port %d, on which only %s %s."
                                        .formatted(
                                                probe.name(),
                                                it.port(),
                                                it.role() == Listener.Role.LEADER
                                                        ? "the leader listens: every follower"
                                                        : "followers listen: the leader",
                                                probe.name().equals("readiness")
                                                        ? "stays unready"
                                                        : "is killed again and again"),
                                "Probe a port that every member opens, or run the engine's own client.")
                        .comparedBy(probe.name() + " one role"));
    }
}
