package dev.quorate.oracle.systems;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** One system: how its image starts it, and a client of its ensemble. A call that fails may be tried again. */
interface Server extends AutoCloseable {
    Path TOOLS = Path.of(System.getenv().getOrDefault("QUORATE_TOOLS", "/opt/quorate-tools"));

    static Server of(String engine, Subnet subnet) throws IOException {
        return switch (engine) {
            case "kafka" -> new Kafka(subnet);
            case "mongodb" -> new MongoDb(subnet);
            case "rabbitmq" -> new RabbitMq(subnet);
            case "consul" -> new Consul(subnet);
            case "nats" -> new Nats(subnet);
            default -> throw new IllegalArgumentException("no server for " + engine);
        };
    }

    /** What the image's entry point runs. */
    ProcessBuilder command(LocalContainer container) throws IOException;

    /** The text of a manifest, with the names of the pods as this system must have them on one machine. */
    default String renamed(String text) {
        return text;
    }

    /** What a person does once, when the first members are up. */
    default void found(int members) throws Exception {}

    /** Returns once a majority holds the key. */
    void write(String key) throws Exception;

    Set<String> keys() throws Exception;

    /** How many members the system counts towards its quorum. */
    int voters() throws Exception;

    @Override
    void close() throws IOException;
}
