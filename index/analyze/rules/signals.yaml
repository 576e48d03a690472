# Records that explain what follows them.
version: 1

signals:
  - id: node-start
    match: &kubelet-start
      - component:*/server "Kubelet version","Started kubelet"
      - component:systemd "Starting Kubernetes Kubelet","Starting kubelet.service","Started kubelet"
      - component:systemd "Starting Lightweight Kubernetes","Starting k3s.service","Starting Rancher Kubernetes Engine","Starting rke2-"
      - is:event "Starting kubelet."
    same: node
    lasts: 2m
    says: while the node was starting
    tentative: true

  # A new node is nobody to the API until its certificate request is approved.
  - id: node-joining
    match: *kubelet-start
    same: node
    lasts: 5m
    says: while the node was joining
    tentative: true

  - id: pod-stopping
    match: '"SyncLoop DELETE","SyncLoop REMOVE","SyncLoop (DELETE","SyncLoop (REMOVE"'
    same: pod
    lasts: 24h
    says: while the pod was being stopped

  # controller-runtime says this after it has lost a lease too, but then the loss comes first.
  - id: program-stopping
    match:
      - '"Received SIGTERM","received SIGTERM","received signal; shutting down","Received termination, signaling shutdown"'
      - '"Stopping and waiting for non leader election runnables"'
    same: [program, node]
    lasts: 2m
    says: while it was shutting down as asked

  - id: control-plane-start
    match: '"Starting Kubernetes Scheduler","Generated self-signed cert in-memory","Serving securely on","Running kube-apiserver"'
    same: node
    lasts: 2m
    says: while the control plane was starting

  - id: kill-requested
    match: '"Killing container" "grace period"'
    same: container_id
    lasts: 24h

  - id: probe-kill-requested
    match: '"probe, will be restarted"'
    same: [pod, container]
    lasts: 10s

  - id: eviction
    match: '"Eviction manager: pod is evicted","pods ranked for eviction"'
    same: node
    lasts: 10s

  - id: pod-pull-failed
    match: '"with ErrImagePull","with ImagePullBackOff"'
    same: node
    lasts: 10m

  - id: container-exited
    match: '"(PLEG): container finished"'

  - id: container-started
    match: '"SyncLoop (PLEG)" ContainerStarted'

  - id: start-reported
    match: '"Started: Started container","Started: Container started" is:event'

  - id: container-created
    match: '"Created container ","returns container id"'
    values:
      container_id: 'text /(?:Created container |returns container id ")([0-9a-f]{12})/'
      container: ['text /Created container \w+: \S+/(\S+)/', 'text /\{Name:([^,]+),|name:"([^"]+)"/']

  - id: sandbox-created
    match: '"Ran pod sandbox ","returns sandbox id"'
    values:
      container_id: 'text /(?:Ran pod sandbox |returns sandbox id ")([0-9a-f]{12})/'

  - id: rollout
    match: &static-pod-change
      - '"SyncLoop ADD","SyncLoop REMOVE" field.source:file'
      - '"SyncLoop (ADD, \"file\")","SyncLoop (REMOVE, \"file\")"'
    same: [node, namespace]
    lasts: 6m
    says: while a static pod was being replaced

  - id: rollout-on-node
    match: *static-pod-change
    same: node
    lasts: 6m
    says: while a static pod was being replaced

  - id: etcd-handover
    match:
      - '"received MsgTimeoutNow","leadership transfer"'
      - '"Killing container" field.containerName:etcd'
      - '"closing etcd server"'
    lasts: 30s
    says: a handover from a member that was stopping

  - id: etcd-stopping
    match:
      - '"Killing container" field.containerName:etcd'
      - '"SyncLoop REMOVE" field.source:file /etcd-/'
      - '"closing etcd server","starting an etcd server"'
    lasts: 6m
    says: while a member was being replaced

  - id: orderly-shutdown
    match:
      - '"System is rebooting","System is powering down","initiating reboot","systemd-shutdown","node is shutting down","Node will reboot into config"'
      # From version 249 on, systemd can name the unit before its description.
      - component:systemd "Stopping Kubernetes Kubelet","Stopping kubelet","Stopping Network Manager","Stopping NetworkManager.service"
      - component:systemd "Stopping Container Runtime","Stopping crio.service","Stopping containerd"
      - component:systemd "Stopping Lightweight Kubernetes","Stopping k3s","Stopping Rancher Kubernetes Engine","Stopping rke2-","Stopping k0s"
      - component:systemd "Stopping Service for snap application microk8s","Stopping snap.microk8s"
      - component:systemd "Stopping Open vSwitch","Stopping ovs-vswitchd","Stopping OSTree","Stopping ostree-finalize"
      - component:systemd "Reached target Shutdown","Reached target System Shutdown","Reached target shutdown.target","Reached target System Reboot"
    same: node
    lasts: 20m
    says: after an orderly shutdown

  - id: rebooted
    match: '/^-- (Boot [0-9a-f]{32}|Reboot) --$/ severity:unknown'
    same: node
    lasts: 15m
    says: after a reboot

  # systemd also says this of a unit that crashed, so it can only excuse a reboot.
  - id: runtime-stopped
    match: component:systemd "Stopped Container Runtime","Stopped crio.service","Stopped containerd"
    same: node
    lasts: 20m
    says: after an orderly shutdown

  - id: node-draining
    match:
      - 'is:event "NodeNotSchedulable: ","Cordoned node to apply update","Draining node to update config"'
      - '"initiating drain","Update prepared; requesting cordon and drain","Update prepared; beginning drain"'
    values:
      node: 'message /node (\S+): initiating drain/'
    same: node
    lasts: 30m
    says: while the node was drained

  # By the cluster autoscaler, Karpenter, or the provider taking back a spot machine.
  - id: node-leaving
    match: 'is:event "marked the node as toBeDeleted","node removed by cluster autoscaler","Disrupting Node: ",SpotInterrupted,"does not exist in the cloud provider"'
    same: node
    lasts: 30m
    says: while the node was being removed
