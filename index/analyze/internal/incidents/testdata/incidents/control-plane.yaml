- name: etcd-slow-disk
  cause: slow disk
  with: [harmless-errors, lesser-exporter]
  fault: |
    15m..0s/30s kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"wal/wal.go:805","msg":"slow fdatasync","took":"3.81s","expected-duration":"1s"}
    15m..0s/10s kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"4.2s","expected-duration":"100ms","prefix":"read-only range "}
    14m..0s/40s kube-system/kube-apiserver-cp-1 E status] apiserver received an error that is not an metav1.Status: rpctypes.EtcdError{code:0xe, desc:"etcdserver: request timed out"}: etcdserver: request timed out
    9m kube-system/kube-scheduler-cp-1:previous I leaderelection] failed to renew lease kube-system/kube-scheduler: timed out waiting for the condition
    9m kube-system/kube-scheduler-cp-1:previous E server] "Leaderelection lost"

- name: etcd-full
  cause: etcd.*(quota|space exceeded)
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Pod, name: shop/cart~, node: w-1, since: 17m, fault: {refused: "etcdserver: mvcc: database space exceeded"}}
  fault: |
    18m kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"etcdserver/apply.go:737","msg":"alarm raised","alarm":"NOSPACE","from":"8e9e05c52164694d"}
    18m..0s/20s kube-system/kube-apiserver-cp-1 E status] apiserver received an error that is not an metav1.Status: rpctypes.EtcdError{code:0x8, desc:"etcdserver: mvcc: database space exceeded"}: etcdserver: mvcc: database space exceeded

- name: etcd-peer-cut-off
  cause: (?i)etcd.*(peer|member)
  with: [old-restart, lesser-autoscaler]
  fault: |
    21m kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"rafthttp/stream.go:421","msg":"lost TCP streaming connection with remote peer","remote-peer-id":"91bc3c398fb3c146","error":"read tcp 192.0.2.10:41822->192.0.2.12:2380: i/o timeout"}
    21m..0s/15s kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","rtt":"1.2ms","error":"dial tcp 192.0.2.12:2380: connect: no route to host"}

- name: scheduler-bad-flag
  cause: unknown flag
  with: [harmless-errors, lesser-crash]
  objects:
    - {kind: Pod, name: kube-system/kube-scheduler-cp-1, fault: {since: 25m, waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m kube-system/kube-scheduler-cp-1:previous Error: unknown flag: --port

- name: operator-degraded
  cause: AccessDenied
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: ClusterOperator, name: dns}
    - kind: ClusterOperator
      name: image-registry
      fault: {since: 35m, reason: StorageError, degraded: "Degraded: unable to sync storage configuration: AccessDenied: Access Denied"}
    - {kind: Pod, name: openshift-image-registry/cluster-image-registry-operator~, node: cp-1, since: 70h}
  fault: |
    36m..0s/1m openshift-image-registry/cluster-image-registry-operator~ E controller] unable to sync: unable to sync storage configuration: AccessDenied: Access Denied, requeuing

- name: upgrade-blocked-by-budget
  cause: disruption budget
  with: [harmless-errors, old-restart]
  objects:
    - {kind: ClusterVersion, name: version, fault: {failing: Cluster operator machine-config is degraded}}
    - kind: ClusterOperator
      name: machine-config
      fault: {since: 21m, reason: RequiredPoolsFailed, degraded: "Unable to apply 4.16.21: error during syncRequiredMachineConfigPools: [context deadline exceeded, failed to update clusteroperator: error required MachineConfigPool worker is not ready, retrying. Status: (total: 2, ready 1, updated: 1, unavailable: 1, degraded: 1)]"}
    - {kind: Pod, name: openshift-machine-config-operator/machine-config-controller~, node: cp-1, since: 100m}
    - {kind: Pod, name: shop/db-0, node: w-1, since: 60h}
  always: |
    59m openshift-machine-config-operator/machine-config-controller~ I drain_controller] node w-1: initiating drain
    59m..58m/20s openshift-machine-config-operator/machine-config-controller~ E drain_controller] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.
    50m..0s/10m openshift-machine-config-operator/machine-config-controller~ I status] Pool master: all nodes are updated
  fault: |
    57m..0s/20s openshift-machine-config-operator/machine-config-controller~ E drain_controller] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.

- name: autoscaler-out-of-capacity
  cause: InsufficientInstanceCapacity|sufficient .* capacity
  with: [stale-events, api-blip]
  objects:
    - {kind: Pod, name: kube-system/karpenter~, node: w-2, since: 70h}
    - {kind: Pod, name: ml/trainer~, node: w-1, fault: {unschedulable: "0/3 nodes are available: 3 Insufficient nvidia.com/gpu."}}
  fault: |
    24m..0s/3m kube-system/karpenter~ {"level":"ERROR","time":"$TIME","logger":"controller","message":"failed launching nodeclaim","controller":"nodeclaim.lifecycle","error":"creating instance, insufficient capacity, with fleet error(s), InsufficientInstanceCapacity: We currently do not have sufficient g5.xlarge capacity in the Availability Zone you requested"}

- name: etcd-cannot-start
  cause: permission denied
  with: [harmless-errors]
  objects:
    - {kind: Pod, name: kube-system/etcd-cp-1, fault: {since: 25m, waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: kube-system/kube-apiserver-cp-1, fault: {since: 24m, waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m kube-system/etcd-cp-1:previous {"level":"fatal","ts":"$TIME","msg":"failed to open database","error":"open /var/lib/etcd/member/snap/db: permission denied"}
    140s..121s/3s kube-system/kube-apiserver-cp-1:previous W logging] grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: dial tcp 127.0.0.1:2379: connect: connection refused
    2m kube-system/kube-apiserver-cp-1:previous F instance] Error creating leases: error creating storage factory: context deadline exceeded
    24m..0s/10s w-1:kubelet E controller] "Failed to ensure lease exists, will retry" err="Get \"https://192.0.2.10:6443/apis/coordination.k8s.io/v1/leases/w-1\": dial tcp 192.0.2.10:6443: connect: connection refused"
    24m..0s/10s kube-system/kube-scheduler-cp-1 E reflector] failed to list *v1.Pod: Get "https://192.0.2.10:6443/api/v1/pods": dial tcp 192.0.2.10:6443: connect: connection refused
