# yaml-language-server: $schema=../schemas/engine.schema.json
# The Sentinels of Redis or Valkey, a majority of which must agree on a failover. Source: Redis's docs.
title: Redis Sentinel
memory:
  floor: 8Mi
actions: [leave]

recognition:
  cues: [redis, valkey]
  images: ['(redis|valkey)-sentinel', redis, valkey]
  aliases: ['(redis|valkey)-sentinel', redis-ha]
  servers: [redis-server, redis-sentinel, valkey-server, valkey-sentinel]
  # By its image or its own command. The server beside it often mounts the same scripts.
  requires: ['(?m)\A(\S*/)?(redis|valkey)-sentinel([:@]|$)|^(\S*/)?(redis|valkey)-(sentinel( |$)|server .*--sentinel\b)']

clustering:
  removing: Once they have stopped, send SENTINEL RESET to each that remains, one at a time.
leaveCommands: ['(?i).*sentinel reset.*']
data: {keepsNone: true}

kubeblocks:
  serviceKinds: [redis-sentinel]
  addOns:
    - definitions: 'redis-sentinel(-v?\d.*)?'
      components: [redis/redis-sentinel]
