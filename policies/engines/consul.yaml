# yaml-language-server: $schema=../schemas/engine.schema.json
# Consul's servers. Sources: its docs on the agent, autopilot and upgrades, and the start scripts of the images.
title: Consul
memory:
  floor: 16Mi
# Servers join by themselves, and autopilot removes dead ones while there is a quorum.
actions: []

recognition:
  cues: [consul]
  images: [consul, consul-enterprise]
  aliases: [consul, consul-enterprise]
  servers: [consul agent]
  # Clients run the same command. Bitnami's image starts a server unless it is told otherwise.
  requires: ['\s--?server(=true)?(\s|$)|(^|[\s{,"=])server"?\s*[:=]\s*true|\A\S*bitnami\w*/consul']
  unless:
    - '\s--?(dev|read-replica|non-voting-server)(=true)?(\s|$)'
    - '\b(read_replica|non_voting_server)"?\s*[:=]\s*true'
    - CONSUL_AGENT_MODE=client
  presumed: true
configVariables: [CONSUL_LOCAL_CONFIG] # the image's entry point writes it to a file

clustering:
  identities:
    datacenter: [{flag: -datacenter}, {env: CONSUL_DATACENTER}, {config: datacenter}, {default: dc1}]

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{flag: -data-dir}, {env: CONSUL_DATA_DIR}, {config: data_dir, guess: true}, {default: /bitnami/consul}]
  # The entry point passes -data-dir=/consul/data, so data_dir counts only where that is bypassed.
  - directories:
      data: [{flag: -data-dir}, {config: data_dir, guess: true}, {default: /consul/data}]
stockImages:
  - images: ['(.*/)?hashicorp/consul(-enterprise)?[:@].*', '((.*/)?library/|docker\.io/)?consul([:@].*)?']
    keepsDefaults: true
    volumes: [/consul/data]
  - {images: ['.*bitnami.*'], keepsDefaults: true}

leaveCommands: ['(.*/)?consul leave.*']
quorumChecks: ['.*/v1/status/leader.*\bgrep\b.*'] # the status code alone does not say whether there is a leader

# At most two series in one step. Enterprise has longer steps, so its tags are left out.
versions:
  tags: ['consul:(\d+\.\d+.*)']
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
