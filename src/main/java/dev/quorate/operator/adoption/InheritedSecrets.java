package dev.quorate.operator.adoption;

import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.AdoptionSource;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.Optional;
import java.util.function.Function;

/** What the Secrets that {@code spec.adopt} names hold. A password or a key that is not named is empty. */
record InheritedSecrets(Optional<CertificateAuthority> authority, String password, String tokenKey) {

    /** Throws a {@link PermanentFailure} for one that is missing or unfit. */
    static InheritedSecrets read(KubernetesApi api, String namespace, AdoptionSource source) {
        Function<String, SecretData> secrets = name -> new SecretData(api.get(Secret.class, namespace, name)
                .orElseThrow(() -> new PermanentFailure("There is no Secret %s in this namespace".formatted(name)))
                .getData());
        return new InheritedSecrets(
                source.authoritySecret().map(name -> authority(name, secrets.apply(name))),
                // A script that reads it from a file drops the line's end too.
                source.password()
                        .map(it -> entry(it, secrets).replaceFirst("\\n+\\z", ""))
                        .orElse(""),
                source.tokenKey().map(it -> entry(it, secrets)).orElse(""));
    }

    private static String entry(AdoptionSource.SecretKey place, Function<String, SecretData> secrets) {
        String text = secrets.apply(place.secret()).text(place.key());
        if (text.isEmpty()) {
            throw new PermanentFailure("The Secret %s has no key %s".formatted(place.secret(), place.key()));
        }
        return text;
    }

    private static CertificateAuthority authority(String name, SecretData data) {
        try {
            CertificateAuthority authority = new CertificateAuthority(
                    Pem.keyAndCertificate(data.pem(EnginePods.CERTIFICATE_FILE), data.pem(EnginePods.KEY_FILE)));
            if (authority.certificate().getBasicConstraints() < 0 || !authority.signed(authority.certificate())) {
                throw new PermanentFailure(
                        "The certificate in the Secret %s is not that of a self-signed authority".formatted(name));
            }
            return authority;
        } catch (PemException e) {
            throw new PermanentFailure("The Secret %s holds no authority: %s".formatted(name, e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return "inherited secrets";
    }
}
