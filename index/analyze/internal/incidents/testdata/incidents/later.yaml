# Ten incidents that were written, with their causes, after the rules. docs/findings.md gives their first score.
- name: cgroup-driver-mismatch
  cause: cgroupsPath|systemd cgroups
  with: [harmless-errors, lesser-crash]
  objects:
    - kind: Pod
      name: shop/cart~
      node: w-1
      since: 17m
      fault: &cgroups
        waiting: ContainerCreating
        sandbox: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups, got "/kubepods/burstable/pod5b1e0c52-7c0a-4f59-9d55-0d8d2f1c7a10/91c2" instead: unknown'
    - {kind: Pod, name: shop/search~, node: w-1, since: 16m, fault: *cgroups}
  always: |
    19m w-1:systemd Stopping containerd container runtime...
    18m55s w-1:systemd Started containerd container runtime.

- name: bgp-blocked
  cause: BGP not established|BIRD is not ready
  with: [stale-events, lesser-crash]
  objects:
    - kind: Pod
      name: kube-system/calico-node-w-1
      node: w-1
      since: 21m
      created: 60h
      fault: {probe: "calico/node is not ready: BIRD is not ready: BGP not established with 192.0.2.10,192.0.2.12"}
    - {kind: Pod, name: shop/cart~, node: w-1, since: 20m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  always: |
    60m..0s/1m kube-system/calico-node-w-1 $TIME [INFO][71] monitor-addresses/autodetection_methods.go 103: Using autodetected IPv4 address on interface eth0: 192.0.2.11/24
  fault: |
    2m shop/cart~:previous Error: getaddrinfo EAI_AGAIN prices.shop.svc.cluster.local\n    at GetAddrInfoReqWrap.onlookup [as oncomplete] (node:dns:107:26)\n\nNode.js v20.11.1

- name: spring-without-datasource
  cause: "'url' attribute is not specified|suitable driver class"
  with: [harmless-errors, lesser-autoscaler]
  objects:
    - {kind: Service, name: shop/accounts, fault: {empty: "true"}}
    - {kind: Pod, name: shop/accounts~, node: w-2, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m9s shop/accounts~:previous $TIME  INFO 1 --- [           main] c.example.Accounts : Starting Accounts using Java 21.0.4 with PID 1
    2m1s shop/accounts~:previous $TIME  INFO 1 --- [           main] o.apache.catalina.core.StandardService : Stopping service [Tomcat]
    2m1s shop/accounts~:previous $TIME  INFO 1 --- [           main] .s.b.a.l.ConditionEvaluationReportLogger : \n\nError starting ApplicationContext. To display the condition evaluation report re-run your application with 'debug' enabled.
    2m shop/accounts~:previous $TIME ERROR 1 --- [           main] o.s.b.d.LoggingFailureAnalysisReporter : \n\n***************************\nAPPLICATION FAILED TO START\n***************************\n\nDescription:\n\nFailed to configure a DataSource: 'url' attribute is not specified and no embedded datasource could be configured.\n\nReason: Failed to determine a suitable driver class\n\n\nAction:\n\nConsider the following:\n	If you want an embedded database (H2, HSQL or Derby), please put it on the classpath.

- name: too-few-memory-maps
  cause: max_map_count
  with: [stale-events, api-blip]
  objects:
    - {kind: Service, name: logging/search, port: "9200", fault: {empty: "true"}}
    - {kind: Pod, name: logging/search-0, node: w-1, port: "9200", fault: {waiting: CrashLoopBackOff, exit: "78"}}
    - {kind: Pod, name: logging/kibana~, node: w-2, since: 26m, fault: {probe: "HTTP probe failed with statuscode: 503"}}
  fault: |
    2m3s logging/search-0:previous {"type": "server", "timestamp": "$TIME", "level": "INFO", "component": "o.e.b.BootstrapChecks", "message": "bound or publishing to a non-loopback address, enforcing bootstrap checks" }
    2m2s logging/search-0:previous ERROR: [1] bootstrap checks failed. You must address the points described in the following [1] lines before starting Elasticsearch.\nbootstrap check failure [1] of [1]: max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]\nERROR: Elasticsearch did not exit normally - check the logs at /usr/share/elasticsearch/logs/search.log
    2m1s logging/search-0:previous {"type": "server", "timestamp": "$TIME", "level": "INFO", "component": "o.e.n.Node", "message": "stopping ..." }
    2m logging/search-0:previous {"type": "server", "timestamp": "$TIME", "level": "INFO", "component": "o.e.n.Node", "message": "closed" }
    25m..0s/30s logging/kibana~ [$TIME][ERROR][elasticsearch-service] Unable to retrieve version information from Elasticsearch nodes. connect ECONNREFUSED 10.96.14.7:9200

- name: redis-cannot-save
  cause: Failed opening the temp RDB file|/data\) for saving
  with: [harmless-errors, lesser-exporter]
  objects:
    - {kind: Service, name: shop/sessions, port: "6379"}
    - {kind: Pod, name: shop/sessions-0, node: w-1, port: "6379", since: 50m}
    - {kind: Pod, name: shop/frontend~, node: w-2, since: 9h}
  always: |
    49m shop/sessions-0 1:M 06 May 2025 11:11:00.104 * Ready to accept connections tcp
    60m..0s/5m shop/frontend~ $TIME INFO  Refreshed the catalogue
  fault: |
    22m..0s/20s shop/sessions-0 412:C 06 May 2025 11:38:00.310 # Failed opening the temp RDB file temp-412.rdb (in server root dir /data) for saving: Permission denied
    22m..0s/20s shop/sessions-0 1:M 06 May 2025 11:38:00.411 # Background saving error
    21m..0s/10s shop/frontend~ $TIME ERROR Cannot store the session: MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands that may modify the data set are disabled.

