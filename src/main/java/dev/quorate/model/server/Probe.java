package dev.quorate.model.server;

import dev.quorate.manifest.Field;

/**
 * A check that the kubelet makes of the engine's container.
 *
 * @param name {@code liveness}, {@code readiness} or {@code startup}
 */
public record Probe(String name, Target target, Field field) {
    public sealed interface Target {}

    /** A connection to the pod's own address. The path is empty unless it is HTTP. */
    public record Port(Protocol protocol, int number, String path) implements Target {}

    /**
     * A program in the container that calls the engine on loopback.
     *
     * @param protocol TCP if the program may speak any
     * @param word the four-letter command that it sends, or none
     */
    public record Loopback(Protocol protocol, int number, String word) implements Target {}

    /** A port's name that the container does not declare. */
    public record UndeclaredPort(String name) implements Target {}

    /** A command of the engine's client that only older releases have. */
    public record RemovedCommand(String name) implements Target {}

    /** A program that the image lacks. */
    public record MissingProgram(String name) implements Target {}

    /** A shell that is told to run the next word, and has none. */
    public record MissingScript() implements Target {}

    public enum Protocol {
        TCP,
        HTTP,
        HTTPS,
        GRPC
    }
}
