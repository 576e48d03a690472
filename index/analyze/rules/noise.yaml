# Records that look alarming and are not. A term on severity or component lets is:noise skip
# the other records unread.
version: 1

noise:
  - id: stale-state
    match: component:*/cpu_manager,*/memory_manager RemoveStaleState
    reason: The kubelet forgets the CPUs and memory of containers that have gone. Some versions log that as an error.

  - id: container-gone
    match:
      - severity>=warning "ContainerStatus from runtime service failed","RemoveContainer from runtime service failed" NotFound,"no such id","No such container"
      - component:*/pod_container_deletor "DeleteContainer returned error" NotFound,"no such id","No such container"
      - severity>=warning "an error occurred when try to find container"
    reason: The kubelet asked about a container that had just been removed.

  - id: exec-in-stopping-container
    match: severity>=warning "cannot register an exec PID","container is not created or running","container is in CONTAINER_EXITED state"
    reason: A probe ran a command in a container that was already stopping.

  - id: stats-race
    match:
      - severity>=warning "unable to find data in memory cache"
      - severity>=warning "Failed to process watch event" "can't find the container","not found"
      - severity>=warning "failed to collect filesystem stats","inotify_add_watch" "no such file or directory"
    reason: cAdvisor looked at a container that had only just started, or had just gone.

  - id: not-yet-registered
    match:
      - severity>=warning "system:anonymous" forbidden
      - component:*/csi_plugin,*/nodeinfomanager "system:anonymous","Failed to publish CSINode"
      - severity>=warning "Error getting the current node","Error getting node","failed to get node info","error getting node","Failed to initialize CSINode","Failed to get node when trying" "not found"
    during: node-joining
    reason: A kubelet that has just started has no credentials and no Node object yet.

  - id: kubelet-warming-up
    match:
      - severity>=warning "pleg has yet to be successful","status check may not have completed yet","invalid capacity 0 on image filesystem"
    reason: The kubelet's first checks run before their data exists.

  - id: network-starting
    match:
      - severity>=warning "NetworkPluginNotReady"
      - severity>=warning "\" not registered"
    during: node-joining
    reason: Pods wait, as they must, for the network plugin of a node that has just started.

  - id: object-no-longer-needed
    match: severity>=warning "no relationship found between node"
    reason: The kubelet watched a secret or config map just before its pod was bound, or just after it was deleted.

  - id: feature-gates
    match: severity>=warning "unrecognized feature gate","It will be removed in a future release"
    reason: The program was given a feature gate that belongs to another, or that is no longer needed.

  - id: manifest-being-written
    match: severity>=warning "Unable to process watch event" "Object 'Kind' is missing in 'null'"
    reason: The kubelet read a static pod's manifest while it was still empty, and reads it again once it is written.

  - id: write-conflict
    match: severity>=warning "the object has been modified; please apply your changes"
    reason: Two writers raced for one object. The loser reads it again and retries.

  - id: namespace-terminating
    match: severity>=warning "because it is being terminated"
    reason: A controller tried to refill a namespace that is being deleted.

  - id: file-watch-gone
    match: component:*/dynamic_cafile_content,*/dynamic_serving_content "can't remove non-existent watch"
    reason: A certificate was replaced, so the watch on the old file had already ended.

  - id: watch-restart
    match: severity>=warning "too old resource version","required revision has been compacted","very short watch"
    reason: A watch fell behind or was closed, and starts again from a fresh list.

  - id: flexvolume-probe
    match:
      - 'severity>=warning "Error dynamically probing plugins","FlexVolume: driver call failed"'
      - 'severity>=warning "Failed to unmarshal output for command: init"'
    reason: A folder among the FlexVolume plugins holds no driver. Only a pod that uses that driver would suffer.

  - id: no-cloud-controllers
    match: severity>=warning "no cloud provider provided" "Failed to start"
    reason: Without a built-in cloud provider, the controller manager skips its cloud controllers.

  - id: roles-not-yet-loaded
    match: severity>=warning "error retrieving resource lock" "is forbidden" "system:kube-controller-manager","system:kube-scheduler"
    reason: An API server that has just started refuses even its own controllers until it has loaded their roles.

  - id: etcd-port-check
    match: severity>=warning "rejected connection" field.error:EOF
    reason: A health check opened etcd's port and closed it without a TLS handshake.
