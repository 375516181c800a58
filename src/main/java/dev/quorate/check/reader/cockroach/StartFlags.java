package dev.quorate.check.reader.cockroach;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.pod.DataPath;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.value.EngineFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The flags that a user adds to {@code cockroach start}, under either operator.
 *
 * @param field where they would be written
 */
record StartFlags(List<EngineFlag> flags, Field field) {
    static final String VOLUME = "datadir";
    static final String STORE = "/cockroach/cockroach-data";

    /** One directory for each store. */
    PodTemplate.Storage on(DataVolume volume) {
        List<DataDirectory> stores = new ArrayList<>();
        for (EngineFlag flag : flags) {
            if (flag.name().equals("store") || flag.name().equals("s")) {
                String role = stores.isEmpty() ? "data" : "data " + (stores.size() + 1);
                stores.add(DataPath.storePath(flag.value())
                        .map(path -> ShellVariables.isKnown(path) ? PosixPaths.resolve("/cockroach", path) : path)
                        .map(path ->
                                volume.follow(role, Optional.of(new EngineFlag("store", path, flag.field())), STORE))
                        .orElseGet(() -> new DataDirectory(
                                role, new DataDirectory.Ephemeral("the store is in memory"), flag.field())));
            }
        }
        return volume.holding(stores.isEmpty() ? List.of(volume.follow("data", Optional.empty(), STORE)) : stores);
    }

    /** Adds what a node checks of each peer. Addresses are not among it: nodes know each other by their stores. */
    Workload.Builder handshaking(Workload.Builder workload, Field tls) {
        Optional<EngineFlag> insecure = switchedOn("insecure");
        workload.identifiedBy(
                "TLS between peers",
                tls.isTrue() && insecure.isEmpty(),
                insecure.map(EngineFlag::field).orElse(tls));
        if (switchedOn("disable-cluster-name-verification").isEmpty()) {
            Optional<EngineFlag> name = PodFields.lastFlag(flags, "cluster-name");
            workload.identifiedBy(
                    "cluster name",
                    name.map(EngineFlag::value).orElse("none"),
                    name.map(EngineFlag::field).orElse(field));
        }
        return workload;
    }

    /** A store at a path of the node. */
    static DataDirectory onHost(Field hostPath) {
        return new DataDirectory("data", Volumes.onHost("the store", hostPath, Set.of()), hostPath);
    }

    private Optional<EngineFlag> switchedOn(String name) {
        return PodFields.lastFlag(flags, name).filter(it -> !it.value().equalsIgnoreCase("false"));
    }
}
