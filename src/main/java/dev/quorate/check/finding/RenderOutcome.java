package dev.quorate.check.finding;

import dev.quorate.manifest.Manifest;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What rendering a change has shown, from which the checker finishes its verdict.
 *
 * @param files how many there were before rendering
 */
public record RenderOutcome(int files, Verdict.Renderings renderings, List<Gap> gaps, Tracer tracer) {
    /**
     * Something that no rule could be asked about, or not in full.
     *
     * @param declaration the object that deploys it, on which a waiver may stand
     * @param valuesFiles those of its release, by which a policy may choose it too
     * @param evidence a sentence that says why it likely holds an ensemble, if it does
     * @param change names what the change does to it, for a waiver
     */
    public record Gap(
            Cause cause,
            Finding.Place place,
            Optional<Manifest> declaration,
            List<String> valuesFiles,
            String message,
            String remedy,
            Optional<String> evidence,
            Verdict.Lack lack,
            Supplier<String> change) {}

    public enum Cause {
        /** The change breaks it, or this machine cannot render it. */
        FAILS,
        /** It does not render, and the change leaves it alone. */
        ALREADY_FAILED,
        /** The change repairs it. */
        BASELINE_FAILS,
        /** The change touches it, and some or all of it cannot be seen from here. */
        UNSEEN,
        /** Its ensembles were judged, and something that cannot be seen may alter them. */
        IN_DOUBT,
        /** No run of this kind could have judged it. */
        LEFT_OUT
    }

    /** The same, with each finding left where it was rendered. */
    public RenderOutcome untraced() {
        return new RenderOutcome(files, renderings, gaps, new Tracer() {
            @Override
            public Optional<Origin> originOf(Finding finding) {
                return Optional.empty();
            }

            @Override
            public Optional<Fix> inSources(Fix fix) {
                return Optional.empty();
            }
        });
    }

    /** Leads from what was rendered back to the files that people edit. */
    public interface Tracer {
        /** Empty if the finding is in a plain file. */
        Optional<Origin> originOf(Finding finding);

        /** The same fix made to the sources, if there is one. */
        Optional<Fix> inSources(Fix fix);
    }

    /**
     * Where a rendered value is written.
     *
     * @param mayBeOld whether the baseline does not render, and the change did not write this line
     */
    public record Origin(Finding.Place place, String environment, boolean mayBeOld) {}
}
