package dev.quorate.admission.certificates;

import dev.quorate.tls.Authority;
import dev.quorate.tls.Identity;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One replica's share of the work: it observes, asks {@link Renewal}, and acts. Replicas have no leader. */
final class Replica implements Poller.Pass {
    /** Enough for a first install to store, publish and serve in one pass, even after losing a race or two. */
    private static final int MOST_ROUNDS = 6;

    private final Cluster cluster;
    private final Renewal renewal;
    private final InstantSource clock;
    private final Consumer<String> log;
    private History history = History.NONE;
    private @Nullable Stored served;

    Replica(Cluster cluster, Renewal renewal, InstantSource clock, Consumer<String> log) {
        this.cluster = cluster;
        this.renewal = renewal;
        this.clock = clock;
        this.log = log;
    }

    @Override
    public List<String> run(Consumer<Identity> serve) {
        Set<String> problems = new LinkedHashSet<>();
        boolean again = true;
        for (int round = 0; again && round < MOST_ROUNDS; round++) {
            try {
                again = round(serve, problems);
            } catch (Cluster.Failure e) {
                problems.add(String.valueOf(e.getMessage()));
                again = false;
            }
        }
        return List.copyOf(problems);
    }

    /** Whether anything may have changed. */
    private boolean round(Consumer<Identity> serve, Set<String> problems) {
        Cluster.View view = cluster.read();
        Observation seen = new Observation(view.stored(), view.bundles(), clock.instant());
        history = history.after(seen);
        boolean changed = false;
        for (Step step : renewal.next(seen, history, served)) {
            try {
                take(step, view, seen.now(), serve);
                changed = true;
            } catch (Cluster.Failure e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return changed;
    }

    private void take(Step step, Cluster.View view, Instant now, Consumer<Identity> serve) {
        if (step instanceof Step.Serve next) {
            serve.accept(next.stored().serving());
            served = next.stored();
            log.accept("Serving " + next.stored().serving());
        } else if (step instanceof Step.Publish publish) {
            report(view.publish(publish.bundle()), "Updated the CA bundle of the webhook configurations");
        } else if (step instanceof Step.NewAuthority next) {
            Authority authority = Authority.create("Quorate webhook CA", now, renewal.authorityLifetime());
            Stored stored = new Stored(authority, issue(authority, now), next.previous(), next.forced());
            report(view.store(stored), "Issued a CA and a certificate: " + next.reason());
        } else if (step instanceof Step.NewCertificate next) {
            Stored old = next.stored();
            Stored stored = new Stored(old.authority(), issue(old.authority(), now), old.previous(), old.forced());
            report(view.store(stored), "Issued a certificate: " + next.reason());
        } else if (step instanceof Step.Store store) {
            report(view.store(store.stored()), store.summary());
        }
    }

    private Identity issue(Authority authority, Instant now) {
        return authority.issue(renewal.names(), now, renewal.lifetime());
    }

    /** A lost race is no news: the replica that won it reports. */
    private void report(boolean written, String summary) {
        if (written) {
            log.accept(summary);
        }
    }
}
