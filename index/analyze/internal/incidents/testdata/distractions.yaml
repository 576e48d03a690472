# What is in a bundle beside its incident. Every incident has "cluster", and names the others.
- name: cluster
  objects:
    - {kind: Node, name: cp-1, role: control-plane, taint: node-role.kubernetes.io/control-plane}
    - {kind: Node, name: w-1}
    - {kind: Node, name: w-2}
    - {kind: Pod, name: kube-system/etcd-cp-1, node: cp-1, since: 70h}
    - {kind: Pod, name: kube-system/kube-apiserver-cp-1, node: cp-1, since: 70h}
    - {kind: Pod, name: kube-system/kube-controller-manager-cp-1, node: cp-1, since: 70h}
    - {kind: Pod, name: kube-system/kube-scheduler-cp-1, node: cp-1, since: 70h}
    - {kind: Pod, name: kube-system/coredns~, node: w-2, since: 70h}
    - {kind: StorageClass, name: standard}
  always: |
    60m..0s/5m kube-system/etcd-cp-1 {"level":"info","ts":"$TIME","caller":"mvcc/index.go:214","msg":"compact tree index","revision":88104}
    41m kube-system/etcd-cp-1 {"level":"warn","ts":"$TIME","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"131.2ms","expected-duration":"100ms","prefix":"read-only range "}
    55m..5m/10m kube-system/kube-apiserver-cp-1 W watcher] watch chan error: etcdserver: mvcc: required revision has been compacted
    33m kube-system/kube-controller-manager-cp-1 E deployment_controller] "Unhandled Error" err="Operation cannot be fulfilled on deployments.apps \"docs\": the object has been modified; please apply your changes to the latest version and try again"
    60m..0s/3m kube-system/coredns~ [WARNING] No files matching import glob pattern: /etc/coredns/custom/*.server
    50m..10m/8m w-1:kubelet E cpu_manager] "RemoveStaleState: removing container" containerName="backup"
    50m..10m/8m w-1:kubelet E log] "ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container \"5e1f\": not found"

- name: stale-events
  objects:
    - {kind: Pod, name: tools/wiki~, node: w-2, since: 44m, created: 56m}
  always: |
    56m..46m/2m event Warning FailedScheduling default-scheduler Pod tools/wiki~ 0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 Insufficient memory.
    45m event Normal Scheduled default-scheduler Pod tools/wiki~ Successfully assigned tools/wiki~ to w-2
    44m30s..44m/10s event Warning Unhealthy kubelet Pod tools/wiki~ Readiness probe failed: Get "http://10.244.2.9:8080/healthz": dial tcp 10.244.2.9:8080: connect: connection refused
    58m..40m/20s event Warning BackOff kubelet Pod tools/scratch-6b8f7c9d5-q7w2z Back-off restarting failed container scratch in pod scratch-6b8f7c9d5-q7w2z_tools

- name: old-restart
  objects:
    - {kind: Pod, name: tools/mailer~, node: w-2, since: 30h, created: 60h, exit: "255", exitReason: Unknown, restarts: "1"}

- name: harmless-errors
  objects:
    - {kind: Pod, name: tools/portal~, node: w-2, since: 20h}
  always: |
    60m..0s/2m tools/portal~ $DATE http: TLS handshake error from 192.0.2.44:51812: EOF
    60m..0s/6m tools/portal~ W warnings] autoscaling/v2beta2 HorizontalPodAutoscaler is deprecated in v1.23+, unavailable in v1.26+; use autoscaling/v2 HorizontalPodAutoscaler
    60m..0s/1m tools/portal~ level=info ts=$TIME msg="request served" path=/ status=200 error=""
    60m..0s/90s w-2:kubelet E dns] "Nameserver limits exceeded" err="Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 192.0.2.1 192.0.2.2 192.0.2.3"
    60m..0s/90s event Warning DNSConfigForming kubelet Pod kube-system/coredns~ Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 192.0.2.1 192.0.2.2 192.0.2.3
    60m..0s/5m kube-system/kube-apiserver-cp-1 E status] "Unhandled Error" err="apiserver received an error that is not an metav1.Status: &errors.errorString{s:\"context canceled\"}: context canceled" logger="UnhandledError"

- name: api-blip
  always: |
    48m..47m50s/5s w-1:kubelet E controller] "Failed to update lease" err="Put \"https://192.0.2.10:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/w-1?timeout=10s\": context deadline exceeded"

- name: lesser-autoscaler
  fault: |
    55m..0s/1m event Warning FailedGetResourceMetric horizontal-pod-autoscaler HorizontalPodAutoscaler tools/docs failed to get cpu utilization: missing request for cpu in container docs
    55m..0s/1m kube-system/kube-controller-manager-cp-1 E horizontal] "Unhandled Error" err="failed to compute desired number of replicas based on listed metrics for Deployment/tools/docs: invalid metrics (1 invalid out of 1), first error is: failed to get cpu utilization: missing request for cpu in container docs"

- name: lesser-exporter
  objects:
    - {kind: Pod, name: tools/exporter~, node: w-2, since: 40h}
  fault: |
    60m..0s/2m tools/exporter~ level=warn ts=$TIME msg="could not send the usage report" err="usage.example.net answered 410 Gone"

- name: lesser-crash
  objects:
    - {kind: Pod, name: sandbox/hello~, node: w-2, since: 50m, fault: {waiting: CrashLoopBackOff, exit: "2"}}
  fault: |
    2m sandbox/hello~:previous flag provided but not defined: -colour
