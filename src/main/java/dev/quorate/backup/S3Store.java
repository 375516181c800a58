package dev.quorate.backup;

import com.google.common.base.Throwables;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.tls.SslContexts;
import io.minio.GetObjectArgs;
import io.minio.Http;
import io.minio.MinioClient;
import io.minio.PutObjectArgs;
import io.minio.RemoveObjectArgs;
import io.minio.credentials.StaticProvider;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;

/** A backup in an S3 store. It is sent in parts, which the store shows as an object only once it has them all. */
public record S3Store(BackupLocation.InS3 place, S3Credentials credentials) implements BackupStore {
    private static final String AMAZON = "https://s3.amazonaws.com";
    private static final long SMALLEST_PART = 16 << 20;
    private static final int MOST_PARTS = 10_000;
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private interface Call<T> {
        T on(MinioClient client) throws MinioException;
    }

    @Override
    public void write(InputStream archive, long bytes) throws IOException {
        long part = Math.max(SMALLEST_PART, bytes / MOST_PARTS + 1);
        call(client -> client.putObject(
                PutObjectArgs.builder()
                        .bucket(place.bucket().name())
                        .object(place.key())
                        .contentType("application/x-tar")
                        .stream(archive, bytes, part)
                        .build()));
    }

    @Override
    public InputStream read() throws IOException {
        return call(client -> client.getObject(GetObjectArgs.builder()
                .bucket(place.bucket().name())
                .object(place.key())
                .build()));
    }

    @Override
    public void delete() throws IOException {
        call(client -> {
            client.removeObject(RemoveObjectArgs.builder()
                    .bucket(place.bucket().name())
                    .object(place.key())
                    .build());
            return true;
        });
    }

    private <T> T call(Call<T> call) throws IOException {
        try {
            return call.on(client());
        } catch (MinioException | GeneralSecurityException | RuntimeException e) {
            // Without its cause, which may hold the request and so its signature.
            throw new IOException(credentials.scrub(describe(e)));
        }
    }

    private String describe(Exception failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        return causes.stream()
                .filter(ErrorResponseException.class::isInstance)
                .map(it -> ((ErrorResponseException) it).errorResponse())
                .findFirst()
                .map(error -> "the store answers %s for %s (%s)".formatted(error.code(), place.url(), error.message()))
                .orElseGet(() -> "the transfer of %s at %s failed (%s)"
                        .formatted(
                                place.url(),
                                endpoint(),
                                causes.stream()
                                        .filter(IOException.class::isInstance)
                                        .findFirst()
                                        .orElse(Throwables.getRootCause(failure))
                                        .getMessage()));
    }

    private MinioClient client() throws GeneralSecurityException, IOException {
        OkHttpClient.Builder http = new OkHttpClient.Builder()
                .connectTimeout(TO_CONNECT)
                .readTimeout(LONGEST_SILENCE)
                .writeTimeout(LONGEST_SILENCE)
                .protocols(List.of(Protocol.HTTP_1_1))
                .addInterceptor(new Http.StatusRetryInterceptor());
        if (!credentials.authorities().isEmpty()) {
            http.sslSocketFactory(
                    SslContexts.trusting(credentials.authorities()).getSocketFactory(),
                    (X509TrustManager) SslContexts.trustManagers(credentials.authorities())[0]);
        }
        MinioClient.Builder client = MinioClient.builder()
                .endpoint(endpoint())
                .httpClient(http.build())
                .credentialsProvider(new StaticProvider(
                        credentials.accessKey(),
                        credentials.secretKey(),
                        credentials.sessionToken().isEmpty() ? null : credentials.sessionToken()));
        return (place.bucket().region().isEmpty()
                        ? client
                        : client.region(place.bucket().region()))
                .build();
    }

    private String endpoint() {
        return place.bucket().endpoint().isEmpty() ? AMAZON : place.bucket().endpoint();
    }
}
