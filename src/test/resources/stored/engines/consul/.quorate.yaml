# Consul servers. Pages are under developer.hashicorp.com/consul, and the chart is hashicorp/consul-k8s.
engines:
  consul:
    title: Consul
    memory:
      floor: 16Mi # catches a wrong unit, and is no advice on size
    # Servers join by themselves, and autopilot removes dead ones (docs/manage/scale/autopilot).
    actions: []

    # Clients run the same command as servers (commands/agent).
    recognition:
      images: [consul, consul-enterprise]
      servers: [consul agent]
      requires: ['\s--?server(=true)?(\s|$)|(^|[\s{,"=])server"?\s*[:=]\s*true']
      unless: ['\s--?(dev|read-replica|non-voting-server)(=true)?(\s|$)', '\b(read_replica|non_voting_server)"?\s*[:=]\s*true']
    configVariables: [CONSUL_LOCAL_CONFIG] # the image's entry point writes it to a file

    # The image's entry point passes -data-dir=/consul/data, so data_dir counts only where the entry point is bypassed.
    layouts:
      - directories:
          data: [{flag: -data-dir}, {config: data_dir, guess: true}, {default: /consul/data}]

    leaveCommands: ['(.*/)?consul leave.*'] # commands/leave
    # The chart's readiness probe. The status code alone does not say whether there is a leader.
    quorumChecks: ['.*/v1/status/leader.*\bgrep\b.*']

    # At most two series in one step (docs/upgrade/instructions). Enterprise has longer steps, so its tags are left out.
    versions:
      tags: ['consul:(.*)']
      oldest: '1.10'
      newest: '1.22'
      gates:
        - {from: '1.11', to: '1.13'}
        - {from: '1.12', to: '1.14'}
        - {from: '1.13', to: '1.15'}
        - {from: '1.14', to: '1.16'}
        - {from: '1.15', to: '1.17'}
        - {from: '1.16', to: '1.18'}
        - {from: '1.17', to: '1.19'}
        - {from: '1.18', to: '1.20'}
        - {from: '1.19', to: '1.21'}
        - {from: '1.20', to: '1.22'}
exclude: [cases/]
