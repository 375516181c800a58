package dev.quorate.report;

import dev.quorate.manifest.Source;
import dev.quorate.policy.Checker;
import dev.quorate.policy.Policy;
import dev.quorate.policy.PolicyFile;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The checker under the newest policy that could be read. A mistake in the file never stops a server. */
public final class PolicyWatch implements Supplier<Checker> {
    private final Supplier<Source> file;
    private final Consumer<Boolean> isBroken;
    private final Log log;
    private final Clock clock;
    private volatile Checker checker;

    private @Nullable String textInForce;
    private String reported = "";

    public PolicyWatch(Supplier<Source> file, Consumer<Boolean> isBroken, Log log, Clock clock) {
        this.file = file;
        this.isBroken = isBroken;
        this.log = log;
        this.clock = clock;
        this.checker = new Checker(Policy.standard(), clock);
    }

    @Override
    public Checker get() {
        return checker;
    }

    /** Says something only when the file, or what is wrong with it, has changed. */
    public synchronized void reload() {
        try {
            Source source = file.get();
            if (!source.text().equals(textInForce) || !reported.isEmpty()) {
                checker = new Checker(PolicyFile.read(source, List.of()), clock);
                textInForce = source.text();
                reported = "";
                isBroken.accept(false);
                log.info("loaded the policy " + source.name());
            }
        } catch (RuntimeException e) {
            String mistake = String.valueOf(e.getMessage());
            isBroken.accept(true);
            if (!mistake.equals(reported)) {
                reported = mistake;
                log.error("the policy is broken, so %s stays in force: %s"
                        .formatted(textInForce == null ? "the default one" : "the last good one", mistake));
            }
        }
    }
}
