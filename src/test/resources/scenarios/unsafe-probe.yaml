- name: "liveness on /health"
  from: [etcd]
  change: {$container/livenessProbe: {httpGet: {path: /health, port: 2379}}}
  expect: [warning]
  says: no leader
- name: "on a serializable read"
  from: [etcd]
  change: {$container/livenessProbe: {httpGet: {path: "/health?serializable=true", port: 2379}}}
  expect: []
- name: "on /livez"
  from: [etcd]
  change: {$container/livenessProbe: {httpGet: {path: /livez, port: 2379}}}
  expect: []
- name: "by etcdctl"
  from: [etcd]
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "ETCDCTL_API=3 etcdctl endpoint health"]}}}
  expect: [warning]
- name: "by zkServer.sh"
  from: [zookeeper]
  change: {$container/livenessProbe: {exec: {command: [zkServer.sh, status]}}}
  expect: [warning]
- name: "by ruok"
  from: [zookeeper]
  given: {$container/env: [{name: ZOO_4LW_COMMANDS_WHITELIST, value: ruok}]}
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "echo ruok | nc localhost 2181 | grep imok"]}}}
  expect: []
- name: "by the mode"
  from: [zookeeper]
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "echo srvr | nc localhost 2181 | grep Mode"]}}}
  expect: [warning]
- name: "an ordered start"
  from: [cockroach]
  given: {spec/podManagementPolicy: null}
  created: true
  expect: [warning]
  says: waits for ever
- name: "an ordered start that only needs the port"
  from: [cockroach]
  given: {spec/podManagementPolicy: null, $container/readinessProbe: {tcpSocket: {port: 26257}}}
  created: true
  expect: []
- name: "a single member"
  from: [etcd]
  given:
    spec/replicas: 1
    spec/podManagementPolicy: null
    $container/livenessProbe: {httpGet: {path: /health, port: 2379}}
  created: true
  expect: []
- name: Aenix is live only with a leader
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/livenessProbe: {httpGet: {path: /health}}}
  expect: [warning]
- name: Aenix is live by itself
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/livenessProbe: {httpGet: {path: /livez}}}
  expect: []
- name: Altinity is live only with a leader
  from: [altinity]
  created: true
  given: {spec/templates/podTemplates/0/spec/containers/0/livenessProbe: {httpGet: {path: /ready}}}
  expect: [warning]
- name: Altinity is live by itself
  from: [altinity]
  created: true
  given: {spec/templates/podTemplates/0/spec/containers/0/livenessProbe: {tcpSocket: {port: 2181}}}
  expect: []
- {name: "a port on which nothing listens", from: [etcd-listed], change: {$container/livenessProbe: {tcpSocket: {port: 2381}}}, expect: [error], says: nothing listens on port 2381}
- name: "the port of the metrics"
  from: [etcd-listed]
  change: {$container/livenessProbe: {tcpSocket: {port: 2381}}, $container/args/-: "--listen-metrics-urls=http://0.0.0.0:2381"}
  expect: []
- name: "which are served only on loopback"
  from: [etcd-listed]
  change: {$container/livenessProbe: {tcpSocket: {port: 2381}}, $container/args/-: "--listen-metrics-urls=http://127.0.0.1:2381"}
  expect: [error]
- name: "a sidecar may listen there"
  from: [etcd-listed]
  change: {$container/livenessProbe: {tcpSocket: {port: 2381}}, $pod/containers/-: {name: proxy, image: "proxy:1"}}
  expect: []
- {name: "a port's name that is not declared", from: [etcd-listed], change: {$container/ports/0/name: clients}, expect: [error], says: no port named client}
- {name: "HTTPS to a plain port", from: [etcd-listed], change: {$container/readinessProbe/httpGet/scheme: HTTPS}, expect: [error], says: has no TLS}
- name: "clients get TLS, and the probe does not"
  from: [etcd-listed]
  change: {$container/args/2: "--listen-client-urls=https://0.0.0.0:2379", $container/args/-: --auto-tls}
  expect: [error]
  says: needs TLS
- name: "the port asks for a certificate"
  from: [etcd-listed]
  given: &secure
    $container/args/2: "--listen-client-urls=https://0.0.0.0:2379"
    $container/args/-: --auto-tls
    $container/readinessProbe/httpGet/scheme: HTTPS
  change:
    $container/args/5: --cert-file=/srv/etcd/tls.crt
    $container/args/-: --key-file=/srv/etcd/tls.key
    $container/env/-: {name: ETCD_CLIENT_CERT_AUTH, value: "true"}
  expect: [error]
  says: client certificate
- {name: "with its own certificate etcd asks for none", from: [etcd-listed], given: *secure, change: {$container/args/-: --client-cert-auth}, expect: []}
- name: "a path of a later release"
  from: [etcd-listed]
  given: {$container/image: "etcd:v3.5.10", $container/readinessProbe/httpGet/path: /health}
  change: {$container/readinessProbe/httpGet/path: /readyz}
  expect: [error]
