package dev.quorate.policy;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.model.Engines;
import dev.quorate.reader.Readers;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Gives the verdict on a change. It keeps nothing between calls, and may be called from several threads. */
public final class Checker {
    private final Readers readers = new Readers(Engines.builtIn());
    private final Policy policy;
    private final Clock clock;

    public Checker(Policy policy, Clock clock) {
        this.policy = policy;
        this.clock = clock;
    }

    /** Whether the object can bear on a verdict. A caller may drop all others before it checks. */
    public boolean wants(Manifest manifest) {
        return readers.reads(manifest) || readers.consults(manifest) || Patches.listsPatches(manifest);
    }

    /** With no baseline: everything counts as being created, and each operation is applied on its own. */
    public Verdict check(List<ManifestFile> files) {
        return new Review(readers, assessor(), files, List.of(), false).verdict();
    }

    public Verdict check(List<ManifestFile> files, List<ManifestFile> baseline) {
        return new Review(readers, assessor(), files, baseline, true).verdict();
    }

    private Assessor assessor() {
        return new Assessor(policy, LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
    }
}
