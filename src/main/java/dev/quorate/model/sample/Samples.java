package dev.quorate.model.sample;

import dev.quorate.model.profile.PackagedFiles;
import java.util.List;

/** Ensembles of the usual kinds, and the usual edits to them. */
public final class Samples {
    private Samples() {}

    public static String manifests() {
        return PackagedFiles.text("samples/manifests.yaml");
    }

    public static String policy() {
        return PackagedFiles.text("samples/policy.yaml");
    }

    /** What a policy may add, and only CEL can read. */
    public static String customRules() {
        return PackagedFiles.text("samples/custom-rules.yaml");
    }

    /** Each has the same objects in the same order. The first is harmless. */
    public static List<String> edited() {
        String before = manifests();
        return List.of(
                before.replace("memory: 2Gi", "memory: 3Gi"),
                before.replace("replicas: 3", "replicas: 1").replace("20Gi", "10Gi"),
                before.replace("replicas: 3", "replicas: 4")
                        .replace("memory: 1Gi", "memory: 600m")
                        .replace("3.5.21", "3.7.0")
                        .replace("maxUnavailable: 1", "maxUnavailable: 3"),
                before.replace("{name: data", "{name: other").replace("2380", "2381"));
    }
}
