package dev.quorate.cli;

import dev.quorate.policy.Verdict;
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
        int failing =
                verdict.count(Severity.ERROR) + (threshold == Threshold.WARNING ? verdict.count(Severity.WARNING) : 0);
        return failing > 0 && threshold != Threshold.NEVER ? FINDINGS : PASSED;
    }
}
