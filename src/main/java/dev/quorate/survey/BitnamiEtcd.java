package dev.quorate.survey;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.check.reader.statefulset.BitnamiRemovalJob;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** What Bitnami's etcd chart does to the membership by itself, and would do to the new members. */
record BitnamiEtcd(SurveyedEnsemble old, SurveyLog log) {
    /** Far more than a release can hold, which is a mebibyte when packed. */
    private static final int LONGEST_RELEASE = 32 << 20;

    void check() {
        if (!old.isBitnami()) {
            return;
        }
        if (old.maySwitchOn("ETCD_DISASTER_RECOVERY")) {
            log.block(
                    "With ETCD_DISASTER_RECOVERY, a member that restarts and counts too few of the StatefulSet's pods erases its data.",
                    "In the chart's values, set disasterRecovery.enabled to false.");
        }
        if (old.maySwitchOn("ETCD_START_FROM_SNAPSHOT")) {
            log.block(
                    "With ETCD_START_FROM_SNAPSHOT, a member without data founds a second ensemble from the snapshot.",
                    "In the chart's values, set startFromSnapshot.enabled to false.");
        }
        List<String> jobs = removing(old.namespace().list(Job.class).stream());
        if (!jobs.isEmpty() || !removing(hooks()).isEmpty()) {
            log.block(
                    "The chart's pre-upgrade Job removes every member that it does not expect, at each upgrade or sync.",
                    "In the chart's values, set preUpgradeJob.enabled to false, and upgrade or sync."
                            + (jobs.isEmpty() ? "" : " Then delete the Job " + String.join(" and ", jobs) + "."));
        }
    }

    private List<String> removing(Stream<Manifest> jobs) {
        return jobs.filter(job -> BitnamiRemovalJob.read(job)
                        .filter(it -> it.statefulSet().name().equals(old.name()))
                        .isPresent())
                .map(job -> job.id().name())
                .toList();
    }

    /** Before its first upgrade a release has run no such Job, and only Helm's record shows it. */
    private Stream<Manifest> hooks() {
        Optional<String> release = old.set().annotation("meta.helm.sh/release-name");
        if (release.isEmpty()) {
            return Stream.empty();
        }
        Map<String, String> deployed = Map.of("owner", "helm", "name", release.get(), "status", "deployed");
        Optional<Secret> newest = old.namespace().view().list(Secret.class).stream()
                .filter(it -> Objects.requireNonNullElse(it.getMetadata().getLabels(), Map.of())
                        .entrySet()
                        .containsAll(deployed.entrySet()))
                .max(Comparator.comparing(
                        it -> it.getMetadata().getName(),
                        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())));
        Optional<JsonNode> record = newest.flatMap(BitnamiEtcd::unpack);
        if (record.isEmpty()) {
            log.note(
                    "Helm's record of the release %s cannot be read here. Make sure that its values set preUpgradeJob.enabled to false."
                            .formatted(release.get()));
        }
        return record.stream()
                .flatMap(it -> it.path("hooks").findValuesAsText("manifest").stream())
                .flatMap(text -> ManifestParser.parseReply(text).manifests().stream());
    }

    private static Optional<JsonNode> unpack(Secret secret) {
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(
                Base64.getDecoder().decode(new SecretData(secret.getData()).text("release"))))) {
            return Optional.of(new ObjectMapper().readTree(json.readNBytes(LONGEST_RELEASE)));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
