package dev.quorate.check.reader.trust;

import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.Projection;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.SecretOutline;
import dev.quorate.model.network.Authority;
import dev.quorate.model.network.PeerTrust;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows the file of the peers' authority to the Secret that holds it, and that to whatever makes it. */
public record TrustReader(ConfigMaps configMaps) {
    public static final String AUTHORITY_KEY = "ca.crt";

    static final String UNTRUSTED = "is signed by no authority that they trust";
    static final String ONE_WAY = "is not for both servers and clients";

    /** Ends a chain of issuers that name each other. */
    private static final int LONGEST_CHAIN = 4;

    /** Nothing unless a setting names a file of a ConfigMap or a Secret. */
    public Optional<PeerTrust> of(EngineContainer server) {
        EngineProfile.PeerTls settings = server.engine().peerTls();
        return mounted(server, settings.authority()).map(file -> {
            Field name = file.from().name();
            Optional<PemCertificates> trusted = certificatesIn(file, server);
            List<Authority> authorities = file.from().isSecret()
                    ? authoritiesIn(name.orEmpty(), file.key(), LONGEST_CHAIN)
                    : trusted.map(it -> it.asAuthorities(
                                    configMaps.asker().source().environment().isPresent()))
                            .orElseGet(() -> heldBy(name.orEmpty()));
            return new PeerTrust(
                    authorities,
                    name,
                    mounted(server, settings.certificate())
                            .flatMap(own -> presented(own, trusted, authorities, server)));
        });
    }

    /** For an operator that is given the Secret's name. */
    public Optional<PeerTrust> inSecret(Field name, String key) {
        return name.scalar()
                .filter(it -> !it.isEmpty())
                .map(it -> new PeerTrust(authoritiesIn(it, key, LONGEST_CHAIN), name, Optional.empty()));
    }

    private static Optional<Projection.File> mounted(EngineContainer server, List<EngineSetting> settings) {
        return server.first(settings).stream()
                .reduce((earlier, later) -> later)
                .filter(ShellVariables::isKnown)
                .flatMap(server.container()::fileAt);
    }

    private Optional<PemCertificates> certificatesIn(Projection.File file, EngineContainer server) {
        return (file.from().isSecret()
                        ? configMaps
                                .secrets()
                                .find(file.from().name().orEmpty())
                                .flatMap(it -> it.certificates(file.key()))
                        : server.container().textOf(file.path()))
                .flatMap(PemCertificates::parse);
    }

    private Optional<PeerTrust.Presented> presented(
            Projection.File file,
            Optional<PemCertificates> trusted,
            List<Authority> authorities,
            EngineContainer server) {
        Field name = file.from().name();
        Optional<SecretOutline> secret = configMaps
                .secrets()
                .find(name.orEmpty())
                .filter(it -> file.from().isSecret());
        Optional<PemCertificates> own = certificatesIn(file, server);
        EngineProfile.PeerTls settings = server.engine().peerTls();
        boolean bothWays = server.first(settings.clientCertificate()).isEmpty();
        return own.flatMap(it -> it.asPresented(
                        trusted,
                        bothWays,
                        secret.filter(any -> file.key().equals("tls.crt")).flatMap(SecretOutline::keyDigest),
                        name))
                .or(() -> secret.flatMap(SecretOutline::request).map(request -> {
                    List<String> usages = request.get("usages").texts();
                    return new PeerTrust.Presented(
                            request.get("dnsNames").texts(),
                            Optional.of(UNTRUSTED)
                                    .filter(it -> isStranger(
                                            requested(name.orEmpty(), request, AUTHORITY_KEY, LONGEST_CHAIN),
                                            authorities))
                                    .or(() -> Optional.of(ONE_WAY)
                                            .filter(it -> bothWays
                                                    && usages.contains("server auth")
                                                            != usages.contains("client auth"))),
                            Optional.empty(),
                            name);
                }))
                .map(it -> bothWays
                                && (allowsNone(server.first(settings.allowedHosts()), it::covers)
                                        || allowsNone(
                                                server.first(settings.allowedNames()),
                                                allowed -> own.map(pem -> pem.isIssuedTo(allowed))
                                                        .orElse(true)))
                        ? new PeerTrust.Presented(
                                it.names(),
                                it.flaw().or(() -> Optional.of("has none of the names that they are told to allow")),
                                it.keys(),
                                name)
                        : it);
    }

