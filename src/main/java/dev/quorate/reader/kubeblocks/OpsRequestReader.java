package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the OpsRequests that touch members and have yet to act. */
public final class OpsRequestReader implements Reader {
    private static final Set<String> HARMLESS = Set.of("Expose", "Backup", "Restore", "DataScript");
    private static final String CUSTOM = "Custom";
    private static final Set<String> TYPES = Stream.concat(
                    Arrays.stream(OpsRequest.Type.values()).map(OpsRequest.Type::spelling),
                    Stream.concat(HARMLESS.stream(), Stream.of(CUSTOM)))
            .collect(Collectors.toUnmodifiableSet());
    /** From these on, the Cluster already holds the result. */
    private static final Set<String> UNDER_WAY = Set.of("Running", "Cancelling");

    private static final Set<String> ENDED = Set.of("Succeed", "Failed", "Cancelled", "Aborted");

    @Override
    public Role role() {
        return Role.OPERATES;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(new Kind(Api.APPS, "OpsRequest"), new Kind("operations.kubeblocks.io", "OpsRequest"));
    }

    @Override
    public Set<Kind> consults() {
        return Set.of(Api.CLUSTER);
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Field spec = reading.root().get("spec");
        String phase = reading.root().get("status", "phase").scalar().orElse("");
        if (ENDED.contains(phase)) {
            return;
        }
        Field typeField = spec.get("type");
        if (!typeField.present()) {
            typeField.malformed("The request has no type.", "Set spec.type.");
        }
        Optional<String> type = typeField.oneOf(TYPES);
        if (type.equals(Optional.of(CUSTOM))) {
            typeField.unknown("Quorate cannot tell what a custom operation does.", "Review it by hand.");
        }
        Arrays.stream(OpsRequest.Type.values())
                .filter(known -> type.equals(Optional.of(known.spelling())))
                .findFirst()
                .flatMap(known -> OpsRequest.read(spec, known, context))
                .ifPresent(operation -> {
                    if (UNDER_WAY.contains(phase)) {
                        reading.actsOn(operation.target().value());
                    } else {
                        reading.add(operation);
                    }
                });
    }
}
