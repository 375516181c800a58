apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: quorumoperations.quorate.dev
  labels:
    app.kubernetes.io/name: quorate
  annotations:
    # Deleting this definition deletes every operation, and the operator cannot run without it.
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: quorate.dev
  scope: Namespaced
  names:
    kind: QuorumOperation
    listKind: QuorumOperationList
    plural: quorumoperations
    singular: quorumoperation
    shortNames: [qop]
    categories: [quorate]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Cluster, type: string, jsonPath: .spec.cluster}
        - {name: Type, type: string, jsonPath: .spec.type}
        - {name: Member, type: string, jsonPath: .spec.member}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Progress, type: string, jsonPath: .status.progress}
        - {name: Reason, type: string, jsonPath: .status.reason}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, jsonPath: .status.message, priority: 1}
      schema:
        openAPIV3Schema:
          description: One act on a QuorumCluster that leaves its spec alone. A cluster's operations run in turn, oldest first, but Recover goes ahead.
          type: object
          required: [spec]
          properties:
            apiVersion:
              description: The version of this schema.
              type: string
            kind:
              description: QuorumOperation.
              type: string
            metadata:
              type: object
            spec:
              description: The act. It is fixed at creation, except that cancel may turn true.
              type: object
              required: [cluster, type]
              x-kubernetes-validations:
                - rule: self.type != 'ReplaceMember' || has(self.member)
                  message: ReplaceMember needs the member to replace
                  fieldPath: .member
                  reason: FieldValueRequired
                - rule: >-
                    self.cluster == oldSelf.cluster && self.type == oldSelf.type
                    && self.deadlineSeconds == oldSelf.deadlineSeconds
                    && (has(self.acceptDataLoss) && self.acceptDataLoss) == (has(oldSelf.acceptDataLoss) && oldSelf.acceptDataLoss)
                    && (has(self.member) ? has(oldSelf.member) && self.member == oldSelf.member : !has(oldSelf.member))
                  message: an operation is fixed at creation; cancel it and create another
              properties:
                cluster:
                  description: The QuorumCluster to act on, in the same namespace.
                  type: string
                  maxLength: 40
                  pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$'
                type:
                  description: >-
                    Restart replaces pods one at a time, the leader's last. Switchover moves leadership, and is refused for
                    ZooKeeper and CockroachDB. ReplaceMember removes a member and its data, and a new one joins. Recover rebuilds a
                    cluster of etcd or ZooKeeper that has lost its quorum, from one survivor. Defragment shrinks etcd's databases, one
                    member at a time.
                  type: string
                  enum: [Restart, Switchover, ReplaceMember, Recover, Defragment]
                  maxLength: 20
                member:
                  description: >-
                    For Restart and Defragment, the only member to treat (by default, all). For Switchover, the new leader (by
                    default, any other). For ReplaceMember, the member to replace (required). For Recover, the survivor to start
                    from (by default, the one with the newest data).
                  type: string
                  maxLength: 63
                  pattern: '^[a-z][-a-z0-9]*-(0|[1-9][0-9]{0,8})$'
                acceptDataLoss:
                  description: The consent that Recover needs, since writes that the survivor lacks are gone for good.
                  type: boolean
                deadlineSeconds:
                  description: The operation fails if it has not finished this long after it reached the head of the queue.
                  type: integer
                  format: int32
                  default: 1800
                  minimum: 1
                cancel:
                  description: Ends the operation. What it has already done stays done.
                  type: boolean
                  default: false
                  x-kubernetes-validations:
                    - rule: self || !oldSelf
                      message: a cancelled operation cannot be resumed; create another
            status:
              description: How far the operation has come.
              type: object
              properties:
                phase:
                  description: Pending while it waits its turn, then Running, and at last Succeeded, Failed or Cancelled.
                  type: string
                  enum: [Pending, Running, Succeeded, Failed, Cancelled]
                progress:
                  description: How many of its parts are done, such as 2/3.
                  type: string
                reason:
                  description: >-
                    The cause of the phase, as one word. For Failed: Unsupported, DeadlineExceeded, NoSuchMember,
                    NoSuchCluster, ClusterStopped, MemberDiverged, Superseded, NoConsent, QuorumAnswers, NoSurvivor,
                    RecoveryFailed, QuotaExceeded or Invalid.
                  type: string
                message:
                  description: What it does, what it waits for, or why it ended.
                  type: string
                startedAt:
                  description: When it reached the head of the queue.
                  type: string
                  format: date-time
                finishedAt:
                  description: When it ended.
                  type: string
                  format: date-time
