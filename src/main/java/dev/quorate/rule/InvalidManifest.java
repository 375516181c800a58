package dev.quorate.rule;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Reading;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that a reader needs is malformed, or a key is written twice. */
public final class InvalidManifest implements Rule {
    public static final String ID = "invalid-manifest";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String summary() {
        return "A file cannot be read, a value is malformed, or a key is written twice.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return Fault.since(before == null ? List.of() : faults(before), faults(after));
    }

    private static List<Fault> faults(Reading reading) {
        List<Fault> faults = new ArrayList<>();
        for (Reading.Remark remark : reading.malformed()) {
            faults.add(new Fault(remark.message(), 1, Problem.of(Severity.ERROR, remark)));
        }
        Manifest manifest = reading.manifest();
        for (Document.Duplicate duplicate :
                reading.concernsQuorum() ? manifest.duplicates() : List.<Document.Duplicate>of()) {
            String message = "The key %s is also on line %d. kubectl silently takes this later one."
                    .formatted(
                            duplicate.key(),
                            manifest.source()
                                    .position(duplicate.earlierOffset())
                                    .line());
            faults.add(new Fault(
                    "duplicate " + duplicate.key(),
                    1,
                    Problem.of(
                            Severity.WARNING,
                            manifest.read().at(duplicate.offset()),
                            message,
                            "Delete one of the two.")));
        }
        return faults;
    }
}
