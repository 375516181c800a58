# The data of a record's ConfigMap, with every field in use. It is never edited: a new format gets a new file.
format: "1"
record.json: |
  {"owner": "uid-1",
   "accepted": {"values": {"engine": "etcd", "version": "3.5.16", "replicas": 3, "future": {"field": true}}},
   "founded": true,
   "nextNumber": 12,
   "members": [
     {"name": "demo-0", "stage": "NEW", "revision": "08727cf45d", "proven": false, "claimUid": "", "version": "", "engineId": "", "remaining": 0},
     {"name": "demo-1", "stage": "LEARNING", "revision": "08727cf45d", "proven": true, "claimUid": "c1", "version": "3.5.16", "engineId": "1", "remaining": 0},
     {"name": "demo-2", "stage": "VOTING", "revision": "14c342a2a5", "proven": true, "claimUid": "c2", "version": "3.4.23", "engineId": "2", "remaining": 0},
     {"name": "demo-3", "stage": "LEAVING", "revision": "14c342a2a5", "proven": true, "claimUid": "c3", "version": "3.4.23", "engineId": "3", "remaining": 7},
     {"name": "demo-11", "stage": "GONE", "revision": "14c342a2a5", "proven": true, "claimUid": "c4", "version": "3.4.23", "engineId": "4", "remaining": 0}],
   "revisions": {
     "08727cf45d": {"values": {"version": "3.5.16"}},
     "14c342a2a5": {"values": {
       "version": "3.4.23", "image": "example.com/etcd:v3.4.23", "imagePullSecrets": [{"name": "pull"}],
       "resources": {"limits": {"cpu": "500m", "memory": "1Gi"}, "requests": {"cpu": 1}},
       "config": {"log-level": "warn", "snapshot-count": 5000}, "placement": {"nodeSelector": {"disk": "ssd"}},
       "podLabels": {"team": ""}, "podAnnotations": {"note": "é"}}}},
   "inFlight": {"verb": "REMOVE", "member": "demo-3", "podUid": "", "since": "2030-01-01T00:00:01Z", "refusal": "not now"},
   "task": {"uid": "uid-2", "type": "RESTART", "member": "", "started": "2030-01-01T00:00:02Z", "pods": {"demo-2": "p2"}, "leader": "demo-2"},
   "progressed": "2030-01-01T00:00:03.500Z"}