- name: cloud-controller-locked-out
  cause: (?i)incorrect user name or password
  with: [old-restart, lesser-exporter]
  objects:
    - {kind: Node, name: w-1, fault: {taint: node.cloudprovider.kubernetes.io/uninitialized}}
    - {kind: Node, name: w-2, fault: {taint: node.cloudprovider.kubernetes.io/uninitialized}}
    - {kind: Pod, name: kube-system/vsphere-cloud-controller-manager-cp-1, node: cp-1, since: 40m}
    - kind: Pod
      name: kube-system/metrics-server~
      node: w-1
      since: 38m
      fault: &uninitialized
        unschedulable: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
    - {kind: Pod, name: shop/cart~, node: w-1, fault: *uninitialized}
  always: |
    40m kube-system/vsphere-cloud-controller-manager-cp-1 I leaderelection] successfully acquired lease kube-system/cloud-controller-manager
  fault: |
    39m..0s/1m kube-system/vsphere-cloud-controller-manager-cp-1 E connection] Failed to create govmomi client. err: ServerFaultCode: Cannot complete login due to an incorrect user name or password.
    39m..0s/1m kube-system/vsphere-cloud-controller-manager-cp-1 E node_controller] error syncing 'w-1': failed to get provider ID for node w-1 at cloudprovider: failed to get instance ID from cloud provider: No VM found, requeuing

- name: policy-blocks-dns
  cause: default-deny
  not_in: [logs]
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: NetworkPolicy, name: shop/default-deny, since: 15m, fault: {closed: "true"}}
    - {kind: Pod, name: shop/cart~, node: w-1, since: 9h}
    - {kind: Pod, name: shop/checkout~, node: w-2, since: 9h}
  always: |
    60m..0s/5m shop/cart~ level=info ts=$TIME msg="cache swept"
  fault: |
    14m..0s/20s shop/cart~ level=error ts=$TIME msg="cannot price the basket" err="dial tcp: lookup prices.shop.svc.cluster.local on 10.96.0.10:53: read udp 10.244.1.8:41233->10.96.0.10:53: i/o timeout"
    14m..0s/30s shop/checkout~ $TIME ERROR Payment failed: java.net.UnknownHostException: api.bank.example: Temporary failure in name resolution

