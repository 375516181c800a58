package dev.quorate.e2e.routes;

import static dev.quorate.e2e.routes.Lab.sh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.e2e.routes.Lab.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** The release {@code quorate} in the namespace of that name. */
final class Release {
    static final String PODS = "--namespace quorate --selector app.kubernetes.io/component=webhook";

    private Release() {}

    static Run helm(String... options) {
        return sh(
                "helm upgrade --install quorate charts/quorate --namespace quorate --create-namespace --set scan.enabled=false",
                options);
    }

    static JsonNode configuration() {
        return sh("kubectl get validatingwebhookconfiguration quorate -o json").json();
    }

    static JsonNode entry(String name) {
        return configuration()
                .path("webhooks")
                .valueStream()
                .filter(it -> it.path("name").asText().equals(name + ".quorate.dev"))
                .findFirst()
                .orElseThrow();
    }

    static String pathOf(String entry) {
        return entry(entry).at("/clientConfig/service/path").asText();
    }

    /** Whether the entry for known ensembles has this text in its conditions. */
    static boolean lists(String text) {
        return entry("enforce-known").path("matchConditions").toString().contains(text);
    }

    /** Of the webhook's pods, stopping ones included. */
    static List<String> addresses() {
        return sh("kubectl get pods -o json " + PODS)
                .json()
                .path("items")
                .valueStream()
                .map(pod -> pod.at("/status/podIP").asText())
                .toList();
    }

    static String log() {
        return sh("kubectl logs --tail -1 " + PODS).passes().said();
    }

    /** Calls one replica as any pod could, with a GET if there is no body. The HTTP status follows the answer. */
    static Run call(String address, String path, String body) {
        try {
            Path authority = Files.createTempFile("quorate-", ".crt");
            try {
                Files.write(
                        authority,
                        Base64.getDecoder()
                                .decode(entry("enforce")
                                        .at("/clientConfig/caBundle")
                                        .asText()));
                return Lab.feed(
                        body,
                        "curl --silent --show-error --max-time 30 --cacert %s --resolve quorate.quorate.svc:8443:%s%s"
                                .formatted(authority, address, body.isEmpty() ? "" : " --json @-"),
                        "--write-out",
                        " HTTP %{http_code}",
                        "https://quorate.quorate.svc:8443" + path);
            } finally {
                Files.delete(authority);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A review of scaling a StatefulSet to one member, whose refusal would quote the live object. */
    static String reviewOfScaleIn(String namespace, String name) {
        return """
                {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
                  "uid": "1", "operation": "UPDATE", "namespace": "%1$s", "name": "%2$s", "userInfo": {"username": "forger"},
                  "resource": {"group": "apps", "resource": "statefulsets"}, "subResource": "scale",
                  "oldObject": {"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": {"name": "%2$s"}},
                  "object": {"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": {"name": "%2$s"}, "spec": {"replicas": 1}}}}
                """.formatted(namespace, name);
    }

    /** A CRD that takes any content, in place of an operator's own. */
    static void define(String group, String version, String kind) {
        Lab.feed("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %4$s.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %3$s, plural: %4$s}
                  versions:
                    - name: %2$s
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(group, version, kind, kind.toLowerCase(Locale.ROOT) + "s"), "kubectl apply -f -")
                .passes();
        sh("kubectl wait --for condition=Established crd --all").passes();
    }
}
