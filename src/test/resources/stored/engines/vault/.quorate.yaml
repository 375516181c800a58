# Vault with Raft storage. Pages are under developer.hashicorp.com/vault, and the chart is hashicorp/vault-helm.
engines:
  vault:
    title: Vault
    memory:
      floor: 16Mi # catches a wrong unit, and is no advice on size
    # A new node votes only once it is stable. By default a dead one is never removed
    # (docs/concepts/integrated-storage/autopilot).
    actions: [leave]

    recognition:
      images: [vault, vault-enterprise]
      servers: [vault server]
      lookAlikes: [vault agent, vault operator]
      requires: ['(^|[\s{,"])storage"?[\s:=\[{]*"?raft\b'] # in HCL or JSON
      unless: ['\s--?dev(=true)?(\s|$)']
    configVariables: [VAULT_LOCAL_CONFIG] # the image's entry point writes it to a file

    # docs/configuration/storage/raft. Its retry_join names possible leaders, and is no list of members.
    layouts:
      - directories:
          data: [{env: VAULT_RAFT_PATH}, {config: raft path}]

    leaveCommands: ['.*vault operator raft remove-peer.*'] # docs/commands/operator/raft
    recovery: [{flag: -recovery}] # makes a cluster of one (docs/concepts/recovery-mode)
    # Only the active node passes, unless standbys are let through (api-docs/system/health).
    quorumChecks: ['/v1/sys/health(\?.*)?']
    localChecks: ['.*[?&](standbyok(=true|=1|&|$)|standbycode=[23]).*']

    versions:
      tags: ['vault(?:-enterprise)?:(.*)']
      oldest: '1.0'
exclude: [cases/]
