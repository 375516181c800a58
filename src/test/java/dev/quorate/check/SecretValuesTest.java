package dev.quorate.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is in a Secret is judged, and never shown. */
class SecretValuesTest {
    private static final Instant ISSUED = Instant.parse("2020-01-01T00:00:00Z");
    private static final Duration LIFE = Duration.ofDays(36_500);
    private static final List<String> HOSTS = List.of("kv-0.kv", "kv-1.kv", "kv-2.kv");
    private static final CertificateAuthority FIRST = CertificateAuthority.create("peers", ISSUED, LIFE);
    private static final CertificateAuthority SECOND = CertificateAuthority.create("peers", ISSUED, LIFE);
    private static final KeyAndCertificate OWN = FIRST.issue(HOSTS, ISSUED, LIFE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ETCD_WAL_DIR             | /canary/wal                       | ephemeral-data
            ETCD_SNAPSHOT_COUNT      | canary                            | invalid-manifest
            ETCD_QUOTA_BACKEND_BYTES | 77777777777                       | unbounded-growth
            ETCD_FORCE_NEW_CLUSTER   | true                              | recovery-flag
            """)
    void aSettingIsJudgedWithoutItsValue(String variable, String value, String rule) {
        String before = Checks.fixture("etcd-listed")
                        .replace("          ports:", "          envFrom: [{secretRef: {name: kv}}]\n          ports:")
                + secret("kv", Map.of("REGION", "north"));
        Verdict verdict = Checks.check(before, before + "  %s: \"%s\"\n".formatted(variable, value));

        assertThat(verdict.findings())
                .filteredOn(it -> it.severity() != Severity.INFO)
                .extracting(Finding::rule)
                .containsExactly(rule);
        assertThat(verdict.findings())
                .allSatisfy(finding -> assertThat(String.join(
                                " ",
                                finding.message(),
                                finding.remedy(),
                                finding.change(),
                                finding.place().hint(),
                                finding.notes().toString(),
                                finding.place().source().lineAt(finding.place().offset())))
                        .doesNotContain("canary", "7777", "72.4", "north"));
    }

    @Test
    void aFindingThatNeedsNoValueKeepsItsWords() {
        String before = Checks.fixture("etcd-listed")
                        .replace("          ports:", "          envFrom: [{secretRef: {name: kv}}]\n          ports:")
                + secret("kv", Map.of("REGION", "north"));

        assertThat(Checks.check(before, before.replace("replicas: 3", "replicas: 1"))
                        .findings())
                .filteredOn(it -> it.severity() == Severity.ERROR)
                .singleElement()
                .satisfies(it -> {
                    assertThat(it.message()).startsWith("Only 1 of 3 voters");
                    assertThat(it.change()).isEqualTo("voters-3-to-1");
                });
    }

    @Test
    void aRenewalAndAnAddedAuthorityPass() {
        KeyAndCertificate renewed = FIRST.issue(HOSTS, ISSUED, LIFE);

        assertThat(verdictOn(List.of(FIRST), renewed, renewed)).isEmpty();
        assertThat(verdictOn(List.of(SECOND, FIRST), OWN, OWN)).isEmpty();
    }

    @Test
    void aNewAuthorityIsRefused() {
        KeyAndCertificate other = SECOND.issue(HOSTS, ISSUED, LIFE);

        assertThat(verdictOn(List.of(SECOND), other, other))
                .singleElement()
                .asString()
                .startsWith("error The authority");
    }

    @Test
    void aCertificateThatPeersRefuseIsRefused() {
        Map.of(
                        "no authority",
                        SECOND.issue(HOSTS, ISSUED, LIFE),
                        "name kv-2.kv",
                        FIRST.issue(HOSTS.subList(0, 2), ISSUED, LIFE),
                        "expired",
                        FIRST.issue(HOSTS, ISSUED, Duration.ofDays(1)))
                .forEach((cause, pair) -> assertThat(verdictOn(List.of(FIRST), pair, pair))
                        .singleElement()
                        .asString()
                        .startsWith("error")
                        .contains(cause));
    }

    @Test
    void aKeyThatChangesAloneIsFlagged() {
        assertThat(verdictOn(List.of(FIRST), OWN, FIRST.issue(HOSTS, ISSUED, LIFE)))
                .singleElement()
                .asString()
                .startsWith("warning")
                .contains("only one changes");
    }

    @Test
    void aChartMayMakeUpAnAuthorityAtEachRendering() {
        KeyAndCertificate other = SECOND.issue(HOSTS, ISSUED, LIFE);
        String name = "metadata: {name: tls,";
        String labelled = "metadata: {labels: {helm.sh/chart: kv-1.0.0}, name: tls,";

        assertThat(Checks.labels(Checks.check(
                        withTls(List.of(FIRST), OWN, OWN).replace(name, labelled),
                        withTls(List.of(SECOND), other, other).replace(name, labelled))))
                .isEmpty();
    }

    private static List<String> verdictOn(
            List<CertificateAuthority> trusted, KeyAndCertificate certificate, KeyAndCertificate key) {
        return Checks.check(withTls(List.of(FIRST), OWN, OWN), withTls(trusted, certificate, key)).findings().stream()
                .filter(it -> it.severity() != Severity.INFO)
                .map(it -> it.severity().label() + " " + it.message())
                .toList();
    }

    private static String withTls(
            List<CertificateAuthority> trusted, KeyAndCertificate certificate, KeyAndCertificate key) {
        return Checks.fixture("etcd-listed")
                        .replaceAll("http(://[^:]+:2380)", "https$1")
                        .replace(
                                "          env:",
                                "            - --peer-cert-file=/tls/tls.crt\n            - --peer-key-file=/tls/tls.key\n            - --peer-trusted-ca-file=/tls/ca.crt\n          env:")
                        .replace(
                                "  volumeClaimTemplates:",
                                "            - {name: tls, mountPath: /tls}\n      volumes: [{name: tls, secret: {secretName: tls}}]\n  volumeClaimTemplates:")
                + secret(
                        "tls",
                        Map.of(
                                "ca.crt",
                                Pem.write(trusted.stream()
                                        .map(CertificateAuthority::certificate)
                                        .toList()),
                                "tls.crt",
                                Pem.write(certificate.chain()),
                                "tls.key",
                                Pem.write(key.key())));
    }

    private static String secret(String name, Map<String, String> values) {
        return "---\napiVersion: v1\nkind: Secret\nmetadata: {name: %s, namespace: db}\nstringData:\n".formatted(name)
                + values.entrySet().stream()
                        .map(it -> "  %s: \"%s\"\n"
                                .formatted(it.getKey(), it.getValue().replace("\n", "\\n")))
                        .collect(Collectors.joining());
    }

    @Test
    void certManagerMustIssueFromTheTrustedAuthority() {
        String request =
                "---\napiVersion: cert-manager.io/v1\nkind: %s\nmetadata: {name: %s, namespace: db}\nspec: {%s}\n";
        String before = withTls(List.of(FIRST), OWN, OWN)
                        .replaceFirst("(?s)---\napiVersion: v1\nkind: Secret.*", "")
                        .replace("/tls/ca.crt", "/ca/tls.crt")
                        .replace(
                                "      volumes: [",
                                "            - {name: ca, mountPath: /ca}\n      volumes: [{name: ca, secret: {secretName: peers}}, ")
                + request.formatted("Certificate", "peers", "secretName: peers, isCA: true, issuerRef: {name: self}")
                + request.formatted(
                        "Certificate", "clients", "secretName: clients, isCA: true, issuerRef: {name: self}")
                + request.formatted("Issuer", "signer", "ca: {secretName: peers}")
                + request.formatted(
                        "Certificate", "tls", "secretName: tls, dnsNames: ['*.kv'], issuerRef: {name: signer}");

        assertThat(Checks.labels(Checks.check(null, before))).isEmpty();
        assertThat(Checks.labels(
                        Checks.check(before, before.replace("ca: {secretName: peers}", "ca: {secretName: clients}"))))
                .containsExactly("error peer-connectivity");
    }
}
