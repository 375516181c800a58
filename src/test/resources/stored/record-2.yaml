# The data of a record's ConfigMap in the middle of a second recovery, with every field in use. It is never edited: a new format gets a new file.
format: "2"
record.json: |
  {"owner": "uid-1","id":"uid-1-1893456000","restoredFrom":"",
   "accepted": {"values": {"engine": "etcd", "version": "3.5.16", "replicas": 3, "backup": {"schedule": "0 * * * *", "keep": 24}}},
   "founded": true,
   "nextNumber": 7,
   "fencedBelow": 3,
   "members": [
     {"name": "demo-3", "stage": "VOTING", "revision": "08727cf45d", "proven": true, "claimUid": "c3", "version": "3.5.16", "engineId": "3", "remaining": 0},
     {"name": "demo-4", "stage": "VOTING", "revision": "08727cf45d", "proven": true, "claimUid": "c4", "version": "3.5.16", "engineId": "4", "remaining": 0},
     {"name": "demo-5", "stage": "VOTING", "revision": "08727cf45d", "proven": true, "claimUid": "c5", "version": "3.5.16", "engineId": "5", "remaining": 0},
     {"name": "demo-6", "stage": "SEEDING", "revision": "08727cf45d", "proven": false, "claimUid": "c6", "version": "", "engineId": "", "remaining": 0}],
   "revisions": {"08727cf45d": {"values": {"version": "3.5.16"}}},
   "inFlight": {"verb": "DEFRAGMENT", "member": "demo-3", "podUid": "", "since": "2030-01-01T00:00:01Z", "refusal": "", "confirmed": true},
   "task": {"uid": "uid-2", "type": "RECOVER", "member": "demo-4", "started": "2030-01-01T00:00:02Z", "pods": {}, "leader": "", "done": ["demo-5"]},
   "adoption": {"stage": "COMPLETE", "statefulSet": "old", "peerService": "old-peers", "hostNames": ["old.db.svc"], "ports": {"client": 2379},
     "connections": {"clients": "TLS", "peers": "SELF_SIGNED", "securePort": 3181, "plainToo": true, "login": false, "signedTokens": "jwt"},
     "services": [{"name": "old", "selector": {"app": "old"}, "manifest": "{}"}],
     "members": [{"name": "old-0", "address": "http://old-0.old-peers:2380", "id": 1, "listed": false, "retired": true}]},
   "seeding": {"founder": "demo-6", "source": "demo-4", "term": 5, "index": 812, "revision": 640, "position": "revision 640"},
   "progressed": "2030-01-01T00:00:03.500Z"}
