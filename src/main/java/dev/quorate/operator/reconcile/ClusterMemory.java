package dev.quorate.operator.reconcile;

import dev.quorate.check.Checker;
import dev.quorate.cluster.driver.LoginTokens;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.operator.adoption.AdoptionCheck;
import dev.quorate.operator.observe.ComparisonSchedule;
import dev.quorate.operator.resources.Credentials;
import dev.quorate.operator.store.RecordCache;
import dev.quorate.survey.Surveyor;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** What one cluster's passes, which never overlap, keep for the next. It is dropped when the cluster is gone. */
final class ClusterMemory {
    private record CachedSslContext(X509Certificate of, SSLContext tls) {}

    final RecordCache records = new RecordCache();
    final ComparisonSchedule comparisons;
    final LoginTokens tokens = new LoginTokens();
    final SpecCheck specCheck;
    final AdoptionCheck adoptionCheck;

    /** Whether the last pass took a step, so that the next has no use for the caches. */
    volatile boolean busy;

    volatile @Nullable Instant failingSince;

    /** When a quorum last answered, so that a recovery can tell what it would lose. */
    volatile Optional<ClusterStatus.LastSeen> lastSeen = Optional.empty();

    private volatile @Nullable CachedSslContext cached;

    ClusterMemory(Supplier<Checker> checker, Surveyor surveyor, Clock clock) {
        this.adoptionCheck = new AdoptionCheck(surveyor);
        this.specCheck = new SpecCheck(checker, clock);
        this.comparisons = new ComparisonSchedule(clock);
    }

    /** Kept, since making one costs more than a whole pass. */
    SSLContext sslContext(Credentials.Bundle bundle) {
        X509Certificate certificate = bundle.keyAndCertificate().certificate();
        if (cached == null || !cached.of().equals(certificate)) {
            cached = new CachedSslContext(certificate, bundle.context());
        }
        return cached.tls();
    }
}
