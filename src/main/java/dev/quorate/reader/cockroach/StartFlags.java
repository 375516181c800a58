package dev.quorate.reader.cockroach;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Flag;
import dev.quorate.model.Mark;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.pod.DataPath;
import dev.quorate.reader.pod.Volumes;
import dev.quorate.reader.shell.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The flags that a user adds to {@code cockroach start}, under either operator.
 *
 * @param field where they would be written
 */
record StartFlags(List<Flag> flags, Field field) {
    static final String VOLUME = "datadir";
    static final String STORE = "/cockroach/cockroach-data";

    /** One directory for each store. */
    PodTemplate.Storage on(DataVolume volume) {
        List<DataDirectory> stores = new ArrayList<>();
        for (Flag flag : flags) {
            if (flag.name().equals("store") || flag.name().equals("s")) {
                String role = stores.isEmpty() ? "data" : "data " + (stores.size() + 1);
                stores.add(DataPath.storePath(flag.value())
                        .map(path -> Variables.isKnown(path) ? SlashPaths.resolve("/cockroach", path) : path)
                        .map(path -> volume.follow(role, Optional.of(new Flag("store", path, flag.field())), STORE))
                        .orElseGet(() -> new DataDirectory(
                                role, new DataDirectory.Ephemeral("the store is in memory"), flag.field())));
            }
        }
        return volume.holding(stores.isEmpty() ? List.of(volume.follow("data", Optional.empty(), STORE)) : stores);
    }

    /** Marks what a node checks of each peer. Addresses are not among it: nodes know each other by their stores. */
    Workload.Builder handshaking(Workload.Builder workload, Field tls) {
        Optional<Flag> insecure = switchedOn("insecure");
        workload.knownBy(
                "TLS between peers",
                Fields.toggle(
                        tls.isTrue() && insecure.isEmpty(),
                        insecure.map(Flag::field).orElse(tls)));
        if (switchedOn("disable-cluster-name-verification").isEmpty()) {
            Optional<Flag> name = Fields.last(flags, "cluster-name");
            workload.knownBy(
                    "cluster name",
                    new Mark(
                            name.map(Flag::value).orElse("none"),
                            name.map(Flag::field).orElse(field),
                            Mark.Effect.ESTRANGES));
        }
        return workload;
    }

    /** A store at a path of the node. */
    static DataDirectory onHost(Field hostPath) {
        return new DataDirectory("data", Volumes.onHost("the store", hostPath, Set.of()), hostPath);
    }

    private Optional<Flag> switchedOn(String name) {
        return Fields.last(flags, name).filter(it -> !it.value().equalsIgnoreCase("false"));
    }
}
