package dev.quorate.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes what a Secret's placeholders stand for, so that no key is stored: {@code pem:ca:AUTHORITY...} is a bundle, and
 * {@code pem:crt:AUTHORITY:SERVICE[:EDITION]} and {@code pem:key:...} are a pair for etcd's members behind that Service.
 */
final class Certificates {
    private static final Instant ISSUED = Instant.parse("2020-01-01T00:00:00Z");
    private static final Duration LIFETIME = Duration.ofDays(50 * 365);
    private static final Map<String, CertificateAuthority> AUTHORITIES = new HashMap<>();
    private static final Map<List<String>, KeyAndCertificate> PAIRS = new HashMap<>();

    private Certificates() {}

    static synchronized String resolve(String value) {
        if (!value.startsWith("pem:")) {
            return value;
        }
        List<String> words = List.of(value.split(":"));
        List<String> names = words.subList(2, words.size());
        String pem = switch (words.get(1)) {
            case "ca" ->
                Pem.write(names.stream()
                        .map(name -> authority(name).certificate())
                        .toList());
            case "crt" -> Pem.write(pair(names).chain());
            case "key" -> Pem.write(pair(names).key());
            default -> throw new IllegalArgumentException("no such placeholder: " + value);
        };
        return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }

    private static CertificateAuthority authority(String name) {
        return AUTHORITIES.computeIfAbsent(name, it -> CertificateAuthority.create(it, ISSUED, LIFETIME));
    }

    private static KeyAndCertificate pair(List<String> names) {
        List<String> hosts = IntStream.range(0, 3)
                .mapToObj(i -> "etcd-" + i + "." + names.get(1))
                .toList();
        Duration lifetime = names.contains("expired") ? Duration.ofDays(90) : LIFETIME;
        return PAIRS.computeIfAbsent(names, it -> authority(it.get(0)).issue(hosts, ISSUED, lifetime));
    }
}
