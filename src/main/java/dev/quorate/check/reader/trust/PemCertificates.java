package dev.quorate.check.reader.trust;

import dev.quorate.manifest.Field;
import dev.quorate.model.network.Authority;
import dev.quorate.model.network.PeerTrust;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The certificates of one file, in its order. */
record PemCertificates(List<X509Certificate> all) {
    private static final int DNS_NAME = 2;
    private static final List<String> SERVER_AND_CLIENT = List.of("1.3.6.1.5.5.7.3.1", "1.3.6.1.5.5.7.3.2");
    private static final String ANY_USE = "2.5.29.37.0";

    /** Nothing for a placeholder, or for what cannot be parsed. */
    static Optional<PemCertificates> parse(String text) {
        try {
            List<X509Certificate> all = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                    .stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            return Optional.of(new PemCertificates(all)).filter(it -> !all.isEmpty());
        } catch (CertificateException e) {
            return Optional.empty();
        }
    }

    /** A renewal with the same name and key is the same authority. */
    List<Authority> asAuthorities(boolean rendered) {
        return all.stream()
                .map(it -> new Authority(
                        Authority.Source.CERTIFICATE,
                        it.getSubjectX500Principal().getName() + publicKeyOf(it),
                        Optional.of(it.getNotBefore().toInstant()).filter(since -> rendered)))
                .toList();
    }

    /** Takes the first for a member's own, and the others for its chain. */
    Optional<PeerTrust.Presented> asPresented(
            Optional<PemCertificates> trusted, boolean bothWays, Optional<String> keyDigest, Field field) {
        try {
            X509Certificate own = all.get(0);
            List<String> names = Stream.ofNullable(own.getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name -> name.get(0).equals(DNS_NAME))
                    .map(name -> name.get(1).toString())
                    .toList();
            List<String> uses = own.getExtendedKeyUsage();
            boolean expired = own.getNotAfter().toInstant().isBefore(Instant.now());
            Optional<String> flaw = trusted.filter(it -> all.stream().noneMatch(it::vouchesFor))
                    .map(it -> TrustReader.UNTRUSTED)
                    .or(() -> Optional.of(TrustReader.ONE_WAY)
                            .filter(it -> bothWays
                                    && uses != null
                                    && !uses.contains(ANY_USE)
                                    && !uses.containsAll(SERVER_AND_CLIENT)))
                    .or(() -> Optional.of("has expired").filter(it -> expired));
            return Optional.of(new PeerTrust.Presented(
                    names, flaw, keyDigest.map(digest -> new PeerTrust.KeyPair(publicKeyOf(own), digest)), field));
        } catch (CertificateParsingException e) {
            return Optional.empty();
        }
    }

    boolean isIssuedTo(String commonName) {
        return List.of(all.get(0).getSubjectX500Principal().getName().split(",", -1))
                .contains("CN=" + commonName);
    }

    private static String publicKeyOf(X509Certificate certificate) {
        return Base64.getEncoder().encodeToString(certificate.getPublicKey().getEncoded());
    }

    private boolean vouchesFor(X509Certificate certificate) {
        return all.stream().anyMatch(authority -> authority.equals(certificate) || signed(authority, certificate));
    }

    private static boolean signed(X509Certificate authority, X509Certificate certificate) {
        try {
            certificate.verify(authority.getPublicKey());
            return certificate.getIssuerX500Principal().equals(authority.getSubjectX500Principal());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
