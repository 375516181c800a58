package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Manifest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps a change from excusing its own edits to an ensemble by what it loosens in the policy. */
record PolicyLoosening(FindingAssessor assessor, Predicate<String> heldEnsemble) {
    private static final String NOTE =
            "This change also loosens the policy, which excuses only later changes. Merge that by itself first, or add a waiver with a reason.";

    Verdict undo(Verdict verdict, Verdict former) {
        Map<List<Object>, Finding> findings = new LinkedHashMap<>();
        verdict.findings().forEach(finding -> findings.putIfAbsent(keyOf(finding), finding));
        int unreadable = 0;
        for (Finding strict : former.findings()) {

            Finding lax = findings.get(keyOf(strict));
            if (strict.severity() != Severity.INFO
                    && (lax == null || strict.severity().compareTo(lax.severity()) < 0)
                    && (strict.object().isPresent()
                            || heldEnsemble.test(strict.place().source().path())
                            || staysUnseen(strict, verdict))) {
                Finding weighed = assessor.waivedByPolicy(strict);
                findings.put(
                        keyOf(strict),
                        weighed.status() == Finding.Status.OPEN
                                ? strict.withFix(Optional.empty()).withNote(NOTE)
                                : weighed);
                unreadable +=
                        strict.object().isEmpty() && !strict.waivable() && strict.severity() == Severity.ERROR ? 1 : 0;
            }
        }
        return new Verdict(
                findings.values().stream().sorted(Finding.ORDER).toList(),
                verdict.coverage().missing(List.of(), unreadable));
    }

    /** A policy that lets a chart be rendered loosens nothing. */
    private static boolean staysUnseen(Finding strict, Verdict verdict) {
        return strict.rule().equals(NotChecked.ID)
                && verdict.coverage().notChecked().stream()
                        .anyMatch(it -> it.likelyEnsemble()
                                && it.file()
                                        .path()
                                        .equals(strict.place().source().path()));
    }

    /** The two runs read the files apart, so a place is known by its path. */
    private static List<Object> keyOf(Finding finding) {
        return List.of(
                finding.place().source().path(),
                finding.place().offset(),
                finding.rule(),
                finding.object().map(Manifest::toString).orElse(""),
                finding.part(),
                finding.message(),
                finding.rendering().map(Finding.Rendering::environment).orElse(""));
    }
}
