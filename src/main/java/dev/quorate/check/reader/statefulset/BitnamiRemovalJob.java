package dev.quorate.check.reader.statefulset;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The Job that Bitnami's etcd chart runs before an upgrade. It removes each member that its list lacks. */
public record BitnamiRemovalJob(ObjectId statefulSet, int members) {

    private static final String COMPONENT = "etcd-pre-upgrade-job";
    private static final Pattern MEMBER = Pattern.compile("(?:^|,)\\s*([a-z0-9.-]{1,253})-\\d{1,9}=");

    public static Optional<BitnamiRemovalJob> read(Manifest job) {
        if (!GroupKind.JOB.isKindOf(job) || !COMPONENT.equals(job.labels().get("app.kubernetes.io/component"))) {
            return Optional.empty();
        }
        return job.read().get("spec", "template", "spec", "containers").items().stream()
                .flatMap(container -> container.get("env").named("ETCD_INITIAL_CLUSTER").stream())
                .flatMap(variable -> ofList(variable.get("value"), job.id().namespace()).stream())
                .findFirst();
    }

    /** The one among the files that goes with a StatefulSet, after which the chart names it. */
    public static Optional<Field> of(String statefulSet, Manifest asker, ObjectLookup lookup) {
        return lookup.find(GroupKind.JOB.named(asker.id().namespace(), statefulSet + "-pre-upgrade"), asker)
                .first()
                .filter(job -> read(job).isPresent())
                .map(job -> job.metadata("name"));
    }

    private static Optional<BitnamiRemovalJob> ofList(Field list, String namespace) {
        List<String> sets = MEMBER.matcher(list.orEmpty())
                .results()
                .map(member -> member.group(1))
                .toList();
        return sets.stream()
                .findFirst()
                .map(name -> new BitnamiRemovalJob(
                        GroupKind.STATEFUL_SET.named(namespace, name), Collections.frequency(sets, name)));
    }
}
