apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: quorumclusters.quorate.dev
  labels:
    app.kubernetes.io/name: quorate
  annotations:
    # Deleting this definition deletes every cluster.
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: quorate.dev
  scope: Namespaced
  names:
    kind: QuorumCluster
    listKind: QuorumClusterList
    plural: quorumclusters
    singular: quorumcluster
    shortNames: [qc]
    categories: [quorate]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.replicas
          statusReplicasPath: .status.replicas
          labelSelectorPath: .status.selector
      additionalPrinterColumns:
        - {name: Engine, type: string, jsonPath: .spec.engine}
        - {name: Version, type: string, jsonPath: .spec.version}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: .status.ready}
        - {name: Leader, type: string, jsonPath: .status.leader}
        - {name: Survives, type: integer, jsonPath: .status.survives}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Step, type: string, jsonPath: .status.step, priority: 1}
      schema:
        openAPIV3Schema:
          description: A quorum database, which the operator changes one member at a time.
          type: object
          required: [spec]
          # Version steps and shrinking volumes are judged against the members in the status, by the webhook and the operator.
          x-kubernetes-validations:
            - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$')
              message: >-
                the name must have at most 40 lower-case letters, digits and hyphens, start with a letter and not end with a
                hyphen, since Services and pods are named after it
          properties:
            apiVersion:
              description: The version of this schema.
              type: string
            kind:
              description: QuorumCluster.
              type: string
            metadata:
              type: object
            spec:
              description: The cluster that is wanted. It may change while an earlier change is still under way.
              type: object
              required: [engine, version]
              x-kubernetes-validations:
                - rule: self.engine == 'clickhouse-keeper' || size(self.version.split('.')) == 3
                  message: only a version of clickhouse-keeper has four parts
                  fieldPath: .version
                - rule: self.engine != 'cockroachdb' || self.replicas >= 3
                  message: cockroachdb needs at least 3 nodes
                  fieldPath: .replicas
                - rule: self.engine == 'cockroachdb' || !has(self.finalizeVersion)
                  message: only cockroachdb has upgrades to finalise
                  fieldPath: .finalizeVersion
                - rule: self.engine in ['etcd', 'zookeeper'] || !(has(self.backup) || has(self.restore))
                  message: only etcd and zookeeper have backup and restore; use the engine's own means, or volume snapshots
                  fieldPath: .engine
                - rule: self.engine in ['etcd', 'zookeeper'] || !has(self.adopt)
                  message: only etcd and zookeeper can be adopted; found a new cluster, and move the data with the engine's own means
                  fieldPath: .engine
                - rule: '!has(self.adopt) || !has(self.restore)'
                  message: a cluster starts either from a backup or from a running ensemble; remove one of restore and adopt
                  fieldPath: .adopt
              properties:
                engine:
                  description: >-
                    The database, fixed at creation. The drivers of clickhouse-keeper and cockroachdb have run only against
                    stand-ins, not against the real servers.
                  type: string
                  enum: [etcd, zookeeper, clickhouse-keeper, cockroachdb] # Written by ci/generate.
                  maxLength: 20
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: the engine is fixed at creation; create another cluster
                version:
                  description: The engine's full version, such as 3.5.16. A change must follow the engine's upgrade path.
                  type: string
                  maxLength: 32
                  pattern: '^v?[0-9]{1,6}(\.[0-9]{1,6}){2,3}$'
                finalizeVersion:
                  description: >-
                    For cockroachdb, the release of version, such as "26.2". Once every node runs it, the upgrade to it is
                    made final, and can never be rolled back. It may stay as it is through the next upgrade.
                  type: string
                  maxLength: 13
                  pattern: '^[0-9]{1,6}\.[0-9]{1,6}$'
                image:
                  description: An image that holds that version, laid out like the engine's stock image, which is the default.
                  type: string
                  maxLength: 512
                  pattern: '^[A-Za-z0-9\[][-A-Za-z0-9._:/@\]]*$'
                imagePullSecrets:
                  description: The Secrets with which the image is pulled.
                  type: array
                  maxItems: 16
                  items:
                    description: A Secret in the cluster's namespace.
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: The Secret's name.
                        type: string
                        maxLength: 253
                        pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                replicas:
                  description: How many members vote, not counting offlineMembers. Members join and leave one at a time.
                  type: integer
                  format: int32
                  default: 3
                  minimum: 1
                  maximum: 15
                resources:
                  description: Each member's compute resources. A change replaces the pods one at a time.
                  type: object
                  properties:
                    requests:
                      description: What each member is guaranteed, by resource name.
                      type: object
                      maxProperties: 16
                      additionalProperties:
                        description: A quantity, such as 512Mi or 500m. Quote a fraction.
                        x-kubernetes-int-or-string: true
                        minimum: 0
                        maxLength: 32
                        pattern: '^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$'
                    limits:
                      description: The most that each member may use, by resource name.
                      type: object
                      maxProperties: 16
                      additionalProperties:
                        description: A quantity, such as 512Mi or 500m. Quote a fraction.
                        x-kubernetes-int-or-string: true
                        minimum: 0
                        maxLength: 32
                        pattern: '^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$'
                storage:
                  description: Each member's volume claim. Data is always persistent.
                  type: object
                  default: {}
                  properties:
                    size:
                      description: A quantity, such as 8Gi. It may grow where the class allows, and never shrinks.
                      x-kubernetes-int-or-string: true
                      default: 8Gi
                      minimum: 1
                      maxLength: 32
                      pattern: '^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$'
                    storageClassName:
                      description: The claims' class, if not the default one. A new class applies to members that join later.
                      type: string
                      maxLength: 253
                      pattern: '^([a-z0-9]([-.a-z0-9]*[a-z0-9])?)?$'
                tls:
                  description: Encryption and certificates for peers and clients.
                  type: object
                  default: {}
                  properties:
                    enabled:
                      description: >-
                        Whether the operator issues and renews certificates, with those for applications in the Secret
                        NAME-client. Fixed at creation.
                      type: boolean
                      default: true
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: TLS is fixed at creation, since the members' addresses depend on it
                terminationPolicy:
                  description: >-
                    What deleting this resource does. DoNotTerminate holds the deletion back. Retain keeps the claims, the
                    record and the Secrets, so that a cluster of the same name resumes. Delete removes them too.
                  type: string
                  enum: [DoNotTerminate, Retain, Delete]
                  default: Retain
                config:
                  description: >-
                    The engine's settings: flags without the dashes, the keys of zoo.cfg, or for Keeper dotted paths in
                    its XML. Those that the operator owns are refused. A change replaces the pods one at a time.
                  type: object
                  maxProperties: 100
                  additionalProperties:
                    description: An integer, or text on one line. Quote true, false and fractions.
                    x-kubernetes-int-or-string: true
                    maxLength: 2048
                  x-kubernetes-validations:
                    - rule: self.all(key, key.matches('^[A-Za-z0-9][-A-Za-z0-9._]{0,127}$'))
                      message: a key must have only letters, digits, dots, hyphens and underscores, and start with a letter or digit
                    - rule: >-
                        self.all(key, type(self[key]) != string || !self[key].matches(r'[\p{Cc}\p{Zl}\p{Zp}]|\\$'))
                      message: a value must not hold a line break or another control character, or end with a backslash
                backup:
                  description: >-
                    When backups are taken, where they go and how many stay, for etcd and zookeeper. With this set, one is also
                    taken before each change of version. A QuorumBackup works without it.
                  type: object
                  x-kubernetes-validations:
                    - rule: '!has(self.s3) || !has(self.storage)'
                      message: backups go either to s3 or to a claim; remove one of s3 and storage
                  properties:
                    schedule:
                      description: A cron schedule of five fields, in UTC, such as "0 * * * *". Without it, backups are taken on demand.
                      type: string
                      maxLength: 200
                    keep:
                      description: >-
                        How many good backups stay. Older ones are deleted, unless they have the annotation quorate.dev/keep or
                        come from an earlier cluster of this name.
                      type: integer
                      format: int32
                      default: 24
                      minimum: 1
                      maximum: 1000
                    storage:
                      description: The claim NAME-backups, which takes the backups unless s3 is set.
                      type: object
                      properties:
                        size:
                          description: A quantity, such as 20Gi. By default it starts as a member's claim, and grows with the backups where the class allows.
                          x-kubernetes-int-or-string: true
                          minimum: 1
                          maxLength: 32
                          pattern: '^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$'
                        storageClassName:
                          description: The claim's class, read when it is made. By default it is that of the members' claims.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                    s3:
                      description: An S3 store that takes the backups.
                      type: object
                      required: [bucket, credentialsSecret]
                      properties:
                        bucket:
                          description: The bucket, which must exist.
                          type: string
                          pattern: '^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]$'
                        prefix:
                          description: What each key starts with, before the namespace and the cluster name.
                          type: string
                          maxLength: 512
                          pattern: '^[^\x00-\x1f\x7f]*$'
                        endpoint:
                          description: The store's URL, with no path. By default it is Amazon S3.
                          type: string
                          maxLength: 300
                          pattern: '^(https?://[-A-Za-z0-9.:\[\]]+/?)?$'
                        region:
                          description: The bucket's region. By default the store is asked.
                          type: string
                          maxLength: 63
                          pattern: '^([A-Za-z0-9][-A-Za-z0-9_]*)?$'
                        credentialsSecret:
                          description: >-
                            A Secret in this namespace with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. It may also hold
                            AWS_SESSION_TOKEN, and ca.crt for a store with a private authority.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                restore:
                  description: The backup that a new cluster starts from. It counts only until the cluster is founded.
                  type: object
                  x-kubernetes-validations:
                    - rule: '[has(self.backup), has(self.s3), has(self.claim)].filter(given, given).size() == 1'
                      message: name the backup by exactly one of backup, s3 and claim
                  properties:
                    backup:
                      description: A QuorumBackup in this namespace.
                      type: string
                      maxLength: 253
                      pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                    s3:
                      description: The object itself, where no QuorumBackup is left.
                      type: object
                      required: [bucket, credentialsSecret, key]
                      properties:
                        bucket:
                          description: The bucket, which must exist.
                          type: string
                          pattern: '^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]$'
                        prefix:
                          description: What the key starts with, if key leaves that out.
                          type: string
                          maxLength: 512
                          pattern: '^[^\x00-\x1f\x7f]*$'
                        endpoint:
                          description: The store's URL, with no path. By default it is Amazon S3.
                          type: string
                          maxLength: 300
                          pattern: '^(https?://[-A-Za-z0-9.:\[\]]+/?)?$'
                        region:
                          description: The bucket's region. By default the store is asked.
                          type: string
                          maxLength: 63
                          pattern: '^([A-Za-z0-9][-A-Za-z0-9_]*)?$'
                        credentialsSecret:
                          description: >-
                            A Secret in this namespace with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. It may also hold
                            AWS_SESSION_TOKEN, and ca.crt for a store with a private authority.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                        key:
                          description: The backup's object, as in the status of its QuorumBackup.
                          type: string
                          minLength: 1
                          maxLength: 1024
                          pattern: '^[^\x00-\x1f\x7f]*$'
                    claim:
                      description: The file itself, where no QuorumBackup is left.
                      type: object
                      required: [name, file]
                      properties:
                        name:
                          description: The claim, in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                        file:
                          description: The backup's file, at the top of the volume.
                          type: string
                          maxLength: 255
                          pattern: '^[A-Za-z0-9][-A-Za-z0-9._]*$'
                adopt:
                  description: >-
                    A running etcd or zookeeper whose members this cluster replaces one at a time, as `quorate adopt` prints it. It is
                    read when the cluster is founded, and each Secret is copied then.
                  type: object
                  required: [statefulSet]
                  properties:
                    statefulSet:
                      description: A StatefulSet in this namespace, whose annotation quorate.dev/adopted-by names this cluster.
                      type: string
                      maxLength: 63
                      pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                    authoritySecret:
                      description: With TLS, a Secret with the tls.crt and tls.key of the authority that the members and their clients trust.
                      type: string
                      maxLength: 253
                      pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                    passwordSecret:
                      description: The password of etcd's root, or of ZooKeeper's super user.
                      type: object
                      required: [name, key]
                      properties:
                        name:
                          description: A Secret in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                        key:
                          description: The key in that Secret.
                          type: string
                          maxLength: 253
                          pattern: '^[-._A-Za-z0-9]+$'
                    tokenKeySecret:
                      description: The private key with which etcd signs its JWT tokens.
                      type: object
                      required: [name, key]
                      properties:
                        name:
                          description: A Secret in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$'
                        key:
                          description: The key in that Secret.
                          type: string
                          maxLength: 253
                          pattern: '^[-._A-Za-z0-9]+$'
                offlineMembers:
                  description: Members that leave for good. A new member joins in the place of each, unless replicas falls too.
                  type: array
                  maxItems: 100
                  x-kubernetes-list-type: set
                  items:
                    description: A member's name, which is its pod's.
                    type: string
                    maxLength: 63
                    pattern: '^[a-z][-a-z0-9]*-(0|[1-9][0-9]{0,8})$'
                stopped:
                  description: Removes the pods and keeps the claims. All members start together when this turns false.
                  type: boolean
                  default: false
                paused:
                  description: The operator changes and repairs nothing, and only reports.
                  type: boolean
                  default: false
                progressDeadlineSeconds:
                  description: A change that makes no progress for this long turns the cluster Degraded.
                  type: integer
                  format: int32
                  default: 120
                  minimum: 10
                placement:
                  description: Where the pods run. By default they prefer different nodes and zones.
                  type: object
                  properties:
                    nodeSelector:
                      description: The labels that a node must have.
                      type: object
                      additionalProperties:
                        description: The label's value.
                        type: string
                    tolerations:
                      description: The pods' tolerations.
                      type: array
                      items:
                        description: A toleration, as in a pod.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    affinity:
                      description: The pods' affinity, as in a pod.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    topologySpreadConstraints:
                      description: The pods' spread constraints.
                      type: array
                      items:
                        description: A constraint, as in a pod.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    priorityClassName:
                      description: The pods' PriorityClass.
                      type: string
                      maxLength: 253
                podLabels:
                  description: More labels for the pods. Keys under quorate.dev/ are the operator's.
                  type: object
                  maxProperties: 64
                  additionalProperties:
                    description: The label's value.
                    type: string
                    maxLength: 63
                    pattern: '^([A-Za-z0-9]([-A-Za-z0-9._]*[A-Za-z0-9])?)?$'
                  x-kubernetes-validations:
                    - rule: self.all(key, !key.startsWith('quorate.dev/'))
                      message: keys under quorate.dev/ belong to the operator
                    - rule: >-
                        self.all(key, key.matches('^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9._]{0,61}[A-Za-z0-9])?$'))
                      message: a key must be a name of at most 63 characters, with an optional DNS prefix and a slash
                podAnnotations:
                  description: More annotations for the pods. Keys under quorate.dev/ are the operator's.
                  type: object
                  maxProperties: 64
                  additionalProperties:
                    description: The annotation's value.
                    type: string
                  x-kubernetes-validations:
                    - rule: self.all(key, !key.startsWith('quorate.dev/'))
                      message: keys under quorate.dev/ belong to the operator
                    - rule: >-
                        self.all(key, key.matches('^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9._]{0,61}[A-Za-z0-9])?$'))
                      message: a key must be a name of at most 63 characters, with an optional DNS prefix and a slash
            status:
              description: What the operator last saw, in Kubernetes and in the engine itself.
              type: object
              properties:
                phase:
                  description: The cluster's state in one word. The conditions give the reasons.
                  type: string
                  enum: [Creating, Adopting, Running, Updating, Degraded, Stopped, Paused, Deleting]
                observedGeneration:
                  description: The generation that this status describes.
                  type: integer
                  format: int64
                leader:
                  description: The member that leads, according to the engine.
                  type: string
                replicas:
                  description: How many members vote now.
                  type: integer
                  format: int32
                readyReplicas:
                  description: How many of the voters are healthy.
                  type: integer
                  format: int32
                ready:
                  description: The count of healthy members for display, such as 2/3.
                  type: string
                selector:
                  description: The label selector of the cluster's pods.
                  type: string
                survives:
                  description: How many more members can fail before quorum is lost.
                  type: integer
                  format: int32
                step:
                  description: The step under way, or what it waits for.
                  type: string
                dataVersion:
                  description: For cockroachdb, the release whose format the data has. The nodes can go back as far as this.
                  type: string
                adoption:
                  description: How far the adoption of a StatefulSet has come.
                  type: object
                  properties:
                    statefulSet:
                      description: The StatefulSet.
                      type: string
                    phase:
                      description: >-
                        Pending until the first change. It can be withdrawn while Joining, and not once it is Retiring. When it is
                        Complete, the StatefulSet may go.
                      type: string
                      enum: [Pending, Joining, Withdrawing, Retiring, Complete]
                    retired:
                      description: How many old members have been retired.
                      type: integer
                      format: int32
                    remaining:
                      description: How many have yet to be.
                      type: integer
                      format: int32
                lastBackup:
                  description: The newest good backup.
                  type: object
                  properties:
                    name:
                      description: Its QuorumBackup.
                      type: string
                    startedAt:
                      description: It holds every write that was acknowledged before this.
                      type: string
                      format: date-time
                lastSeen:
                  description: While quorum is lost, how far the data had come when the operator last reached one.
                  type: object
                  properties:
                    at:
                      description: When that was.
                      type: string
                      format: date-time
                    index:
                      description: The place in the engine's log, to compare with a survivor's.
                      type: integer
                      format: int64
                    position:
                      description: The same in the engine's own terms, such as revision 1234.
                      type: string
                reportedBy:
                  description: >-
                    The operator that wrote this status. It is current only while that one holds and renews its Lease, which
                    `quorate status` checks.
                  type: object
                  required: [leaseNamespace, leaseName, identity]
                  properties:
                    leaseNamespace:
                      description: The namespace of the operator's election Lease.
                      type: string
                    leaseName:
                      description: The name of that Lease.
                      type: string
                    identity:
                      description: The Lease's holderIdentity while this operator leads.
                      type: string
                    jobImage:
                      description: The image of that operator's Jobs, with which `quorate recover` reads the survivors.
                      type: string
                members:
                  description: Every member, also while the cluster is stopped.
                  type: array
                  items:
                    description: One member.
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: The member's name, which is its pod's. A number is never reused.
                        type: string
                      role:
                        description: Its part in the quorum.
                        type: string
                        enum: [Leader, Voter, Joining, Leaving]
                      healthy:
                        description: Whether it answers and has caught up.
                        type: boolean
                      lag:
                        description: How many log entries it is behind the leader.
                        type: integer
                        format: int64
                      version:
                        description: The last version at which it was seen healthy. Absent if it never was.
                        type: string
                      storage:
                        description: The size that its claim requests.
                        type: string
                      upToDate:
                        description: Whether its pod matches the accepted spec.
                        type: boolean
                      message:
                        description: What is wrong with it, if anything.
                        type: string
                conditions:
                  description: >-
                    Ready, Progressing, Degraded, and warnings such as StorageLow and BackupFailing. Ready is true only when the observed
                    generation is fully carried out and every member is healthy.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    description: One condition.
                    type: object
                    required: [type, status]
                    properties:
                      type:
                        description: Such as Ready, Progressing or Degraded.
                        type: string
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum: ["True", "False", Unknown]
                      reason:
                        description: The cause, as one word for programs.
                        type: string
                      message:
                        description: The cause, and what to do about it.
                        type: string
                      observedGeneration:
                        description: The generation that this condition describes.
                        type: integer
                        format: int64
                      lastTransitionTime:
                        description: When its status last changed.
                        type: string
                        format: date-time
