package dev.quorate.cli.io;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;

/** The exit codes. */
public final class ExitCode {
    public static final int PASSED = 0;
    public static final int FINDINGS = 1;
    /** Wrong usage, or input that could not be read. */
    public static final int TROUBLE = 2;

    /** A backup or a recovery has failed, or was refused. */
    public static final int NOT_DONE = 1;

    /** As a shell gives it for Ctrl-C. */
    public static final int INTERRUPTED = 130;

    public enum Threshold {
        ERROR,
        WARNING,
        NEVER
    }

    private ExitCode() {}

    public static int of(Verdict verdict, Threshold threshold) {
        if (verdict.coverage().unreadable() > 0) {
            return TROUBLE;
        }
        return threshold != Threshold.NEVER && verdict.findings().stream().anyMatch(it -> fails(it, threshold))
                ? FINDINGS
                : PASSED;
    }

    /** An error is a failure even where it is not to set the exit code. */
    public static boolean fails(Finding finding, Threshold threshold) {
        return finding.severity() == Severity.ERROR
                || (finding.severity() == Severity.WARNING && threshold == Threshold.WARNING);
    }
}
