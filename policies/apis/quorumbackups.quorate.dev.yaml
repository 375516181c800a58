# yaml-language-server: $schema=../schemas/api.schema.json
# A request to Quorate's own operator for one backup, and then its record.
group: quorate.dev
kind: QuorumBackup
plural: quorumbackups
scope: Namespaced
role: lint-only
reader: QuorumBackupReader
