package dev.quorate.webhook.warmup;

import dev.quorate.check.Checker;
import dev.quorate.check.policy.Policy;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a server does that needs no cluster, for the JVM's cache. */
public final class ServerTraining {
    /** A cache also holds what the optimising compiler has learnt, which takes longer than loading classes. */
    private static final Duration DURATION =
            Duration.ofSeconds(Runtime.version().feature() >= 25 ? 15 : 0);

    private ServerTraining() {}

    public static void run(Clock clock) throws IOException {
        Duration day = Duration.ofDays(1);
        KeyAndCertificate certificate = CertificateAuthority.create("sample", clock.instant(), day)
                .issue(List.of("sample"), clock.instant(), day);
        try (ApiCallLimiter calls = new ApiCallLimiter()) {
            new WarmUp(new Checker(Policy.standard(), clock), calls, "sample", clock)
                    .overLoopback(Optional.of(certificate), DURATION);
        }
    }
}
