package dev.quorate.reader;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Autoscaling;
import dev.quorate.model.Context;
import dev.quorate.model.Engines;
import dev.quorate.model.Reader;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reader.Role;
import dev.quorate.model.Reading;
import java.util.Optional;
import java.util.Set;

/** Reads a HorizontalPodAutoscaler or a KEDA ScaledObject, for what it targets. */
final class AutoscalerReader implements Reader {
    private final Readers readers;

    AutoscalerReader(Readers readers) {
        this.readers = readers;
    }

    @Override
    public Role role() {
        return Role.STEERS;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(new Kind("autoscaling", "HorizontalPodAutoscaler"), new Kind("keda.sh", "ScaledObject"));
    }

    @Override
    public Set<Kind> consults() {
        return Set.of();
    }

    /** Whatever else is wrong with an autoscaler is none of Quorate's business, so its fields draw no remarks. */
    @Override
    public void read(Reading.Builder reading, Context context) {
        Manifest scaler = reading.manifest();
        Field target = scaler.read().get("spec", "scaleTargetRef");
        Kind kind = new Kind(
                target.get("apiVersion").scalar().orElse("apps/v1").split("/", 2)[0],
                target.get("kind").scalar().orElse("Deployment"));
        Optional<String> name = target.get("name").scalar();
        if (name.isPresent() && readers.kinds(Role.DECLARES).contains(kind)) {
            context.find(kind.named(scaler.id().namespace(), name.get()), scaler).stream()
                    .filter(found -> !readers.takesClaims()
                            || !found.read()
                                    .get("metadata", "annotations", Engines.ANNOTATION)
                                    .is(Engines.NONE))
                    .findFirst()
                    .ifPresent(found -> reading.add(new Autoscaling(
                            target.get("name"), readers.read(found, context).ensembles())));
        }
    }
}
