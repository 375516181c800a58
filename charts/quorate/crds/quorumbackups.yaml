apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: quorumbackups.quorate.dev
  labels:
    app.kubernetes.io/name: quorate
  annotations:
    # Deleting this definition deletes the list of backups, though not their data.
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: quorate.dev
  scope: Namespaced
  names:
    kind: QuorumBackup
    listKind: QuorumBackupList
    plural: quorumbackups
    singular: quorumbackup
    shortNames: [qb]
    categories: [quorate]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Cluster, type: string, jsonPath: .spec.cluster}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Position, type: string, jsonPath: .status.position}
        - {name: Bytes, type: integer, jsonPath: .status.bytes}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Location, type: string, jsonPath: .status.location, priority: 1}
        - {name: Message, type: string, jsonPath: .status.message, priority: 1}
      schema:
        openAPIV3Schema:
          description: One backup of a QuorumCluster. It outlives the cluster, and deleting this resource leaves the stored data.
          type: object
          required: [spec]
          properties:
            apiVersion:
              description: The version of this schema.
              type: string
            kind:
              description: QuorumBackup.
              type: string
            metadata:
              type: object
            spec:
              description: What to back up. It is fixed at creation.
              type: object
              required: [cluster]
              x-kubernetes-validations:
                - rule: self == oldSelf
                  message: a backup is fixed at creation; create another
              properties:
                cluster:
                  description: The QuorumCluster, in the same namespace. Its spec.backup says where the data goes.
                  type: string
                  maxLength: 40
                  pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$'
            status:
              description: How far the backup has come, and what it holds.
              type: object
              properties:
                phase:
                  description: Pending, then Running, and at last Failed, or Succeeded once it has been read back and checked.
                  type: string
                  enum: [Pending, Running, Succeeded, Failed]
                message:
                  description: What it waits for, or why it failed.
                  type: string
                location:
                  description: Where the data is, as s3://BUCKET/KEY or pvc://CLAIM/FILE.
                  type: string
                s3:
                  description: The object, as a QuorumCluster's restore.s3 takes it.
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
                  description: The file, as a QuorumCluster's restore.claim takes it.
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
                bytes:
                  description: The size of the stored file.
                  type: integer
                  format: int64
                sha256:
                  description: The checksum of the stored file.
                  type: string
                position:
                  description: How far its data goes at least, as etcd's revision or ZooKeeper's zxid.
                  type: string
                engine:
                  description: The engine whose data it holds.
                  type: string
                engineVersion:
                  description: The release that wrote the data.
                  type: string
                clusterId:
                  description: Tells clusters apart that have had the same name, so that none deletes the backups of another.
                  type: string
                startedAt:
                  description: It holds every write that was acknowledged before this.
                  type: string
                  format: date-time
                finishedAt:
                  description: When it ended.
                  type: string
                  format: date-time
