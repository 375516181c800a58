package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.PodState;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.adoption.OldEnsemble;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.backup.ClusterBackups;
import dev.quorate.operator.job.ClusterJobs;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.operator.resources.Finalizer;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.resources.SecurityContextConstraints;
import dev.quorate.operator.store.OwnedResources;
import dev.quorate.operator.store.RecordWriter;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Takes one step: the Lease if it needs it, then the record, then the action. A conflict at any point ends the pass. */
record StepExecutor(
        KubernetesApi api,
        MemberResources resources,
        OwnedResources owned,
        Driver driver,
        String credentials,
        RecordWriter records,
        ClusterJobs jobs,
        ClusterBackups backups,
        OldEnsemble predecessor) {
    /** A member that has left, or stops with all the others, has nobody to drain to and could wait for ever. */
    private static final Duration GRACE_WITHOUT_DRAINING = Duration.ofSeconds(30);

    /** Somebody else has acted since the observation was taken. */
    static final class StaleObservationException extends RuntimeException {
        private static final long serialVersionUID = 1;

        StaleObservationException() {
            super(null, null, false, false);
        }
    }

    /** Returns false if the engine was asked, and said no. */
    boolean take(Decision.Step step, Observation observation) {
        // A step that is recorded and then refused would be recorded again in every pass.
        if (step.action() instanceof Action.ReplacePod replace) {
            dryRunSuccessor(step.record().orElseThrow(), replace.member());
            api.deleteInDryRun(pod(replace.member()));
        } else if (step.action() instanceof Action.DeletePods delete
                && step.record().isPresent()) {
            delete.members().forEach(member -> api.deleteInDryRun(pod(member)));
        } else if (step.action() instanceof Action.TakeOver takeOver) {
            predecessor.prepare(takeOver, step.record());
        }
        step.disrupts().ifPresent(voter -> takeLock(voter, observation));
        step.record().ifPresent(records::save);
        Execution execution = new Execution(step.record().or(observation::record), observation.now());
        step.action().accept(execution);
        return !execution.engineRefused;
    }

    private final class Execution implements Action.Visitor {
        /** Absent only while a cluster that never had one is deleted. */
        private final Optional<ClusterRecord> record;

        private final Instant now;
        private boolean engineRefused;

        Execution(Optional<ClusterRecord> record, Instant now) {
            this.record = record;
            this.now = now;
        }

        @Override
        public void visit(Action.RecordOnly action) {}

        @Override
        public void visit(Action.CreateClaim action) {
            create(resources.claim(action.member(), record.orElseThrow().accepted()));
        }

        @Override
        public void visit(Action.GrowClaim action) {
            grow(action.member(), record.orElseThrow().accepted());
        }

        @Override
        public void visit(Action.DeleteClaim action) {
            api.delete(claim(action.member()));
        }

        @Override
        public void visit(Action.MarkDiverged action) {
            annotate(action.member(), QuorateAnnotations.DIVERGED, "true");
        }

        @Override
        public void visit(Action.MarkDataGroup action) {
            annotate(action.member(), Labels.DATA_GROUP, action.group());
        }

        @Override
        public void visit(Action.CreatePod action) {
            SecurityContextConstraints.submit(
                    successor(record.orElseThrow(), action.member(), action.serves()), StepExecutor.this::create);
        }

        @Override
        public void visit(Action.RelabelPod action) {
            api.update(pod(action.member())
                    .edit()
                    .editMetadata()
                    .withOwnerReferences(
                            record.orElseThrow().ownsPods(resources.owner().isMarkedForDeletion())
                                    ? List.of(Labels.owner(resources.owner()))
                                    : pod(action.member()).getMetadata().getOwnerReferences())
                    .withLabels(
                            resources.labels(pod(action.member()).getMetadata().getLabels(), action.serves()))
                    .endMetadata()
                    .build());
        }

        @Override
        public void visit(Action.ReplacePod action) {
            api.delete(pod(action.member()));
        }

        @Override
        public void visit(Action.DeletePods action) {
            action.members().forEach(member -> api.delete(pod(member), GRACE_WITHOUT_DRAINING));
        }

        @Override
        public void visit(Action.CallEngine action) {
            Answer answer = driver.ask(action.call(), action.member());
            ClusterRecord sent = record.orElseThrow();
            InFlightStep step = Objects.requireNonNull(sent.inFlight());
            if (answer instanceof Answer.Refused refused) {
                records.save(sent.withInFlight(step.refused(refused.reason())));
                engineRefused = true;
            } else if (answer instanceof Answer.Taken && action.call() == EngineCall.DEFRAGMENT) {
                records.save(sent.withInFlight(step.asConfirmed()));
            }
        }

        @Override
        public void visit(Action.ReleaseLock action) {
            if (owned.lock()
                    .holder()
                    .filter(it -> !it.since().isAfter(action.taken()))
                    .isPresent()) {
                api.put(owned.lock(), Optional.empty());
            }
        }

        @Override
        public void visit(Action.RunJob action) {
            ClusterSpec spec = record.orElseThrow().accepted();
            if (action.order() instanceof JobOrder.Backup backup
                    && backup.location() instanceof BackupLocation.OnClaim place) {
                backups.provideClaim(place.claim(), spec.backup());
            }
            jobs.run(action.order(), spec, now);
        }

        @Override
        public void visit(Action.DeleteJob action) {
            jobs.delete(action.id());
        }

        @Override
        public void visit(Action.RequestBackup action) {
            backups.request(action);
        }

        @Override
        public void visit(Action.ReportBackup action) {
            backups.report(action);
        }

        @Override
        public void visit(Action.DeleteBackup action) {
            backups.delete(action.backup());
        }

        @Override
        public void visit(Action.FinishOperation action) {
            throw new IllegalArgumentException("an operation is finished through its status, by OperationStatuses");
        }

        @Override
        public void visit(Action.TakeOver action) {
            predecessor.take(action);
        }

        @Override
        public void visit(Action.RemoveFinalizer action) {
            release(action.purge());
        }
    }

    /** Asking the engine took time, in which another member may have gone. */
    private void takeLock(Observation.Holder voter, Observation observation) {
        DisruptionLock.LockHolder hold =
                new DisruptionLock.LockHolder(voter.member(), voter.podUid(), observation.now());
        DisruptionLock.LockState taken =
                api.put(owned.lock(), Optional.of(hold)).orElseThrow(StaleObservationException::new);
        Map<String, Pod> pods = OwnedResources.pods(api, names().namespace(), names().name());
        observation.pods().forEach((member, seen) -> {
            Optional<PodState> now = Optional.ofNullable(pods.get(member)).map(this::stateOf);
            if (seen.phase() == PodState.Phase.READY
                    && now.filter(it -> it.uid().equals(seen.uid()) && it.phase() == seen.phase())
                            .isEmpty()) {
                // An eviction of the same member may have held it, and may still come.
                api.put(taken, owned.lock().holder());
                throw new StaleObservationException();
            }
        });
    }

    /** The API server finds the name taken only after validation and admission have passed. */
    private void dryRunSuccessor(ClusterRecord record, String member) {
        try {
            SecurityContextConstraints.submit(successor(record, member, true), api::createInDryRun);
        } catch (KubernetesClientException e) {
            PodValues old = record.revisions().get(Labels.label(pod(member), Labels.REVISION));
            // A quota counts the old pod too, which is about to give back as much.
            boolean fitsInItsPlace = PermanentFailure.reasonOf(e).contains("exceeded quota")
                    && old != null
                    && record.valuesOf(record.member(member).orElseThrow()).fitsIn(old);
            // A pod that does not run is no loss, and may be what fills the quota.
            if (!PermanentFailure.isConflict(e)
                    && !fitsInItsPlace
                    && stateOf(pod(member)).runs()) {
                throw e;
            }
        }
    }

    private PodState stateOf(Pod pod) {
        return MemberStates.of(pod, resources.owner(), resources.enginePods(), Optional.empty());
    }

    private void create(HasMetadata object) {
        try {
            api.create(object);
        } catch (KubernetesClientException e) {
            if (PermanentFailure.isConflict(e)) {
                // If it is not the cluster's own, that is the better error.
                api.getOwned(object.getClass(), names(), object.getMetadata().getName());
            }
            throw e;
        }
    }

    private void grow(String member, ClusterSpec spec) {
        PersistentVolumeClaim claim = claim(member);
        PersistentVolumeClaim grown = claim.edit()
                .editSpec()
                .editResources()
                .addToRequests(
                        resources.claim(member, spec).getSpec().getResources().getRequests())
                .endResources()
                .endSpec()
                .build();
        PermanentFailure.in(
                        "The volume of %s cannot grow to %s".formatted(member, spec.storageSize()),
                        () -> api.update(grown))
                .ifPresent(refusal -> {
                    throw new PermanentFailure(
                            "%s. If its class cannot expand, replace the member, whose successor gets the new size, or go back to %s"
                                    .formatted(
                                            refusal,
                                            claim.getSpec()
                                                    .getResources()
                                                    .getRequests()
                                                    .get("storage")));
                });
    }

    /** An empty value removes the annotation from the member's claim. */
    private void annotate(String member, String key, String value) {
        var metadata = claim(member).edit().editMetadata();
        api.update((value.isEmpty() ? metadata.removeFromAnnotations(key) : metadata.addToAnnotations(key, value))
                .endMetadata()
                .build());
    }

    /** The record goes last, since without it nothing more would be deleted. */
    private void release(boolean purge) {
        if (purge) {
            ClusterSecrets.deleteAll(api, names());
            records.delete();
        }
        OldEnsemble.unpinAll(api, resources.owner());
        Finalizer.remove(api, resources.owner());
    }

    private Pod successor(ClusterRecord record, String member, boolean serves) {
        return resources.pod(record, record.member(member).orElseThrow(), credentials, serves);
    }

    private Pod pod(String member) {
        return Objects.requireNonNull(owned.pods().get(member));
    }

    private PersistentVolumeClaim claim(String member) {
        return Objects.requireNonNull(owned.claims().get(member));
    }

    private ClusterNames names() {
        return resources.names();
    }
}
