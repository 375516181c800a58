package dev.quorate.engine.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.engine.Site;
import dev.quorate.plan.PodValues;
import io.fabric8.kubernetes.api.model.Container;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeeperPodsTest {
    @ParameterizedTest
    @CsvSource({"true, 25.8.11.66, true", "true, 26.1.2.11, false", "false, 26.1.2.11, true"})
    void opensNoPortThatWouldUndoTls(boolean tls, String version, boolean open) {
        Container container = new KeeperPods()
                .container(new Site("db", "demo", tls), "demo-0", new PodValues(Map.of("version", version)));

        assertThat(container.getEnv().toString().contains("http_control")).isEqualTo(open);
        assertThat(container.getReadinessProbe().getHttpGet() != null).isEqualTo(open);
    }
}
