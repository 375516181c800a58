package dev.quorate.cli;

import dev.quorate.policy.Verdict;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Severity;

/** The exit codes. */
final class Exit {
    static final int PASSED = 0;
    static final int FINDINGS = 1;
    /** Wrong usage, or input that could not be read. */
    static final int TROUBLE = 2;

    enum Threshold {
        ERROR,
        WARNING,
        NEVER
    }

    private Exit() {}

    static int of(Verdict verdict, Threshold threshold) {
        if (verdict.coverage().unreadable() > 0) {
            return TROUBLE;
        }
        return threshold != Threshold.NEVER && verdict.findings().stream().anyMatch(it -> fails(it, threshold))
                ? FINDINGS
                : PASSED;
    }

    /** An error is a failure even where it is not to set the exit code. */
    static boolean fails(Finding finding, Threshold threshold) {
        return finding.severity() == Severity.ERROR
                || (finding.severity() == Severity.WARNING && threshold == Threshold.WARNING);
    }
}
