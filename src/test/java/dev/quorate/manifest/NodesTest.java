package dev.quorate.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class NodesTest {
    @Test
    void aMapWithNoOrderOfItsOwnGetsTheSameInEveryRun() {
        Mapping node = (Mapping)
                Nodes.nodeOf(Map.of("requests", 1, "limits", 2, "cpu", 3, "memory", 4, "storage", 5, "claims", 6));

        assertThat(node.entries())
                .extracting(Mapping.Entry::key)
                .containsExactly("claims", "cpu", "limits", "memory", "requests", "storage");
    }
}
