package dev.quorate.model.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.value.Version;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupFeasibilityTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 etcd        | 3.5.16 | etcd      | 3.5.33 |
 etcd        | 3.5.10 | etcd      | 3.4.23 |
 etcd        | 3.4.27 | etcd      | 3.4.23 |
 etcd        | 3.6.0  | etcd      | 3.5.0  |
 zookeeper   | 3.9.4  | zookeeper | 3.6.4  |
 etcd        | 3.6.5  | etcd      | 3.4.38 | cannot read a backup of 3.4.38
 etcd        | 3.5.16 | etcd      | 3.6.0  | cannot read a backup of 3.6.0
 zookeeper   | 3.8.4  | zookeeper | 3.9.4  | cannot read a backup of 3.9.4
 etcd        | 3.5.9  | etcd      | 3.5.9  | Set version to 3.5.10 or later
 etcd        | 3.4.23 | etcd      | 3.4.23 | Set version to 3.4.27 or later
 etcd        | 3.5.16 | zookeeper | 3.5.10 | The backup is of zookeeper
 cockroachdb | 25.4.3 | cockroachdb | 25.4.3 | no backup, restore or recovery for CockroachDB
 """)
    void aBackupIsRestoredOnlyToWhatCanReadIt(
            String engine, String version, String writer, String writerVersion, String objection) {
        Optional<String> found = new BackupFeasibility(EngineProfiles.builtIn().get(engine))
                .toRestoring(Version.parse(version), writer, Version.parse(writerVersion))
                .map(Object::toString);
        if (objection == null) {
            assertThat(found).isEmpty();
        } else {
            assertThat(found.orElseThrow()).contains(objection);
        }
    }

    @Test
    void theProfilesSayWhichDriversHaveBackups() {
        assertThat(EngineCatalogue.ALL)
                .allSatisfy(engine -> assertThat(new BackupFeasibility(engine.profile())
                                .toBackingUp()
                                .isEmpty())
                        .isEqualTo(engine.data().isPresent()));
    }
}
