package dev.quorate.cluster.state;

import dev.quorate.cluster.job.JobOrder;
import java.time.Instant;
import java.util.List;

/** What a step does to Kubernetes or to the engine. It deletes or edits only the very object that was observed. */
public sealed interface Action {

    void accept(Visitor visitor);

    /** Carries actions out. It has no defaults, so a new action does not compile until every visitor handles it. */
    interface Visitor {
        void visit(RecordOnly action);

        void visit(CreateClaim action);

        void visit(GrowClaim action);

        void visit(DeleteClaim action);

        void visit(MarkDiverged action);

        void visit(MarkDataGroup action);

        void visit(CreatePod action);

        void visit(RelabelPod action);

        void visit(ReplacePod action);

        void visit(DeletePods action);

        void visit(CallEngine action);

        void visit(ReleaseLock action);

        void visit(RunJob action);

        void visit(DeleteJob action);

        void visit(RequestBackup action);

        void visit(ReportBackup action);

        void visit(DeleteBackup action);

        void visit(FinishOperation action);

        void visit(RemoveFinalizer action);

        void visit(TakeOver action);
    }

    /** Nothing but the write of the record. */
    record RecordOnly() implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record CreateClaim(String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record GrowClaim(String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record DeleteClaim(String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Sets {@link ClaimState#diverged}. */
    record MarkDiverged(String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Sets {@link ClaimState#group}. */
    record MarkDataGroup(String member, String group) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** At the member's recorded revision. */
    record CreatePod(String member, boolean serves) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Sets its owner, and whether clients are sent to it. */
    record RelabelPod(String member, boolean serves) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Deletes it, once a dry run has shown that its successor can be made. */
    record ReplacePod(String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record DeletePods(List<String> members) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record CallEngine(EngineCall call, String member) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Gives up the disruption Lease, unless somebody has taken it since then. */
    record ReleaseLock(Instant taken) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    record RunJob(JobOrder order) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** With its pods. */
    record DeleteJob(String id) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Creates a QuorumBackup. */
    record RequestBackup(String name, String upgradeTo) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Writes a QuorumBackup's status. */
    record ReportBackup(BackupState backup, BackupState.Status status) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Deletes the QuorumBackup, and not its data. */
    record DeleteBackup(BackupState backup) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Writes the outcome to the QuorumOperation's status. */
    record FinishOperation(OperationRequest request, OperationRequest.Outcome outcome, String message)
            implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Lets the QuorumCluster go. With {@code purge}, its Secrets and its record are deleted first. */
    record RemoveFinalizer(boolean purge) implements Action {
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Acts on something that is the adopted StatefulSet's, by its name. */
    record TakeOver(Task task, String name) implements Action {
        public enum Task {
            /** Before the record is written. */
            COPY_SECRETS,
            DELETE_SECRETS,
            /** Keeps clients from the pod, has it stop for good, and pins it. A missing pod gets a placeholder. */
            RETIRE_POD,
            /** The same for one that serves, which runs on until the Services have let go of it. */
            DRAIN_POD,
            /** Makes a pod as the StatefulSet would. */
            REMAKE_POD,
            PIN_POD,
            UNPIN_POD,
            DELETE_POD,
            KEEP_SERVICE;

            public boolean retires() {
                return this == RETIRE_POD || this == DRAIN_POD;
            }
        }

        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }
}