- name: "a script in an image with no shell"
  from: [etcd-listed]
  change: {$container/readinessProbe: {exec: {command: [sh, -c, etcdctl endpoint health]}}}
  expect: [error]
  says: has no sh

- name: "ruok is not allowed by default"
  from: [zookeeper-listed]
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "echo ruok | nc localhost 2181 | grep imok"]}}}
  expect: [error]
  says: "lacks ruok"
- name: "a script calls another port"
  from: [zookeeper-listed]
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "nc -z localhost 2182"]}}}
  expect: [error]
  says: "2182"
- name: "and may do without"
  from: [zookeeper-listed]
  change: {$container/livenessProbe: {exec: {command: [sh, -c, "nc -z localhost 2182 || nc -z localhost 2181"]}}}
  expect: []
- name: "the admin server"
  from: [zookeeper-listed]
  change: {$container/livenessProbe: {httpGet: {path: /commands/ruok, port: 8080}}}
  expect: []
- name: "which is off"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_ADMINSERVER_ENABLED, value: "false"}, $container/livenessProbe: {httpGet: {path: /commands/ruok, port: 8080}}}
  expect: [error]
  says: "nothing listens"
- name: "a script of another image"
  from: [zookeeper-listed]
  change: {$container/livenessProbe: {exec: {command: [zkOk.sh]}}}
  expect: [warning]
  says: "has no zkOk.sh"
- name: "a path that etcd does not serve"
  from: [etcd-listed]
  change: {$container/livenessProbe: {httpGet: {path: /healthz, port: 2379}}}
  expect: [error]
  says: "does not serve /healthz"
- name: "a whole command in one word"
  from: [etcd-listed]
  change: {$container/readinessProbe: {exec: {command: [etcdctl endpoint health]}}}
  expect: [error]
- name: "a command of the old API"
  from: [etcd-listed]
  change: {$container/readinessProbe: {exec: {command: [etcdctl, cluster-health]}}}
  expect: [error]
  says: "cluster-health"
- name: Bitnami's script sends ruok
  from: [zookeeper]
  given:
    $container/image: bitnami/zookeeper:3.9.5
    $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]
    $container/env: [{name: ZOO_4LW_COMMANDS_WHITELIST, value: "srvr, ruok"}]
    $container/livenessProbe: {exec: {command: [bash, -ec, ZOO_HC_TIMEOUT=3 /opt/bitnami/scripts/zookeeper/healthcheck.sh]}}
  change: {$container/env/0/value: srvr}
  expect: [error]
- {name: HTTP to the client port, from: [zookeeper-listed], change: {$container/startupProbe: {exec: {command: [curl, -f, "http://localhost:2181/"]}}}, expect: [error]}
- {name: a script with no -c, from: [zookeeper-listed], change: {$container/startupProbe: {exec: {command: [bash, zkServer.sh status]}}}, expect: [error]}
- {name: liveness on the quorum port, from: [zookeeper-listed], change: {$container/livenessProbe: {tcpSocket: {port: 2888}}}, expect: [error], says: only the leader}
- {name: a script calls the quorum port, from: [zookeeper-listed], change: {$container/startupProbe: {exec: {command: [nc, -z, localhost, "2888"]}}}, expect: [error], says: only the leader}
- {name: every member opens the election port, from: [zookeeper-listed], change: {$container/livenessProbe: {tcpSocket: {port: 3888}}}, expect: []}
- name: the port for observers
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: observerMasterPort=2191}, $container/livenessProbe: {tcpSocket: {port: 2191}}}
  expect: [error]
  says: only followers
- name: "a probe's command starts with an option"
  from: [zookeeper-listed]
  change: {$container/readinessProbe/exec/command: [-c, zkServer.sh status]}
  expect: [error]
  says: "starts with the option -c"
- name: "a probe's shell has no script"
  from: [zookeeper-listed]
  change: {$container/readinessProbe/exec/command: [bash, -c]}
  expect: [error]
  says: "no script follows"
- name: "a probe's program is misspelt"
  from: [zookeeper-listed]
  change: {$container/readinessProbe/exec/command/0: zkSever.sh}
  expect: [error]
  says: "has no zkSever.sh"
- name: "a probe's whole line, with a URL, is one word"
  from: [zookeeper-listed]
  change: {$container/startupProbe: {exec: {command: ["wget -q http://localhost:8080/commands/ruok"]}}}
  expect: [error]
  says: "the image has no wget -q"
- name: "curl on an etcd image that has a shell"
  from: [etcd-listed]
  given: {$container/image: "quay.io/coreos/etcd:v3.4.22", $container/readinessProbe/httpGet/path: /health}
  change: {$container/startupProbe: {exec: {command: [curl, -f, "http://localhost:2379/health"]}}}
  expect: [error]
  says: "has no curl"
- name: "curl on somebody's own etcd image"
  from: [etcd-listed]
  given: {$container/image: "acme/etcd:v3.4.22", $container/readinessProbe/httpGet/path: /health}
  change: {$container/startupProbe: {exec: {command: [curl, -f, "http://localhost:2379/health"]}}}
  expect: []
