package dev.quorate.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.KeyStore;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;

class CertificateAuthorityTest {
    private final Instant now = Instant.now();
    private final CertificateAuthority authority = CertificateAuthority.create("test", now, Duration.ofDays(4));
    private final KeyAndCertificate leaf =
            authority.issue(List.of("a".repeat(63) + ".db.svc"), now, Duration.ofDays(1));

    @Test
    void issuesWhatPathValidationAccepts() throws Exception {
        PKIXParameters trust = new PKIXParameters(Set.of(new TrustAnchor(authority.certificate(), null)));
        trust.setRevocationEnabled(false);
        CertPathValidator.getInstance("PKIX")
                .validate(CertificateFactory.getInstance("X.509").generateCertPath(leaf.chain()), trust);
        assertThat(authority.signed(leaf.certificate())).isTrue();
        assertThat(CertificateAuthority.create("test", now, Duration.ofDays(4)).signed(leaf.certificate()))
                .isFalse();
    }

    @Test
    void noCertificateOutlivesItsAuthority() {
        assertThat(authority.issue(List.of("a"), now, Duration.ofDays(9)).notAfter())
                .isEqualTo(authority.keyAndCertificate().notAfter());
    }

    @Test
    void theKeyStoreHoldsTheKeyAndItsCertificate() throws Exception {
        KeyStore store = leaf.keyStore("p".toCharArray());
        assertThat(store.getKey("identity", "p".toCharArray())).isEqualTo(leaf.key());
        assertThat(store.getCertificateChain("identity")).containsExactly(leaf.certificate());
    }

    @Test
    void aForeignAuthorityKeepsItsKeyIdentifierInWhatItIssuesAndWhenRenewed() throws Exception {
        CertificateAuthority foreign = ForeignAuthority.create(now);
        CertificateAuthority renewed = foreign.renewed(now, Duration.ofDays(9));
        for (CertificateAuthority issuer : List.of(foreign, renewed)) {
            KeyAndCertificate issued = issuer.issue(List.of("a"), now, Duration.ofHours(1));
            assertThat(issued.certificate().getExtensionValue("2.5.29.35")).endsWith(ForeignAuthority.IDENTIFIER);
            for (CertificateAuthority trusted : List.of(foreign, renewed)) {
                ((X509TrustManager) SslContexts.trustManagers(List.of(trusted.certificate()))[0])
                        .checkServerTrusted(new X509Certificate[] {issued.certificate()}, "ECDHE_ECDSA");
            }
        }
        assertThat(renewed.certificate().getExtensionValue("2.5.29.14")).endsWith(ForeignAuthority.IDENTIFIER);
    }

    @Test
    void tellsAddressesFromNamesAndLeavesOutAnEmptyCommonName() throws Exception {
        assertThat(authority
                        .issue(List.of("a", "10.0.0.1", "::1"), now, Duration.ofDays(1))
                        .certificate()
                        .getSubjectAlternativeNames())
                .containsExactly(List.of(2, "a"), List.of(7, "10.0.0.1"), List.of(7, "0:0:0:0:0:0:0:1"));
        X509Certificate nameless =
                authority.issue(List.of(""), now, Duration.ofDays(1)).certificate();
        assertThat(nameless.getSubjectX500Principal().getName()).isEqualTo("O=Quorate");
        assertThat(nameless.getSubjectAlternativeNames()).isNull();
    }
}
