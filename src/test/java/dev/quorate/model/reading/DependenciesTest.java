package dev.quorate.model.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.check.lookup.Environments;
import dev.quorate.check.lookup.ManifestIndex;
import dev.quorate.check.lookup.SideLookup;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.KubernetesBackend;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Only an edit to what a reading looked up makes it worth reading the baseline's side too. */
class DependenciesTest {
    private static final Manifest ASKER =
            manifest("{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv, namespace: db}}");
    private static final ObjectId SETTINGS = GroupKind.CONFIG_MAP.named("db", "settings");

    private final ObjectLookup side = new SideLookup(new ManifestIndex(List.of(), Environments.ONE), null);
    private final RecordingLookup lookup = new RecordingLookup(side);

    @Test
    void anObjectThatWasNotFoundCountsOnceItIsCreated() {
        assertThat(lookup.find(SETTINGS, ASKER)).isEqualTo(LookupResult.Missing.UNKNOWN);

        assertThat(isAffected(lookup, SETTINGS)).isTrue();
        assertThat(isAffected(lookup, GroupKind.CONFIG_MAP.named("default", "settings")))
                .isTrue();
        assertThat(isAffected(lookup, GroupKind.CONFIG_MAP.named("db", "other")))
                .isFalse();
        assertThat(isAffected(lookup, GroupKind.SECRET.named("db", "settings"))).isFalse();
        assertThat(lookup.dependencies().lacksConfigMap()).isTrue();
    }

    @Test
    void aSearchBySelectorCoversItsKindInItsNamespace() {
        lookup.selecting(RelatedKind.BUDGET, Map.of("app", "kv"), ASKER);

        assertThat(isAffected(lookup, GroupKind.BUDGET.named("db", "any"))).isTrue();
        assertThat(isAffected(lookup, GroupKind.BUDGET.named("web", "any"))).isFalse();
        assertThat(isAffected(lookup, GroupKind.DEPLOYMENT.named("db", "any"))).isFalse();
    }

    @Test
    void whoeverSharesAResultDependsOnWhatWentIntoIt() {
        RecordingLookup second = new RecordingLookup(side);
        lookup.find(GroupKind.SECRET.named("db", "own"), ASKER);
        lookup.once("key", LookupResult.class, () -> lookup.find(SETTINGS, ASKER));
        second.once("key", LookupResult.class, () -> {
            throw new AssertionError("worked out twice");
        });

        assertThat(second.dependencies().configMaps()).containsExactly(SETTINGS);
        assertThat(isAffected(second, GroupKind.SECRET.named("db", "own"))).isFalse();
    }

    @Test
    void aDeletionIsToldFromAnObjectThatLivesElsewhere() {
        Manifest old = manifest("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: db}}");
        ObjectLookup before = new SideLookup(new ManifestIndex(List.of(old), Environments.ONE), null);
        ManifestIndex nothing = new ManifestIndex(List.of(), Environments.ONE);

        assertThat(new SideLookup(nothing, before, it -> true).find(SETTINGS, ASKER))
                .isEqualTo(LookupResult.Missing.DELETED);
        assertThat(new SideLookup(nothing, before, it -> false)
                        .find(SETTINGS, ASKER)
                        .copies())
                .containsExactly(old);
    }

    /** A kind that is in neither list would be watched in every namespace as soon as a reader looked one up. */
    @Test
    void everyKindThatIsLookedUpSaysHowItMayBeRead() {
        Readers readers = Checks.CHECKER.readers();
        assertThat(readers.consultedKinds())
                .allMatch(kind -> RelatedKind.of(kind).isPresent()
                        || kind.group().contains(".")
                        || readers.kinds().contains(kind));
        assertThat(KubernetesBackend.readable(readers))
                .contains(GroupKind.CONFIG_MAP)
                .doesNotContain(GroupKind.SECRET);
        assertThat(KubernetesBackend.watched(readers))
                .contains(GroupKind.BUDGET)
                .doesNotContain(GroupKind.CONFIG_MAP);
    }

    private static boolean isAffected(RecordingLookup reading, ObjectId edited) {
        Dependencies.Edits edits = new Dependencies.Edits();
        edits.add(edited);
        return reading.dependencies().areAmong(edits);
    }

    private static Manifest manifest(String yaml) {
        return Checks.file("app/all.yaml", yaml).manifests().get(0);
    }
}
