package dev.quorate.check.finding;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a rule says, before the policy has weighed it.
 *
 * @param fields where to point, best first; the first that lies in the object being judged is used
 * @param hint a few words for beside the value, or none
 * @param standing whether the baseline had it too, and the change neither worsens it nor sets it off
 * @param waivable false where the change cannot happen whatever Quorate says
 * @param undoes the rules whose harm cannot be taken back without a change that looks like this problem
 */
public record Problem(
        Severity severity,
        List<Field> fields,
        String message,
        String remedy,
        String hint,
        Optional<Fix> fix,
        boolean standing,
        boolean waivable,
        Set<String> undoes) {

    public static Problem of(Severity severity, Field field, String message, String remedy) {
        return new Problem(severity, List.of(field), message, remedy, "", Optional.empty(), false, true, Set.of());
    }

    public static Problem of(Severity severity, Reading.InputError remark) {
        return of(severity, remark.field(), remark.message(), remark.remedy());
    }

    public static Problem error(Field field, String message, String remedy) {
        return of(Severity.ERROR, field, message, remedy);
    }

    public static Problem warning(Field field, String message, String remedy) {
        return of(Severity.WARNING, field, message, remedy);
    }

    public static Problem info(Field field, String message, String remedy) {
        return of(Severity.INFO, field, message, remedy);
    }

    /** As a problem of one state, which is an old one if the baseline had this key at no smaller extent. */
    public StandingProblem comparedBy(String key, double extent) {
        return new StandingProblem(key, extent, this);
    }

    /** The same for a problem that has no degrees. */
    public StandingProblem comparedBy(String key) {
        return comparedBy(key, 1);
    }

    public Problem orAt(Field fallback) {
        List<Field> more = new ArrayList<>(fields);
        more.add(fallback);
        return new Problem(severity, more, message, remedy, hint, fix, standing, waivable, undoes);
    }

    public Problem withHint(String text) {
        return new Problem(severity, fields, message, remedy, text, fix, standing, waivable, undoes);
    }

    /** With no edits there is no fix. */
    public Problem withFix(boolean safe, String description, List<Edit> edits) {
        Optional<Fix> offered = edits.isEmpty() ? Optional.empty() : Optional.of(new Fix(safe, description, edits));
        return new Problem(severity, fields, message, remedy, hint, offered, standing, waivable, undoes);
    }

    public Problem withoutFix() {
        return new Problem(severity, fields, message, remedy, hint, Optional.empty(), standing, waivable, undoes);
    }

    public Problem asStanding() {
        return new Problem(Severity.INFO, fields, message, remedy, hint, Optional.empty(), true, waivable, undoes);
    }

    public Problem perhapsUndoing(String... rules) {
        return new Problem(severity, fields, message, remedy, hint, fix, standing, waivable, Set.of(rules));
    }

    public Problem beyondWaiver() {
        return new Problem(severity, fields, message, remedy, hint, fix, standing, false, undoes);
    }

    /** Templates share fields, whose problems are told once. */
    public static List<Problem> distinct(List<Problem> problems) {
        if (problems.size() < 2) {
            return problems;
        }
        Set<String> seen = new HashSet<>();
        return problems.stream()
                .filter(it -> seen.add(it.fields.get(0) + it.message))
                .toList();
    }
}