- name: scaled-to-zero
  cause: (?i)shop/ratings.*(no pod|zero|0 replicas|scaled|no endpoints)
  not_in: [logs]
  with: [harmless-errors, lesser-crash]
  objects:
    - {kind: Deployment, name: shop/ratings, replicas: "1", fault: {replicas: "0"}}
    - {kind: Service, name: shop/ratings, port: "9080", fault: {empty: "true"}}
    - {kind: Pod, name: shop/reviews~, node: w-2, since: 9h}
  always: |
    60m..0s/5m shop/reviews~ $TIME INFO  Reloaded the templates
  fault: |
    12m event Normal ScalingReplicaSet deployment-controller Deployment shop/ratings Scaled down replica set ratings-7d9c5b6f4 to 0 from 1
    12m..0s/10s shop/reviews~ $TIME ERROR Unable to contact http://ratings:9080/ratings: java.net.ConnectException: Connection refused

- name: no-nfs-helper
  cause: bad option|mount\.<type> helper
  with: [harmless-errors, old-restart]
  objects:
    - {kind: PersistentVolumeClaim, name: media/library}
    - {kind: Pod, name: media/player~, node: w-1, claim: library, fault: {waiting: ContainerCreating}}
  fault: |
    25m..0s/2m event Warning FailedMount kubelet Pod media/player~ MountVolume.SetUp failed for volume "library" : mount failed: exit status 32 Mounting command: mount Mounting arguments: -t nfs 192.0.2.30:/export/library /var/lib/kubelet/pods/5b1e/volumes/nfs/library Output: mount: /var/lib/kubelet/pods/5b1e/volumes/nfs/library: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
    23m..0s/137s event Warning FailedMount kubelet Pod media/player~ Unable to attach or mount volumes: unmounted volumes=[library], unattached volumes=[library kube-api-access-x7k2p]: timed out waiting for the condition
    25m..0s/2m w-1:kubelet E nestedpendingoperations] Operation for "{volumeName:kubernetes.io/nfs/library podName: nodeName:}" failed. No retries permitted (durationBeforeRetry 2m2s). Error: MountVolume.SetUp failed for volume "library" (UniqueName: "kubernetes.io/nfs/library") pod "player~" : mount failed: exit status 32\nMounting command: mount\nMounting arguments: -t nfs 192.0.2.30:/export/library /var/lib/kubelet/pods/5b1e/volumes/library\nOutput: mount: /var/lib/kubelet/pods/5b1e/volumes/library: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
    23m..0s/137s w-1:kubelet E pod_workers] "Error syncing pod, skipping" err="unmounted volumes=[library], unattached volumes=[], failed to process volumes=[]: context deadline exceeded" pod="media/player~"

- name: processor-without-avx
  cause: AVX
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Service, name: chat/mongodb, port: "27017", fault: {empty: "true"}}
    - {kind: Pod, name: chat/mongodb-0, node: w-1, port: "27017", fault: {waiting: CrashLoopBackOff, exit: "132"}}
    - {kind: Pod, name: chat/server~, node: w-2, since: 26m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m1s chat/mongodb-0:previous WARNING: MongoDB 5.0+ requires a CPU with AVX support, and your current system does not appear to have that!\n  see https://jira.mongodb.org/browse/SERVER-54407
    2m chat/mongodb-0:previous /usr/local/bin/docker-entrypoint.sh: line 416:    26 Illegal instruction     (core dumped) "${mongodHackedArgs[@]}" --fork
    2m chat/server~:previous /app/node_modules/mongodb/lib/sdam/topology.js:292\n                const timeoutError = new error_1.MongoServerSelectionError(message, this.description);\n                                     ^\n\nMongoServerSelectionError: connect ECONNREFUSED 10.96.14.7:27017\n    at Timeout._onTimeout (/app/node_modules/mongodb/lib/sdam/topology.js:292:38)\n\nNode.js v18.19.0
