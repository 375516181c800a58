package dev.quorate.webhook.certificates;

import static dev.quorate.tls.SecretData.encode;

import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.SecretData;
import dev.quorate.webhook.certificates.StoredCertificates.ForcedRenewal;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.security.cert.X509Certificate;
import java.util.List;

/** How {@link StoredCertificates} is laid out in the Secret. */
final class SecretFormat {
    static final String RENEW = "quorate.dev/renew";
    private static final String IN_PROGRESS = "in-progress";
    private static final String PREVIOUS = "previous-ca.crt";

    private SecretFormat() {}

    static StoredCertificates read(Secret secret) throws PemException {
        SecretData data = new SecretData(secret.getData());
        CertificateAuthority authority =
                new CertificateAuthority(Pem.keyAndCertificate(data.pem("ca.crt"), data.pem("ca.key")));
        KeyAndCertificate serving = Pem.keyAndCertificate(data.pem("tls.crt"), data.pem("tls.key"));
        if (authority.certificate().getBasicConstraints() < 0) {
            throw new PemException("ca.crt", "is not a CA's certificate");
        }
        if (!authority.signed(serving.certificate())) {
            throw new PemException("tls.crt", "is not signed by ca.crt");
        }
        Pem old = data.pem(PREVIOUS);
        List<X509Certificate> previous = old.text().isBlank() ? List.of() : old.certificates();
        String renew = secret.getMetadata().getAnnotations().get(RENEW);
        ForcedRenewal forced = "now".equals(renew)
                ? ForcedRenewal.REQUESTED
                : IN_PROGRESS.equals(renew) ? ForcedRenewal.IN_PROGRESS : ForcedRenewal.NO;
        return new StoredCertificates(authority, serving, previous, forced);
    }

    /** Keeps the base's version, and whatever others have added to it. */
    static Secret write(Secret base, StoredCertificates stored) {
        KeyAndCertificate authority = stored.authority().keyAndCertificate();
        Secret secret = new SecretBuilder(base)
                .addToData("tls.crt", encode(Pem.write(stored.serving().chain())))
                .addToData("tls.key", encode(Pem.write(stored.serving().key())))
                .addToData("ca.crt", encode(Pem.write(authority.chain())))
                .addToData("ca.key", encode(Pem.write(authority.key())))
                .removeFromData(PREVIOUS)
                .build();
        if (!stored.previous().isEmpty()) {
            secret.getData().put(PREVIOUS, encode(Pem.write(stored.previous())));
        }
        switch (stored.forced()) {
            case NO -> secret.getMetadata().getAnnotations().remove(RENEW);
            case REQUESTED -> secret.getMetadata().getAnnotations().put(RENEW, "now");
            case IN_PROGRESS -> secret.getMetadata().getAnnotations().put(RENEW, IN_PROGRESS);
        }
        return secret;
    }
}
