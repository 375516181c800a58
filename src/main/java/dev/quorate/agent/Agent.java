package dev.quorate.agent;

import dev.quorate.backup.DamagedDataException;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;

/** A Job's entry point. It does one stage of its assignment, and leaves the outcome where Kubernetes shows it to the operator. */
public final class Agent {
    private static final int LONGEST_CAUSE = 600;

    private Agent() {}

    public static void main(String[] arguments) throws IOException {
        // The cluster has accepted its znodes, however large.
        System.setProperty("jute.maxbuffer", String.valueOf(1 << 30));
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        Assignment assignment = JobMessages.assignment(
                Objects.requireNonNull(System.getenv(Assignment.VARIABLE), "this program is for the operator's Jobs"));
        Engine engine = EngineCatalogue.named(assignment.engine()).orElseThrow();
        JobOutcome outcome = run(
                engine,
                assignment,
                Assignment.Stage.valueOf(arguments[0]),
                Mounts.inPod(),
                Objects.requireNonNullElse(System.getenv(EnginePods.PASSWORD_VARIABLE), ""),
                Clock.systemUTC());
        String message = JobMessages.write(outcome);
        System.out.println(message);
        Files.writeString(Path.of("/dev/termination-log"), message);
        System.exit(outcome instanceof JobOutcome.Failed ? 1 : 0);
    }

    public static JobOutcome run(
            Engine engine, Assignment assignment, Assignment.Stage stage, Mounts mounts, String password, Clock clock) {
        JobOrder order = assignment.order();
        try {
            if (order instanceof JobOrder.Backup backup) {
                return new BackupTask(engine, assignment.cluster(), backup, mounts, clock).run(password);
            }
            if (order instanceof JobOrder.Prune prune) {
                mounts.store(prune.location()).delete();
                return new JobOutcome.Done();
            }
            SourceReader reader = new SourceReader(engine, assignment.cluster(), mounts);
            return order instanceof JobOrder.Seed seed
                    ? new SeedTask(reader, seed, clock).run(stage, password)
                    : reader.read(((JobOrder.Read) order).source());
        } catch (DamagedDataException e) {
            return order instanceof JobOrder.Read ? new JobOutcome.Unusable(cause(e)) : new JobOutcome.Failed(cause(e));
        } catch (IOException | UncheckedIOException e) {
            return new JobOutcome.Failed(cause(e));
        } catch (OutOfMemoryError e) {
            return new JobOutcome.Failed(
                    "the data does not fit into the Job's memory, which follows the limit in spec.resources");
        }
    }

    /** The JDK says no more than the path of a file that is missing or forbidden. */
    private static String cause(Exception failure) {
        String cause = failure instanceof FileSystemException || failure.getMessage() == null
                ? failure.getClass().getSimpleName() + " " + Objects.requireNonNullElse(failure.getMessage(), "")
                : failure.getMessage();
        return cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE)).strip();
    }
}
