package dev.quorate.operator.resources;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.resources.Credentials.Bundle;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.RenewalSchedule;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Issues and renews a cluster's Secrets. Like the claims, they have no owner and outlive the resource. */
public record ClusterSecrets(
        KubernetesApi api, ClusterNames cluster, EnginePods pods, CertificateSettings settings, Instant now) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int PASSWORD_BYTES = 24;
    private static final int AUTHORITY_LIFETIMES = 10;

    /** What certificates are issued for. */
    public record CertificateSettings(Duration lifetime, String clusterDomain) {}

    public static List<String> names(ClusterNames cluster) {
        return List.of(
                cluster.clientSecret(), cluster.membersSecret(), cluster.adminSecret(), cluster.authoritySecret());
    }

    /** Nothing unless all that the members need is there. */
    public Optional<Credentials> read() {
        Optional<Bundle> members = bundleIn(cluster.membersSecret());
        String password = pods.needsPassword()
                ? get(cluster.adminSecret()).map(ClusterSecrets::password).orElse("")
                : "";
        return (cluster.tls() && members.isEmpty()) || (pods.needsPassword() && password.isEmpty())
                ? Optional.empty()
                : Optional.of(new Credentials(members, bundleIn(cluster.clientSecret()), password));
    }

    /**
     * Makes what is missing or due.
     *
     * @param noMemberRuns whether no member has a pod, so that a new authority would lock nobody out
     */
    public void provide(boolean noMemberRuns) {
        if (pods.needsPassword()) {
            Optional<Secret> admin = api.getOwned(Secret.class, cluster, cluster.adminSecret());
            if (admin.filter(it -> !password(it).isEmpty()).isEmpty()) {
                byte[] password = new byte[PASSWORD_BYTES];
                RANDOM.nextBytes(password);
                put(
                        admin,
                        cluster.adminSecret(),
                        "Opaque",
                        Map.of(EnginePods.PASSWORD_KEY, HexFormat.of().formatHex(password)));
            }
        }
        if (cluster.tls()) {
            CertificateAuthority authority = provideAuthority(noMemberRuns);
            issueIfDue(cluster.membersSecret(), authority, memberNames());
            issueIfDue(cluster.clientSecret(), authority, List.of(pods.clientSubject(cluster)));
        }
    }

    private CertificateAuthority provideAuthority(boolean noMemberRuns) {
        Optional<Secret> secret = api.getOwned(Secret.class, cluster, cluster.authoritySecret());
        Optional<CertificateAuthority> stored =
                secret.flatMap(ClusterSecrets::bundle).map(it -> new CertificateAuthority(it.keyAndCertificate()));
        if (stored.isEmpty() && !noMemberRuns) {
            throw new PermanentFailure(
                    ("The Secret %s is missing or damaged, so no certificate can be renewed. Restore it, "
                                    + "or stop and start the cluster to get a new authority")
                            .formatted(cluster.authoritySecret()));
        }
        if (stored.filter(it -> !RenewalSchedule.isDue(it.certificate(), now)).isPresent()) {
            return stored.get();
        }
        Duration lifetime = settings.lifetime().multipliedBy(AUTHORITY_LIFETIMES);
        CertificateAuthority fresh = stored.map(it -> it.renewed(now, lifetime))
                .orElseGet(
                        () -> CertificateAuthority.create(cluster.name() + "." + cluster.namespace(), now, lifetime));
        store(secret, cluster.authoritySecret(), new Bundle(fresh.keyAndCertificate(), fresh.certificate()));
        return fresh;
    }

    private void issueIfDue(String name, CertificateAuthority authority, List<String> hosts) {
        Optional<Secret> secret = api.getOwned(Secret.class, cluster, name);
        if (secret.flatMap(ClusterSecrets::bundle)
                .filter(it -> it.authority().equals(authority.certificate())
                        && !RenewalSchedule.isDue(it.keyAndCertificate().certificate(), now))
                .isEmpty()) {
            store(secret, name, new Bundle(authority.issue(hosts, now, settings.lifetime()), authority.certificate()));
        }
    }

    /** Members come and go under new names, so one certificate covers all that there can be. The first is its subject. */
    private List<String> memberNames() {
        String service = cluster.name() + "." + cluster.namespace();
        String domain = "." + settings.clusterDomain();
        return Stream.of(
                        pods.memberSubject(cluster),
                        cluster.name(),
                        service,
                        service + ".svc",
                        service + ".svc" + domain,
                        "*." + cluster.peerDomain(),
                        "*." + cluster.peerDomain() + domain,
                        "localhost")
                .distinct()
                .toList();
    }

    private void store(Optional<Secret> old, String name, Bundle bundle) {
        String key = Pem.write(bundle.keyAndCertificate().key());
        String certificate = Pem.write(bundle.keyAndCertificate().chain());
        put(
                old,
                name,
                "kubernetes.io/tls",
                Map.of(
                        EnginePods.KEY_FILE,
                        key,
                        EnginePods.CERTIFICATE_FILE,
                        certificate,
                        EnginePods.COMBINED_FILE,
                        key + certificate,
                        EnginePods.AUTHORITY_FILE,
                        Pem.write(List.of(bundle.authority()))));
    }

    private void put(Optional<Secret> old, String name, String type, Map<String, String> texts) {
        SecretBuilder secret = old.map(Secret::edit)
                .orElseGet(() -> new SecretBuilder()
                        .withMetadata(Labels.unowned(cluster, name).build())
                        .withType(type));
        texts.forEach((key, text) -> secret.addToData(key, SecretData.encode(text)));
        api.save(old, secret.build());
    }

    private Optional<Bundle> bundleIn(String secret) {
        return cluster.tls() ? get(secret).flatMap(ClusterSecrets::bundle) : Optional.empty();
    }

    private Optional<Secret> get(String name) {
        return api.get(Secret.class, cluster.namespace(), name);
    }

    private static Optional<Bundle> bundle(Secret secret) {
        SecretData data = new SecretData(secret.getData());
        try {
            return Optional.of(new Bundle(
                    Pem.keyAndCertificate(data.pem(EnginePods.CERTIFICATE_FILE), data.pem(EnginePods.KEY_FILE)),
                    data.pem(EnginePods.AUTHORITY_FILE).certificates().get(0)));
        } catch (PemException e) {
            // One that is damaged is issued again, like one that is missing.
            return Optional.empty();
        }
    }

    private static String password(Secret secret) {
        return new SecretData(secret.getData()).text(EnginePods.PASSWORD_KEY);
    }
}
