# yaml-language-server: $schema=../schemas/engine.schema.json
# MySQL's group replication. Source: its manual.
title: InnoDB Cluster
memory:
  floor: 128Mi
actions: []

recognition:
  cues: [mysql]
  images: [mysql, mysql-server]
  aliases: [mysql-innodbcluster]
  servers: [mysqld]
  requires: ['(?i)group[_-]replication[_-]group[_-](name|seeds)']

layouts:
  - directories:
      data: [{flag: --datadir}, {config: datadir}, {default: /var/lib/mysql}]
stockImages:
  - images: ['((.*/)?library/|docker\.io/)?mysql([:@].*)?', '(.*/)?mysql/mysql-server[:@].*']
    keepsDefaults: true
    volumes: [/var/lib/mysql]

versions:
  tags: ['(?:mysql|mysql-server|community-server|enterprise-server):(\d+\.\d+.*)']
  oldest: '5.6'
  newest: '9.7'
  # No series with long-term support may be skipped.
  gates:
    - {from: '5.7', to: '8.0'}
    - {from: '8.0', to: '8.1'}
    - {from: '8.4', to: '9.0'}

kubeblocks:
  addOns:
    - definitions: 'mysql-mgr(-v?\d.*)?'
      volumes:
        data: [data]
