package dev.quorate.reader.quorate;

import dev.quorate.manifest.Field;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import java.util.Set;

/** A QuorumOperation changes no spec, and the operator waits until it is safe. So it need only be well formed. */
public final class QuorumOperationReader implements Reader {
    private static final String REPLACE = "ReplaceMember";
    private static final Set<String> TYPES = Set.of("Restart", "Switchover", REPLACE);

    @Override
    public Role role() {
        return Role.STANDS_APART;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(new Kind(Schema.GROUP, "QuorumOperation"));
    }

    @Override
    public Set<Kind> consults() {
        return Set.of();
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Field spec = reading.root().get("spec");
        Schema.onlyKeys(spec, Schema.OPERATION_KEYS);
        Schema.required(spec.get("cluster")).text();
        Schema.required(spec.get("type")).oneOf(TYPES);
        Schema.atLeast(spec.get("deadlineSeconds"), 1);
        spec.get("cancel").isTrue();
        if (spec.get("member").text().isEmpty() && spec.get("type").is(REPLACE)) {
            spec.get("member").malformed("ReplaceMember needs a member to replace.", "Set spec.member to its name.");
        }
    }
}
