package dev.quorate.survey;

import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The certificates that the old members show and trust, as far as they are PEM in a Secret or a ConfigMap. */
final class MemberCertificates {
    private static final Set<Integer> DNS_AND_IP = Set.of(2, 7);

    private final SurveyedEnsemble old;
    private final SurveyLog log;
    private final List<X509Certificate> serving = new ArrayList<>();
    private final List<X509Certificate> shown = new ArrayList<>();
    private final List<X509Certificate> authorities = new ArrayList<>();

    MemberCertificates(SurveyedEnsemble old, Connections connections, SurveyLog log) {
        this.old = old;
        this.log = log;
        if (connections.transport().clients().isCertified()) {
            read(connections.clientFiles());
            serving.addAll(shown);
        }
        if (connections.transport().peers().isCertified()) {
            read(connections.peerFiles());
        }
    }

    /** The DNS names and IP addresses under which clients may know the members. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (X509Certificate certificate : serving) {
            try {
                Stream.ofNullable(certificate.getSubjectAlternativeNames())
                        .flatMap(Collection::stream)
                        .filter(name -> DNS_AND_IP.contains(name.get(0)))
                        .forEach(name -> names.add(name.get(1).toString()));
            } catch (CertificateParsingException e) {
                log.note(
                        "The names in the members' certificate cannot be read, so the new one covers only those of the Services.");
            }
        }
        return names;
    }

    void check(Optional<String> authoritySecret) {
        String reissue =
                "Issue all of the members' and clients' certificates from one self-signed authority whose key you have, and trust it alone.";
        Set<String> issuers = new TreeSet<>();
        shown.forEach(it -> issuers.add(it.getIssuerX500Principal().getName()));
        authorities.forEach(it -> issuers.add(it.getSubjectX500Principal().getName()));
        Optional<X509Certificate> intermediate = authorities.stream()
                .filter(it -> !CertificateAuthority.signed(it, it))
                .findFirst();
        if (intermediate.isPresent()) {
            log.block(
                    "The authority %s is not self-signed."
                            .formatted(
                                    intermediate.get().getSubjectX500Principal().getName()),
                    reissue);
        } else if (issuers.size() > 1 || !authorities.stream().allMatch(this::issuedAll)) {
            log.block(
                    "The members show or trust certificates of more than one authority: %s."
                            .formatted(String.join("; ", issuers)),
                    reissue);
        } else if (authoritySecret.isEmpty()) {
            log.ask(
                    "The new members need certificates from the old ones' authority%s."
                            .formatted(
                                    issuers.isEmpty()
                                            ? ""
                                            : ", " + issuers.iterator().next()),
                    "Put its certificate and key in a Secret as tls.crt and tls.key, and give --authority-secret NAME.");
        } else {
            checkAuthority(authoritySecret.get());
        }
    }

    private void checkAuthority(String secret) {
        String edit =
                "Give --authority-secret a Secret with the tls.crt and tls.key of the self-signed authority that issued the members' certificates.";
        try {
            X509Certificate authority = Pem.keyAndCertificate(pem(secret, "tls.crt"), pem(secret, "tls.key"))
                    .certificate();
            if (!CertificateAuthority.signed(authority, authority) || !issuedAll(authority)) {
                log.ask(
                        "The Secret %s holds %s, which is not the members' authority."
                                .formatted(
                                        secret,
                                        authority.getSubjectX500Principal().getName()),
                        edit);
            }
        } catch (PemException e) {
            log.ask("The Secret %s is missing, or holds no authority: %s.".formatted(secret, e.getMessage()), edit);
        }
    }

    private boolean issuedAll(X509Certificate authority) {
        return Stream.concat(shown.stream(), authorities.stream())
                .allMatch(it -> CertificateAuthority.signed(authority, it));
    }

    private void read(Connections.TlsFiles files) {
        for (List<X509Certificate> chain : chainsAt(files.certificate(), "tls.crt")) {
            shown.add(chain.get(0));
            authorities.addAll(chain.subList(1, chain.size()));
        }
        if (!files.trusted().isEmpty()) {
            chainsAt(files.trusted(), "ca.crt").forEach(authorities::addAll);
        }
    }

    /** A keystore is mostly made from PEM, which lies beside it or is given to the init container that makes it. */
    private List<List<X509Certificate>> chainsAt(String path, String usualKey) {
        Optional<SecretKey> source = old.secretAt(path);
        List<X509Certificate> direct = parse(new Pem(
                path,
                source.map(old.namespace()::valueOf)
                        .or(() -> old.container().textOf(path))
                        .orElse("")));
        if (!direct.isEmpty()) {
            return List.of(direct);
        }
        List<List<X509Certificate>> chains = source.map(it -> Stream.of(it.secret()))
                .orElseGet(this::secretsOfInitContainers)
                .map(secret -> parse(pem(secret, usualKey)))
                .filter(chain -> !chain.isEmpty())
                .toList();
        if (chains.isEmpty()) {
            log.note(
                    "%s is a keystore, or is in no Secret, so it was not read. Make sure that it holds certificates of the one authority alone."
                            .formatted(path.isEmpty() ? "The members' certificate" : path));
        }
        return chains;
    }

    private Stream<String> secretsOfInitContainers() {
        return old.pod().get("initContainers").items().stream()
                .flatMap(container -> VolumeMount.readAll(container).stream())
                .flatMap(mount -> old.pod().get("volumes").named(mount.volume()).stream())
                .flatMap(volume -> volume.get("secret", "secretName").scalar().stream())
                .distinct();
    }

    private Pem pem(String secret, String key) {
        return new Pem(key, old.namespace().valueOf(new SecretKey(secret, key)));
    }

    private static List<X509Certificate> parse(Pem pem) {
        try {
            return pem.certificates();
        } catch (PemException e) {
            return List.of();
        }
    }
}
