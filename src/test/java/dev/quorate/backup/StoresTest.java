package dev.quorate.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.S3Bucket;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the stores fail. The suites run them against a real one. */
class StoresTest {
    @TempDir
    Path folder;

    @Test
    void aFileAppearsOnlyWholeAndWhatEarlierTriesLeftGoes() throws IOException {
        Files.writeString(folder.resolve(".abandoned.partial"), "half");
        Files.writeString(folder.resolve("older.tar"), "whole");
        FileStore store = new FileStore(folder.resolve("new.tar"));

        assertThatThrownBy(() -> store.write(
                        new SequenceInputStream(
                                new ByteArrayInputStream(new byte[10]),
                                new BrokenInputStream(new IOException("the member went"))),
                        20))
                .hasMessage("the member went");
        assertThatThrownBy(() -> store.write(InputStream.nullInputStream(), Long.MAX_VALUE))
                .hasMessageStartingWith("the claim is full");
        assertThatThrownBy(store::read).hasMessage("the claim has no file new.tar");
        assertThat(folder.toFile().list()).containsExactly("older.tar");

        store.write(new ByteArrayInputStream("new".getBytes(UTF_8)), 3);
        assertThat(store.read()).hasContent("new");
        store.delete();
        store.delete();
        assertThat(folder.toFile().list()).containsExactly("older.tar");
    }

    @Test
    void aFolderIsNeverPublishedOverOneThatIsInUse() throws IOException {
        for (String run : List.of("first", "second")) {
            Path staged = Files.createDirectory(folder.resolve(run));
            Files.writeString(staged.resolve("db"), run);
            DurableFiles.publish(staged, folder.resolve("data"));
        }
        assertThat(folder.resolve("data/db")).hasContent("first");
    }

    @Test
    void credentialsAreTakenAsPeopleSaveThemAndNeverShown() throws IOException {
        assertThatThrownBy(() -> S3Credentials.in(folder, "s3"))
                .hasMessage("the Secret s3 does not exist, or lacks AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY");
        Files.writeString(folder.resolve("AWS_ACCESS_KEY_ID"), "the-id\r\n");
        Files.writeString(folder.resolve("AWS_SECRET_ACCESS_KEY"), "the-key\n");
        assertThat(S3Credentials.in(folder, "s3"))
                .isEqualTo(new S3Credentials("the-id", "the-key", "", List.of()))
                .hasToString("S3 credentials");
        Files.writeString(folder.resolve("AWS_SESSION_TOKEN"), "two\nlines");
        assertThatThrownBy(() -> S3Credentials.in(folder, "s3"))
                .hasMessageNotContaining("lines")
                .hasMessageContaining("characters");
    }

    @Test
    void aStoreThatIsBusyOnceIsAskedAgain() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(calls.incrementAndGet() == 1 ? 503 : 204, -1);
            exchange.close();
        });
        server.start();
        try {
            new S3Store(
                            new BackupLocation.InS3(
                                    new S3Bucket(
                                            "backups",
                                            "http://127.0.0.1:"
                                                    + server.getAddress().getPort(),
                                            "here",
                                            "s3"),
                                    "one.tar"),
                            new S3Credentials("id", "key", "", List.of()))
                    .delete();
        } finally {
            server.stop(0);
        }
        assertThat(calls).hasValue(2);
    }

    @Test
    void aStoresRefusalIsToldWithoutTheCredentialsThatItRepeats() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body =
                    "<Error><Code>InvalidAccessKeyId</Code><Message>No key the-id, or token the-token</Message></Error>"
                            .getBytes(UTF_8);
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("Content-Type", "application/xml");
            exchange.sendResponseHeaders(403, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        String endpoint = "http://127.0.0.1:" + server.getAddress().getPort();
        S3Store store = new S3Store(
                new BackupLocation.InS3(new S3Bucket("backups", endpoint, "here", "s3"), "db/kv/one.tar"),
                new S3Credentials("the-id", "the-key", "the-token", List.of()));
        try {
            String refusal =
                    "the store answers InvalidAccessKeyId for s3://backups/db/kv/one.tar (No key ***, or token ***)";
            assertThatThrownBy(() -> store.write(new ByteArrayInputStream(new byte[3]), 3))
                    .hasMessage(refusal)
                    .hasNoCause();
            assertThatThrownBy(store::read).hasMessage(refusal);
            assertThatThrownBy(store::delete).hasMessage(refusal);
        } finally {
            server.stop(0);
        }
        assertThatThrownBy(store::read)
                .hasMessageStartingWith("the transfer of s3://backups/db/kv/one.tar at " + endpoint + " failed (");
    }
}
