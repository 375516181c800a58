package dev.quorate.reader.etcd;

import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Flag;
import dev.quorate.model.Mark;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Fields;
import java.util.List;
import java.util.Optional;

/**
 * The flags that a user gives etcd, which win over the operator's own.
 *
 * @param field where they are written
 */
record EtcdFlags(List<Flag> flags, Field field) {

    /** Unless a flag says otherwise, the log lies inside the data directory. */
    PodTemplate.Storage on(DataVolume volume, String standard) {
        Optional<Flag> data = Fields.last(flags, "data-dir");
        Optional<Flag> log =
                Fields.last(flags, "wal-dir").filter(it -> !it.value().isEmpty());
        String inside = data.map(Flag::value).orElse(standard) + "/member/wal";
        DataDirectory directory = volume.follow("data", data, standard);
        // Data that is off the volume takes its log along, and one reason says so.
        return volume.holding(
                log.isEmpty() && !(directory.backing() instanceof DataDirectory.Persistent)
                        ? List.of(directory)
                        : List.of(directory, volume.follow("write-ahead log", log, inside)));
    }

    /** Marks where peers reach a member. The operator's own address is the one given here. */
    Workload.Builder addressed(Workload.Builder workload, String scheme, String host) {
        return workload.knownBy(
                        "peer address", mark(value("initial-advertise-peer-urls", scheme + "://" + host + ":2380")))
                .knownBy(
                        "scheme and port for peers",
                        mark(value("listen-peer-urls", scheme + "://0.0.0.0:2380")
                                .replaceAll("://[^,]*:", " on ")));
    }

    private String value(String name, String standard) {
        return Fields.last(flags, name).map(Flag::value).orElse(standard);
    }

    private Mark mark(String value) {
        return new Mark(value, field, Mark.Effect.ESTRANGES);
    }
}
