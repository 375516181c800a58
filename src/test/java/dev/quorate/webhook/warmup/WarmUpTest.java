package dev.quorate.webhook.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.FakeCluster;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.GroupKind;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.Reviewer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmUpTest extends Reviewer {
    private final SampleReviews samples = new SampleReviews("own");

    @Test
    void theUsualSamplesPassAndSomeOthersDoNot() {
        assertThat(samples.usual()).hasSizeGreaterThan(4).allMatch(this::passes);
        assertThat(samples.all()).anyMatch(review -> !passes(review));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTwinAnswersEverySampleEvenUnderAnExpiredCertificate(boolean secure) throws Exception {
        Duration day = Duration.ofDays(1);
        Optional<KeyAndCertificate> certificate = Optional.of(
                        CertificateAuthority.create("test", Instant.EPOCH, day).issue(List.of("a"), Instant.EPOCH, day))
                .filter(it -> secure);
        try (ApiCallLimiter calls = new ApiCallLimiter()) {
            assertThat(new WarmUp(checker, calls, "own", clock).overLoopback(certificate, Duration.ZERO))
                    .isEqualTo(samples.all().size());
        }
    }

    @Test
    void theRealClusterIsOnlyRead() {
        List<String> namespaces = new CopyOnWriteArrayList<>();
        cluster = new FakeCluster() {
            @Override
            public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
                namespaces.add(namespace);
                return super.read(kind, namespace, labels);
            }
        };
        try (ApiCallLimiter calls = new ApiCallLimiter()) {
            new WarmUp(checker, calls, "own", clock).against(cluster);
        }

        assertThat(namespaces).contains("own");
        assertThat(cluster.events).isEmpty();
        assertThat(cluster.slots).isEmpty();
    }

    private boolean passes(byte[] review) {
        return admission()
                .validate(AdmissionRequest.parse(review), EnforcementMode.ENFORCE, CallerTrust.TRUSTED, inAMinute())
                .refusal()
                .isEmpty();
    }
}
