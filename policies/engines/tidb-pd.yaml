# yaml-language-server: $schema=../schemas/engine.schema.json
# TiDB's placement driver, which embeds etcd. Sources: its docs, and its operator.
title: TiDB's PD
memory:
  floor: 64Mi
actions: [join, leave, role-probe]

recognition:
  cues: ['pd ', pd-server, tidb]
  images: [pd]
  aliases: [tidb-cluster]
  servers: [pd-server]
  lookAlikes: [pd-ctl, pd-recover, pd-server services]
  requires: ['pd-server|\A\S*pingcap/pd\b']

clustering:
  joinsWith: '--join[= ]'
  removing: Run pd-ctl member delete for each, one at a time, before it stops.
leaveCommands: ['.*pd-ctl.* member delete.*']

layouts:
  - directories:
      data: [{flag: --data-dir}, {config: data-dir}]

recovery: [{flag: --force-new-cluster}]

versions:
  tags: ['pd:v?(\d+\.\d+.*)']
  oldest: '3.0'

kubeblocks:
  addOns:
    - definitions: 'tidb-pd(-v?\d.*)?'
      components: [tidb/tidb-pd]
      volumes:
        data: [data]
