package dev.quorate.webhook.configuration;

import java.util.Arrays;
import java.util.Optional;

/** The entries of the chart's two webhook configurations. The chart gives them no path. */
enum WebhookEntry {
    ENFORCE("enforce", "/validate/enforce", CallerTrust.ENTRY_THAT_FAILS_CLOSED),
    ENFORCE_OPEN("enforce-open", "/validate/enforce", CallerTrust.TRUSTED),
    WARN("warn", "/validate/warn", CallerTrust.TRUSTED),
    AUDIT("audit", "/validate/audit", CallerTrust.TRUSTED),
    FIX("fix", "/mutate/enforce", CallerTrust.TRUSTED),
    /** Requests on the guarded objects in enforce mode, which so fail closed. The chart gives it no rules. */
    ENFORCE_KNOWN("enforce-known", "/validate/enforce", CallerTrust.ENTRY_FOR_GUARDED_OBJECTS),
    /**
     * Those on the guarded ConfigMaps, Services and pods, which fail open. It serves all three modes, since a list for each
     * would not fit. Nor has it rules.
     */
    ADVISE_KNOWN("advise-known", CallerAuthenticator.BY_NAMESPACE, CallerTrust.TRUSTED);

    final String fullName;
    final String route;
    final CallerTrust trust;

    WebhookEntry(String name, String route, CallerTrust trust) {
        this.fullName = name + ".quorate.dev";
        this.route = route;
        this.trust = trust;
    }

    static Optional<WebhookEntry> named(String fullName) {
        return Arrays.stream(values())
                .filter(entry -> entry.fullName.equals(fullName))
                .findFirst();
    }

    boolean listsObjects() {
        return this == ENFORCE_KNOWN || this == ADVISE_KNOWN;
    }
}