    /** Only where cert-manager makes the roots of both chains, so that two names cannot stand for one authority. */
    private static boolean isStranger(List<Authority> signers, List<Authority> trusted) {
        return Stream.concat(signers.stream(), trusted.stream()).allMatch(it -> it.source() == Authority.Source.REQUEST)
                && signers.stream().noneMatch(signer -> trusted.stream().anyMatch(signer::mayBe));
    }

    private static boolean allowsNone(List<String> lists, Predicate<String> has) {
        return !lists.isEmpty()
                && lists.stream()
                        .flatMap(it -> Stream.of(it.split(",", -1)))
                        .noneMatch(it -> !ShellVariables.isKnown(it) || has.test(it));
    }

    private List<Authority> authoritiesIn(String name, String key, int links) {
        Optional<SecretOutline> secret = configMaps.secrets().find(name).filter(it -> links > 0);
        return secret.flatMap(it -> it.certificates(key)
                        .flatMap(PemCertificates::parse)
                        .map(pem -> pem.asAuthorities(it.isRendered())))
                .or(() -> secret.flatMap(SecretOutline::request).map(request -> requested(name, request, key, links)))
                .orElseGet(() -> heldBy(name));
    }

    /** cert-manager puts the root of the chain beside each certificate. */
    private List<Authority> requested(String name, Field request, String key, int links) {
        Field issuer = request.get("issuerRef");
        String kind = issuer.get("kind").scalar().orElse("Issuer");
        Optional<Field> signer = Optional.ofNullable(configMaps.context())
                .filter(lookup -> kind.equals("Issuer"))
                .flatMap(lookup -> lookup.find(
                                GroupKind.ISSUER.named(configMaps.namespace(), issuer.name()), configMaps.asker())
                        .first())
                .map(it -> it.read().get("spec"));
        Optional<String> signingSecret =
                signer.flatMap(it -> it.get("ca", "secretName").scalar());
        boolean isAuthority = request.get("isCA").is("true");
        if (signingSecret.isPresent() && !(isAuthority && key.equals("tls.crt"))) {
            return authoritiesIn(signingSecret.get(), "tls.crt", links - 1);
        }
        return List.of(
                isAuthority
                                || signer.filter(it -> it.get("selfSigned").present())
                                        .isPresent()
                        ? Authority.known(Authority.Source.REQUEST, name + identityOf(request))
                        : Authority.known(Authority.Source.ISSUER, kind + " " + issuer.name()));
    }

    /** Any other edit renews it with the same key, unless the key is to rotate. */
    private static String identityOf(Field request) {
        Map<String, Object> parts = new TreeMap<>(Map.of("privateKey.algorithm", "RSA"));
        Stream<String> renewing = request.get("privateKey", "rotationPolicy").is("Always")
                ? Stream.of("duration", "dnsNames", "usages")
                : Stream.empty();
        Stream.concat(Stream.of("commonName", "literalSubject", "privateKey.algorithm"), renewing)
                .forEach(path -> request.follow(path).plain().ifPresent(value -> parts.put(path, value)));
        request.get("subject")
                .entries()
                .forEach(entry -> entry.plain().ifPresent(value -> parts.put("subject." + entry.key(), value)));
        request.get("privateKey", "size")
                .scalar()
                .filter(size -> !size.equals("2048") && !size.equals("256"))
                .ifPresent(size -> parts.put("size", size));
        return parts.toString();
    }

    private static List<Authority> heldBy(String name) {
        return List.of(Authority.known(Authority.Source.HOLDER, name));
    }
}
