package dev.quorate.policy;

import dev.quorate.manifest.Field;
import dev.quorate.model.Packaged;
import dev.quorate.rule.Severity;

/** A ready set of severities, from {@code policies/packs}. */
final class Pack {
    static final String DEFAULT = "default";

    private final Field severities;

    Pack(String name) {
        this.severities = Packaged.fields("policies/packs/" + name + ".yaml").get("severities");
    }

    /** What this pack makes of a rule's own judgement. */
    Severity weigh(Severity judged) {
        return severities.get(judged.label()).scalar().map(Severity::of).orElse(judged);
    }
}
