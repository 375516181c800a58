package dev.quorate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the Secret for a store holds.
 *
 * @param sessionToken empty if there is none
 * @param authorities empty to trust those of the JDK
 */
public record S3Credentials(
        String accessKey, String secretKey, String sessionToken, List<X509Certificate> authorities) {
    /** From the folder where the Secret is mounted, which is empty if it does not exist. */
    public static S3Credentials in(Path folder, String secret) throws IOException {
        String accessKey = entry(folder, "AWS_ACCESS_KEY_ID");
        String secretKey = entry(folder, "AWS_SECRET_ACCESS_KEY");
        if (accessKey.isEmpty() || secretKey.isEmpty()) {
            throw new IOException("the Secret %s does not exist, or lacks AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY"
                    .formatted(secret));
        }
        String token = entry(folder, "AWS_SESSION_TOKEN");
        // A client would quote such a value in its complaint.
        if (!(accessKey + token).chars().allMatch(it -> it > ' ' && it <= '~')) {
            throw new IOException(
                    "the Secret %s has a key id or token with characters that none can have".formatted(secret));
        }
        String authority = entry(folder, "ca.crt");
        try {
            return new S3Credentials(
                    accessKey,
                    secretKey,
                    token,
                    authority.isEmpty()
                            ? List.of()
                            : new Pem("ca.crt in the Secret " + secret, authority).certificates());
        } catch (PemException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A store's error may repeat what it was sent. */
    String scrub(String text) {
        return Stream.of(sessionToken, secretKey, accessKey)
                .filter(it -> !it.isEmpty())
                .reduce(text, (clean, secret) -> clean.replace(secret, "***"));
    }

    private static String entry(Path folder, String key) throws IOException {
        Path file = folder.resolve(key);
        return Files.exists(file) ? Files.readString(file, ISO_8859_1).strip() : "";
    }

    @Override
    public String toString() {
        return "S3 credentials";
    }
}
