# For promtool. ci/suites/alerts renders the rules, for a release in the namespace guard.
rule_files: [rules.json]
tests:
  - name: each reason has one alert, which ends with it
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_alarm{namespace="db", cluster="kv", reason="QuorumLost"}', values: 1x9 stale}
      - {series: 'quorate_cluster_alarm{namespace="db", cluster="kv", reason="Stalled"}', values: 1x9 stale}
      - {series: 'quorate_cluster_alarm{namespace="db", cluster="kv", reason="MemberFailed"}', values: 1x9 stale}
    alert_rule_test:
      - eval_time: 2m
        alertname: QuorateQuorumLost
        exp_alerts:
          - exp_labels: {severity: critical, namespace: db, cluster: kv, reason: QuorumLost}
            exp_annotations: {summary: "db/kv has lost quorum, and takes no writes."}
      - eval_time: 2m
        alertname: QuorateChangeStuck
      - eval_time: 6m
        alertname: QuorateChangeStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv, reason: Stalled}
            exp_annotations: {summary: "A change to db/kv makes no progress."}
      - eval_time: 6m
        alertname: QuorateClusterDegraded
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv, reason: MemberFailed}
            exp_annotations: {summary: "db/kv needs a person: MemberFailed."}
      - eval_time: 11m
        alertname: QuorateQuorumLost

  - name: a scrape that renames labels gives the same alert
    interval: 1m
    input_series:
      - series: 'quorate_cluster_alarm{namespace="guard", exported_namespace="db", cluster="prod", exported_cluster="kv", reason="QuorumLost"}'
        values: 1x5
    alert_rule_test:
      - eval_time: 2m
        alertname: QuorateQuorumLost
        exp_alerts:
          - exp_labels: {severity: critical, namespace: db, cluster: kv, reason: QuorumLost}
            exp_annotations: {summary: "db/kv has lost quorum, and takes no writes."}

  - name: only a cluster that has lost its margin for long has none to spare
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_voters{namespace="db", cluster="kv"}', values: 3x15}
      - {series: 'quorate_cluster_healthy_voters{namespace="db", cluster="kv"}', values: 2x15}
      - {series: 'quorate_cluster_survives{namespace="db", cluster="kv"}', values: 0x15}
      - {series: 'quorate_cluster_voters{namespace="db", cluster="single"}', values: 1x15}
      - {series: 'quorate_cluster_healthy_voters{namespace="db", cluster="single"}', values: 1x15}
      - {series: 'quorate_cluster_survives{namespace="db", cluster="single"}', values: 0x15}
      - {series: 'quorate_cluster_voters{namespace="db", cluster="stopped"}', values: 3x15}
      - {series: 'quorate_cluster_healthy_voters{namespace="db", cluster="stopped"}', values: 0x15}
      - {series: 'quorate_cluster_survives{namespace="db", cluster="stopped"}', values: 0x15}
      - {series: 'quorate_cluster_voters{namespace="db", cluster="rolling"}', values: 3x15}
      - {series: 'quorate_cluster_healthy_voters{namespace="db", cluster="rolling"}', values: 2x4 3 2x9}
      - {series: 'quorate_cluster_survives{namespace="db", cluster="rolling"}', values: 0x4 1 0x9}
    alert_rule_test:
      - eval_time: 11m
        alertname: QuorateNoFailureToSpare
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv}
            exp_annotations: {summary: "db/kv would not survive another failure."}

  - name: storage
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_storage_used_ratio{namespace="db", cluster="kv"}', values: 0.85x9}
      - {series: 'quorate_cluster_storage_used_ratio{namespace="db", cluster="roomy"}', values: 0.79x9}
    alert_rule_test:
      - eval_time: 6m
        alertname: QuorateStorageFilling
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv}
            exp_annotations: {summary: "A member of db/kv has used 85% of its quota or volume."}

  - name: certificates with 29 and 31 days left
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_certificate_expiry_seconds{namespace="db", cluster="kv"}', values: 2505600x9}
      - {series: 'quorate_cluster_certificate_expiry_seconds{namespace="db", cluster="later"}', values: 2678400x9}
    alert_rule_test:
      - eval_time: 6m
        alertname: QuorateCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv}
            exp_annotations: {summary: "The certificate of db/kv is near its end or past it, and has not been renewed."}

  - name: a backup that fails for long, and one whose next try succeeds
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_backup_failing{namespace="db", cluster="kv"}', values: 1x20}
      - {series: 'quorate_cluster_backup_failing{namespace="db", cluster="retried"}', values: 1x5 0x15}
    alert_rule_test:
      - eval_time: 16m
        alertname: QuorateBackupFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: db, cluster: kv}
            exp_annotations: {summary: "A backup of db/kv has failed, is late, or cannot be deleted."}

  - name: backups of nine and seven days ago
    interval: 1m
    input_series:
      - {series: 'quorate_cluster_last_backup_seconds{namespace="db", cluster="kv"}', values: -777600x10}
      - {series: 'quorate_cluster_last_backup_seconds{namespace="db", cluster="weekly"}', values: -604800x10}
    alert_rule_test:
      - eval_time: 6m
        alertname: QuorateBackupOld
        exp_alerts:
          - exp_labels: {severity: info, namespace: db, cluster: kv}
            exp_annotations: {summary: "The newest backup of db/kv is over 192 hours old."}

  - name: neither a standby nor the operator of another release counts
    interval: 1m
    input_series:
      - {series: 'quorate_operator_leader{namespace="guard", pod="a"}', values: 1x9 stale}
      - {series: 'quorate_operator_leader{namespace="guard", pod="b"}', values: 0x20}
      - {series: 'quorate_operator_leader{namespace="other", pod="c"}', values: 1x20}
    alert_rule_test:
      - eval_time: 12m
        alertname: QuorateOperatorAbsent
      - eval_time: 16m
        alertname: QuorateOperatorAbsent
        exp_alerts:
          - exp_labels: {severity: critical, namespace: guard}
            exp_annotations: {summary: "No operator leads, or none is scraped. Nothing is repaired, and no other alert of Quorate can fire."}
