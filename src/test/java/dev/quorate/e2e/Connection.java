package dev.quorate.e2e;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A connection to one host of a database. After a failure it is closed and never used again. */
interface Connection extends AutoCloseable {
    String AUTHORITY = "ca.crt";
    String CERTIFICATE = "tls-combined.pem";

    /** Returns only once the database has acknowledged the key. */
    void write(String key) throws IOException, InterruptedException;

    /** Every key, including all that were acknowledged before the call. */
    Set<String> keys() throws IOException, InterruptedException;

    /** Each key, with what the engine keeps of its history. */
    default Map<String, String> contents() throws IOException, InterruptedException {
        return keys().stream().collect(Collectors.toMap(key -> key, key -> ""));
    }

    /** The engine's own member list, as pod names. One that does not vote has "(non-voter)" after its name. */
    Set<String> members() throws IOException, InterruptedException;

    @Override
    void close();

    /** What a Secret's folder lacks, the client does without. */
    static Optional<Path> file(Optional<Path> secret, String name) {
        return secret.map(folder -> folder.resolve(name)).filter(Files::exists);
    }

    static String member(String host, boolean votes) {
        return host.replaceFirst("\\..*", "") + (votes ? "" : "(non-voter)");
    }
}
