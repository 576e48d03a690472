- name: node-lost
  cause: w-1.*(NotReady|stopped posting|logged nothing)
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Node, name: w-1, fault: {since: 22m, ready: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status., taint: node.kubernetes.io/unreachable}}
    - {kind: Pod, name: shop/db-0, node: w-1, since: 22m, created: 9h, fault: {unready: "true"}}
  fault: |
    22m event Warning NodeNotReady node-controller Pod shop/db-0 Node is not ready
    22m kube-system/kube-controller-manager-cp-1 I event] "Event occurred" object="w-1" kind="Node" apiVersion="v1" type="Normal" reason="NodeNotReady" message="Node w-1 status is now: NodeNotReady"

- name: runtime-dead
  cause: runtime.* down|containerd
  with: [harmless-errors, lesser-autoscaler]
  objects:
    - {kind: Node, name: w-1, fault: {since: 15m, ready: "False", reason: KubeletNotReady, message: container runtime is down}}
    - {kind: Pod, name: shop/cart~, node: w-1, since: 15m, created: 9h, fault: {unready: "true"}}
  fault: |
    16m w-1:systemd containerd.service: Main process exited, code=killed, status=11/SEGV
    16m..0s/20s w-1:kubelet E log] "ListPodSandbox with filter from runtime service failed" err="rpc error: code = Unavailable desc = connection error: desc = \"transport: Error while dialing: dial unix /run/containerd/containerd.sock: connect: connection refused\""
    15m..0s/20s w-1:kubelet E kubelet] "Skipping pod synchronization" err="container runtime is down"

- name: disk-pressure
  cause: (?i)ephemeral-storage|disk ?pressure
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Node, name: w-1, fault: {since: 14m, pressure: DiskPressure, pressureReason: KubeletHasDiskPressure, pressureMessage: kubelet has disk pressure, taint: node.kubernetes.io/disk-pressure}}
    - {kind: Pod, name: shop/reports~, node: w-1, since: 13m, created: 5h, fault: {evicted: "The node was low on resource: ephemeral-storage. Threshold quantity: 4Gi, available: 1203Mi."}}
  fault: |
    14m..0s/30s event Warning EvictionThresholdMet kubelet Node w-1 Attempting to reclaim ephemeral-storage
    14m..0s/30s w-1:kubelet I eviction_manager] "Eviction manager: attempting to reclaim" resourceName="ephemeral-storage"

- name: system-out-of-memory
  cause: system.* out of memory
  with: [harmless-errors, old-restart]
  objects:
    - {kind: Pod, name: shop/cart~, node: w-1, since: 9h}
  fault: |
    12m..3m/3m w-1:kernel Out of memory: Killed process 88213 (java) total-vm:18230412kB, anon-rss:14120840kB, file-rss:0kB, shmem-rss:0kB, UID:1000 pgtables:29100kB oom_score_adj:1000
    12m..3m/3m event Warning SystemOOM kubelet Node w-1 System OOM encountered, victim process: java, pid: 88213
    12m..11m/10s event Warning Unhealthy kubelet Pod shop/cart~ Readiness probe failed: Get "http://10.244.1.8:8080/healthz": context deadline exceeded

- name: read-only-disk
  cause: (?i)read-?only|I/O error
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Node, name: w-1, fault: {since: 20m, pressure: ReadonlyFilesystem, pressureReason: FilesystemIsReadOnly, pressureMessage: "EXT4-fs (sda1): Remounting filesystem read-only"}}
    - {kind: Pod, name: shop/cart~, node: w-1, since: 16m, fault: {waiting: CreateContainerError, message: "failed to create containerd container: mkdir /var/lib/containerd/tmpmounts/containerd-mount81: read-only file system"}}
  fault: |
    20m2s w-1:kernel blk_update_request: I/O error, dev sda, sector 20480912 op 0x1:(WRITE) flags 0x800 phys_seg 1 prio class 0
    20m w-1:kernel EXT4-fs (sda1): Remounting filesystem read-only

- name: kubelet-will-not-start
  cause: swap
  not_in: [objects, text]
  with: [api-blip, lesser-exporter]
  objects:
    - {kind: Node, name: w-1, fault: {since: 12m, ready: Unknown}}
  fault: |
    11m..0s/20s w-1:systemd Started kubelet.service - kubelet: The Kubernetes Node Agent.
    11m..0s/20s w-1:kubelet E run] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap or set --fail-swap-on flag to false"
    11m..0s/20s w-1:systemd kubelet.service: Main process exited, code=exited, status=1/FAILURE

- name: node-certificate-expired
  cause: certificate has expired
  with: [old-restart, lesser-autoscaler]
  objects:
    - {kind: Node, name: w-1, fault: {since: 19m, ready: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}}
  fault: |
    20m..0s/15s kube-system/kube-apiserver-cp-1 E authentication] "Unable to authenticate the request" err="[x509: certificate has expired or is not yet valid: current time $TIME is after 2025-05-06T11:40:00Z, verifying certificate SN=4412, SKID=, AKID=7A:01 failed: x509: certificate has expired or is not yet valid: current time $TIME is after 2025-05-06T11:40:00Z]"
    20m..0s/20s w-1:kubelet E controller] "Failed to ensure lease exists, will retry" err="Unauthorized" interval="7s"
    20m..0s/20s w-1:kubelet E kubelet_node_status] "Error updating node status, will retry" err="error getting node \"w-1\": Unauthorized"
