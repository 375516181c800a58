package dev.quorate.operator.resources;

import com.google.common.collect.MapMaker;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.resources.Credentials.Bundle;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.RenewalSchedule;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Issues and renews a cluster's Secrets. Like the claims, they have no owner and outlive the resource. */
public record ClusterSecrets(
        KubernetesApi api, ClusterNames cluster, EnginePods pods, CertificateSettings settings, Instant now) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int PASSWORD_BYTES = 24;
    private static final int AUTHORITY_LIFETIMES = 10;

    /** Parsing is most of a pass with nothing to do. An entry lasts as long as a cache holds that very Secret. */
    private static final Map<Secret, Parsed> PARSED = new MapMaker().weakKeys().makeMap();

    private record Parsed(Map<String, String> data, Optional<Bundle> bundle) {}

    /** What certificates are issued for. */
    public record CertificateSettings(Duration lifetime, String clusterDomain) {}

    public static void deleteAll(KubernetesApi api, ClusterNames cluster) {
        List<String> names = List.of(
                cluster.clientSecret(), cluster.membersSecret(), cluster.adminSecret(), cluster.authoritySecret());
        api.list(Secret.class, cluster.namespace(), cluster.name()).stream()
                .filter(secret -> names.contains(secret.getMetadata().getName()))
                .forEach(api::delete);
    }

    /** Only under the cluster's label, without which no cache holds the Secret. */
    public static boolean hasPassword(KubernetesApi api, ClusterNames cluster) {
        return api.get(Secret.class, cluster.namespace(), cluster.adminSecret())
                .filter(it -> Labels.clusterOf(it).equals(cluster.name())
                        && !password(it).isEmpty())
                .isPresent();
    }

    /** Nothing unless all that the members need is there. */
    public Optional<Credentials> read() {
        Optional<Bundle> members = bundleIn(cluster.membersSecret());
        Optional<Secret> admin = pods.needsPassword(cluster) ? get(cluster.adminSecret()) : Optional.empty();
        String password = admin.map(ClusterSecrets::password).orElse("");
        String salt = admin.filter(it -> cluster.adoption() != null)
                .map(it -> it.getMetadata().getUid())
                .orElse("");
        return (cluster.tls() && members.isEmpty()) || (pods.needsPassword(cluster) && password.isEmpty())
                ? Optional.empty()
                : Optional.of(new Credentials(members, bundleIn(cluster.clientSecret()), password, salt));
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
            issueIfDue(
                    cluster.membersSecret(),
                    authority,
                    true,
                    () -> authority.issue(memberNames(), now, settings.lifetime()));
            issueIfDue(
                    cluster.clientSecret(),
                    authority,
                    !pods.clientSubject(cluster).isEmpty(),
                    () -> issueToClient(authority, pods, cluster, now, settings.lifetime()));
        }
    }

    /** Takes over an adopted ensemble's, whatever was there. What is empty is left out. */
    public void inherit(Optional<CertificateAuthority> authority, String password, String tokenKey) {
        authority.ifPresent(it -> store(
                api.getOwned(Secret.class, cluster, cluster.authoritySecret()),
                cluster.authoritySecret(),
                new Bundle(it.keyAndCertificate(), it.certificate())));
        Map<String, String> texts =
                new TreeMap<>(Map.of(EnginePods.PASSWORD_KEY, password, EnginePods.TOKEN_KEY_FILE, tokenKey));
        texts.values().removeIf(String::isEmpty);
        if (!texts.isEmpty()) {
            put(api.getOwned(Secret.class, cluster, cluster.adminSecret()), cluster.adminSecret(), "Opaque", texts);
        }
        // They may be from before, and lack the names by which its clients call it.
        Stream.of(cluster.membersSecret(), cluster.clientSecret())
                .flatMap(name -> api.getOwned(Secret.class, cluster, name).stream())
                .forEach(api::delete);
    }

    private CertificateAuthority provideAuthority(boolean noMemberRuns) {
        Optional<Secret> secret = api.getOwned(Secret.class, cluster, cluster.authoritySecret());
        Optional<CertificateAuthority> stored =
                secret.flatMap(ClusterSecrets::bundle).map(it -> new CertificateAuthority(it.keyAndCertificate()));
        Adoption adoption = cluster.adoption();
        if (stored.isEmpty() && adoption != null) {
            throw new PermanentFailure(
                    "The Secret %s is missing or damaged, so no certificate can be renewed. Restore it with the authority that the clients trust"
                            .formatted(cluster.authoritySecret()));
        }
        if (stored.isEmpty() && !noMemberRuns) {
            throw new PermanentFailure(
                    ("The Secret %s is missing or damaged, so no certificate can be renewed. Restore it, "
                                    + "or stop and start the cluster to get a new authority")
                            .formatted(cluster.authoritySecret()));
        }
        // An old member's certificate may name the authority's serial number.
        boolean shared = adoption != null && adoption.isUnderWay();
        if (stored.filter(it -> shared || !RenewalSchedule.isDue(it.certificate(), now))
                .isPresent()) {
            return stored.get();
        }
        Duration lifetime = settings.lifetime().multipliedBy(AUTHORITY_LIFETIMES);
        CertificateAuthority fresh = stored.map(it -> it.renewed(now, lifetime))
                .orElseGet(
                        () -> CertificateAuthority.create(cluster.name() + "." + cluster.namespace(), now, lifetime));
        store(secret, cluster.authoritySecret(), new Bundle(fresh.keyAndCertificate(), fresh.certificate()));
        return fresh;
    }

    public static KeyAndCertificate issueToClient(
            CertificateAuthority authority, EnginePods pods, ClusterNames cluster, Instant now, Duration lifetime) {
        return authority.issue(List.of(pods.clientSubject(cluster)), now, lifetime);
    }

    private void issueIfDue(
            String name, CertificateAuthority authority, boolean named, Supplier<KeyAndCertificate> issue) {
        Optional<Secret> secret = api.getOwned(Secret.class, cluster, name);
        if (secret.flatMap(ClusterSecrets::bundle)
                .filter(it -> it.authority().equals(authority.certificate())
                        && named
                                == it.keyAndCertificate()
                                        .certificate()
                                        .getSubjectX500Principal()
                                        .getName()
                                        .contains("CN=")
                        && !RenewalSchedule.isDue(it.keyAndCertificate().certificate(), now))
                .isEmpty()) {
            store(secret, name, new Bundle(issue.get(), authority.certificate()));
        }
    }

    /** Members come and go under new names, so one certificate covers all that there can be. The first is its subject. */
    private List<String> memberNames() {
        String service = cluster.name() + "." + cluster.namespace();
        String domain = "." + settings.clusterDomain();
        Stream<String> own = Stream.of(
                pods.memberSubject(cluster),
                cluster.name(),
                service,
                service + ".svc",
                service + ".svc" + domain,
                "*." + cluster.peerDomain(),
                "*." + cluster.peerDomain() + domain,
                "localhost");
        // An old peer looks a caller up by its address, which has a name for each Service.
        Stream<String> inherited = cluster.inheritance().stream()
                .flatMap(it -> Stream.concat(it.hostNames().stream(), Stream.of("*." + service + ".svc")))
                .flatMap(name -> name.endsWith(".svc") ? Stream.of(name, name + domain) : Stream.of(name));
        return Stream.concat(own, inherited).distinct().toList();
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
        // A step that is taken again after a crash must get past what it has already written.
        Secret wanted = secret.build();
        if (!old.equals(Optional.of(wanted))) {
            api.save(old, wanted);
        }
    }

    private Optional<Bundle> bundleIn(String secret) {
        return cluster.tls() ? get(secret).flatMap(ClusterSecrets::bundle) : Optional.empty();
    }

    private Optional<Secret> get(String name) {
        return api.get(Secret.class, cluster.namespace(), name);
    }

    private static Optional<Bundle> bundle(Secret secret) {
        Parsed known = PARSED.get(secret);
        if (known == null || !known.data.equals(secret.getData())) {
            known = new Parsed(new HashMap<>(secret.getData()), parse(secret));
            PARSED.put(secret, known);
        }
        return known.bundle;
    }

    private static Optional<Bundle> parse(Secret secret) {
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
