package dev.quorate.operator.reconcile;

import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import dev.quorate.operator.reconcile.SimulatedEngine.Disk;

/** Carries out a Job's order, on the world's disks and store. It does as it is told, whatever that overwrites. */
record SimulatedAgent(World world) {
    JobOutcome carryOut(JobOrder order) {
        if (order instanceof JobOrder.Read read) {
            return read(read.source());
        }
        if (order instanceof JobOrder.Seed seed) {
            return seed(seed);
        }
        return order instanceof JobOrder.Backup backup
                ? backUp(backup)
                : world.store.delete(((JobOrder.Prune) order).location());
    }

    private JobOutcome read(DataSource source) {
        if (source instanceof DataSource.Stored stored) {
            return world.store.read(stored.location());
        }
        Disk disk = world.kubelet.disk(source.describe()).orElseThrow();
        if (disk.damaged) {
            return new JobOutcome.Unusable("its log is damaged");
        }
        return disk.formatted
                ? new JobOutcome.VolumeRead(new Position(disk.generation, disk.applied, 0, "write " + disk.applied))
                : new JobOutcome.VolumeEmpty();
    }

    private JobOutcome seed(JobOrder.Seed order) {
        JobOutcome found = read(order.source());
        Position position = found instanceof JobOutcome.VolumeRead volume
                ? volume.position()
                : found instanceof JobOutcome.BackupRead backup ? backup.position() : null;
        if (!order.position().equals(position)) {
            return new JobOutcome.Failed(found.cause().isEmpty() ? "the source has changed" : found.cause());
        }
        Disk disk = world.kubelet.disk(order.founder()).orElseThrow();
        world.invariants.recovery.seeds(order, disk);
        disk.formatted = true;
        disk.generation = Generations.NONE;
        disk.applied = position.index();
        return new JobOutcome.Done();
    }

    private JobOutcome backUp(JobOrder.Backup order) {
        SimulatedEngine engine = world.engine;
        return engine.caughtUp().stream()
                .filter(order.versions()::containsKey)
                .findFirst()
                .map(member -> world.store.write(
                        order.location(),
                        new BackupStore.Copy(
                                engine.flavour.engine,
                                order.versions().get(member),
                                engine.generations.current(),
                                engine.running.get(member).applied,
                                true)))
                .orElse(new JobOutcome.Failed("no member gives a snapshot"));
    }
}
