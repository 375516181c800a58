package dev.quorate.check.finding;

import dev.quorate.manifest.Environment;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.profile.EngineProfile;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The findings of one check, in a stable order, and what was looked at. */
public record Verdict(List<Finding> findings, Coverage coverage) {

    /**
     * What was looked at, and what was not.
     *
     * @param skipped files that hold no manifest
     * @param templates files that must be rendered first
     * @param unreadable documents that are broken, and were not so in the baseline
     */
    public record Coverage(
            int files,
            int objects,
            List<CheckedEnsemble> checked,
            List<Unchecked> notChecked,
            int skipped,
            int templates,
            int unreadable,
            boolean baseline,
            Renderings renderings,
            List<DeclaredWaiver> waivers) {
        public int ensembles() {
            return checked.size();
        }

        /**
         * With more that was not looked into.
         *
         * @param failures how many of those end the run with status 2
         */
        public Coverage missing(List<Unchecked> more, int failures) {
            return new Coverage(
                    files,
                    objects,
                    checked,
                    Stream.concat(notChecked.stream(), more.stream()).toList(),
                    skipped,
                    templates,
                    unreadable + failures,
                    baseline,
                    renderings,
                    waivers);
        }

        /** Of input that had this many files before it was rendered. */
        public Coverage rendering(int sources, Renderings made) {
            return new Coverage(
                    sources, objects, checked, notChecked, skipped, templates, unreadable, baseline, made, waivers);
        }

        public Coverage listing(List<DeclaredWaiver> declared) {
            return new Coverage(
                    files,
                    objects,
                    checked,
                    notChecked,
                    skipped,
                    templates,
                    unreadable,
                    baseline,
                    renderings,
                    declared);
        }

        /** Whether every object of the input was seen. */
        public boolean isComplete() {
            return notChecked.isEmpty() && templates == 0 && renderings.unrendered == 0 && renderings.untouched == 0;
        }
    }

    /**
     * Charts and overlays, once for each environment.
     *
     * @param untouched those that the change does not reach, which were not rendered
     */
    public record Renderings(int rendered, int unrendered, int untouched) {
        public static final Renderings NONE = new Renderings(0, 0, 0);
    }

    /**
     * An ensemble as it is after the change.
     *
     * @param voters absent if its size is not known
     * @param changed whether the change creates or edits it, or something that it leans on
     */
    public record CheckedEnsemble(
            EngineProfile engine, Manifest object, String part, OptionalInt voters, boolean changed) {
        public OptionalInt failuresSurvived() {
            return voters.stream().map(engine.voting()::failuresSurvived).findFirst();
        }

        /** The title of the rendering that it comes from, if any. */
        public Optional<String> environment() {
            return object.source().environment().map(Environment::title);
        }
    }

    /** A file, a chart or an overlay that could not be looked into, or only in part. */
    public record Unchecked(SourceText file, String reason, boolean likelyEnsemble, Lack lack) {
        public Unchecked(SourceText file, String reason, boolean likelyEnsemble) {
            this(file, reason, likelyEnsemble, Lack.OTHER);
        }
    }

    /** What a run would need to look into a part. */
    public enum Lack {
        FETCH,
        CHART_VALUES,
        PROGRAM,
        OTHER
    }

    public Verdict with(List<Finding> more, List<Unchecked> missed) {
        return new Verdict(
                Stream.concat(findings.stream(), more.stream())
                        .sorted(Finding.ORDER)
                        .toList(),
                coverage.missing(missed, 0));
    }

    public int count(Severity severity) {
        return (int) findings.stream().filter(it -> it.severity() == severity).count();
    }

    public int count(Finding.Status status) {
        return (int) findings.stream().filter(it -> it.status() == status).count();
    }
}
