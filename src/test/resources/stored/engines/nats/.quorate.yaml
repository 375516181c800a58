# NATS with JetStream. Pages are under docs.nats.io/running-a-nats-service, and the chart is nats-io/k8s.
engines:
  nats:
    title: NATS JetStream
    memory:
      floor: 8Mi # catches a wrong unit, and is no advice on size
    # Servers join by themselves, and count until they are removed
    # (configuration/clustering/jetstream_clustering/administration).
    actions: [leave]

    # configuration, and configuration/clustering. Routes are ways in, and no list of members.
    recognition:
      images: [nats]
      servers: [nats-server]
      requires: ['\s--?(js|jetstream)(=true)?(\s|$)|(^|[\s{,"])jetstream"?[\s:=]*(\{|"?(enabled|true))']
      unless: ['\bjetstream"?[\s:=]*\{[^{}]*\benabled?"?[\s:=]*false']
      clustered: ['\s--?(cluster|routes)[= ]|(^|[\s{,"])cluster"?[\s:=]*\{']

    layouts:
      - directories:
          store:
            - {flag: -sd}
            - {flag: --store_dir}
            - {config: jetstream store_dir}
            - {config: jetstream storedir}
            - {config: jetstream store}
            - {config: store_dir}
            - {config: storedir}
            - {default: /tmp/nats/jetstream}

    leaveCommands: ['.*nats .*server cluster peer-remove.*']
    # These need a meta leader. So does js-server-only, but only before 2.11 (release notes of 2.11).
    quorumChecks: ['/healthz(\?js-meta-only=(true|1))?']

    versions:
      tags: ['nats:(.*)']
      oldest: '2.2'
exclude: [cases/]
