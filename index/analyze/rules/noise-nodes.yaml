# What kubelets and container runtimes log that looks alarming and is not.
# A term on severity or component lets is:noise skip the other records unread.
version: 1

noise:
  - id: stale-state
    match: component:*/cpu_manager,*/memory_manager RemoveStaleState
    reason: The kubelet forgets the CPUs and memory of containers that have gone. Some versions log that as an error.

  - id: container-gone
    match:
      - severity>=warning "from runtime service failed" ContainerStatus,RemoveContainer NotFound,"no such id","No such container"
      - component:*/pod_container_deletor "DeleteContainer returned error" NotFound,"no such id","No such container"
      - severity>=warning "an error occurred when try to find container"
      - severity>=warning "Container not found in pod","Failed to get podSandbox status for container event","is pending termination"
      - severity>=warning "find network status for","failed to read pod IP from plugin/docker"
    reason: The kubelet asked about a container that had just been removed.

  - id: exec-in-stopping-container
    match: severity>=warning "cannot register an exec PID","container is not created or running","container is in CONTAINER_EXITED state"
    reason: A probe ran a command in a container that was already stopping.

  - id: stats-race
    match:
      - severity>=warning "unable to find data in memory cache"
      - severity>=warning "Failed to process watch event" "can't find the container","not found"
      - severity>=warning "failed to collect filesystem stats","inotify_add_watch" "no such file or directory"
      - severity>=warning "Unable to fetch pod log stats","Unable to fetch container log stats"
      - severity>=warning "Failed to create existing container","Failed to update stats for container","Error getting data for container"
      - severity>=warning "Failed to get the logfile size for" "no such file"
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
      - severity>=warning "Image garbage collection failed once","no imagefs label for configured runtime"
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

  - id: manifest-being-written
    match: severity>=warning "Unable to process watch event" "Object 'Kind' is missing in 'null'"
    reason: The kubelet read a static pod's manifest while it was still empty, and reads it again once it is written.

  - id: flexvolume-probe
    match:
      - 'severity>=warning "Error dynamically probing plugins","FlexVolume: driver call failed"'
      - 'severity>=warning "Failed to unmarshal output for command: init"'
      - severity:warning "Flexvolume plugin directory at"
    reason: A folder among the FlexVolume plugins holds no driver. Only a pod that uses that driver would suffer.

  - id: many-nameservers
    match: '"Nameserver limits were exceeded","Search Line limits were exceeded"'
    reason: The host lists more name servers or search domains than a pod can have, so pods get the first of them.

  - id: no-static-pods
    match: severity>=warning "Unable to read config path" "does not exist"
    reason: The node has no folder of static pods, and needs none.

  - id: mirror-pod-exists
    match: severity>=warning "Failed creating a mirror pod" "already exists","no PriorityClass"
    reason: The static pod runs either way. Its copy in the API is there already, or will be once the API is up.

  - id: system-stats
    match:
      - severity>=warning "Failed to get system container stats","Could not set up iptables canary","CPUAccounting not enabled","MemoryAccounting not enabled"
      - severity>=warning "Nodes topology is not available","Cannot read number of physical cores","Cannot read number of sockets","Setting volume ownership for"
    reason: The kubelet does without a figure or a check that this host does not offer.

  - id: shim-exit
    match:
      - severity>=warning "cleaning up after shim disconnected","cleanup warnings","copy shim log","Found defunct process with PID"
      - 'severity>=warning "collecting metrics for","Manager.EventChan","get state for " "ttrpc: closed","cgroup deleted","cgroups: ","no such file","deadline exceeded"'
    reason: The container runtime tidies up after a container that has exited.

  - id: cni-config-being-written
    match: severity>=warning "failed to reload cni configuration after receiving fs change event","failed to load cni during init"
    reason: The runtime looked for the network plugin's configuration before it was complete, and looks again when it changes.

  - id: runtime-plugin-skipped
    match: severity>=warning "skip loading plugin","could not use snapshotter","failed to load plugin io.containerd.snapshotter","failed to initialize a tracing processor"
    reason: containerd tries each of its plugins, and leaves out those that the host is not set up for.

  - id: machine-unknown
    match: severity>=warning "Failed to get system UUID","failed to get cache information for node","Cannot read vendor id correctly"
    reason: cAdvisor cannot read a detail of the hardware, as is usual on ARM boards and in virtual machines.

  - id: interface-gone
    match: '"Failed to get link config","could not get ethtool features","Unknown interface index","Could not generate persistent MAC"'
    reason: The host's network daemons looked at a pod's interface after it had been moved into the pod.

  - id: multipath-probe
    match: '"failed to get udev uid","failed to get sysfs uid","failed to get sgio uid"'
    reason: multipathd asks a virtual disk for an ID that it does not have.

  - id: login-attempts
    match: '"kex_exchange_identification","Failed password for invalid user","[preauth]"'
    reason: Someone on the network tried the host's SSH port, and did not get in.
