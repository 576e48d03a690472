# What the other rules share. docs/rules.md describes the format.
version: 1

values:
  cause: error
  container:
    - field.containerName
    - field.fieldPath /\{(.+)\}/
    - error /"StartContainer" for "([^"]+)"/
    - container
    - text /" probe for "[^"]*\):([^"]+)"/
  container_id:
    - field.containerID /([0-9a-f]{12})/
    - field.event /Data"?:"?([0-9a-f]{12})/
    - text /(?:Data:"|://)([0-9a-f]{12})/
  exit_code: [field.exitCode, 'text /exit code:? (\d+)/']
  volume: ['text / for volume "([^"]+)"/', 'message /unmounted volumes=\[([^\]]+)/']
  probe:
    - field.probeType
    - field.probe
    - message /(Liveness|Readiness|Startup) probe|failed (\w+) probe/

# Trouble in these ranks above trouble in a workload.
control_plane:
  - >-
    namespace:kube-system,openshift-*,*ingress*,calico-system,kube-flannel,metallb-system,traefik
    -namespace:openshift-marketplace,openshift-operators,openshift-must-gather*,openshift-debug*,openshift-e2e*
  - component:kubelet,crio,containerd,dockerd,k3s,rke2,etcd*,kube-* -pod:*

# Records that repeat old errors, which a rule with "firsthand" does not count.
hearsay:
  - is:event
  - '"Status for clusteroperator"'
  - '"Event(v1.ObjectReference"'
  - LastFailedRevisionErrors

signals:
  - id: node-start
    match: &kubelet-start
      - component:*/server "Kubelet version","Started kubelet"
      - component:systemd "Starting Kubernetes Kubelet","Started kubelet"
    same: node
    lasts: 2m
    says: while the node was starting

  # A new node is nobody to the API until its certificate request is approved.
  - id: node-joining
    match: *kubelet-start
    same: node
    lasts: 5m
    says: while the node was joining

  - id: pod-stopping
    match: '"SyncLoop DELETE","SyncLoop REMOVE","SyncLoop (DELETE","SyncLoop (REMOVE"'
    same: pod
    lasts: 24h
    says: while the pod was being stopped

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
    match: '"Started: Started container" is:event'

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
    lasts: 30s
    says: a handover from a member that was stopping

  - id: etcd-stopping
    match: ['"Killing container" field.containerName:etcd', '"SyncLoop REMOVE" field.source:file /etcd-/']
    lasts: 6m
    says: while a member was being replaced

  - id: orderly-shutdown
    match:
      - '"System is rebooting","System is powering down","initiating reboot","systemd-shutdown"'
      - component:systemd "Stopping Kubernetes Kubelet","Stopping kubelet","Stopping Network Manager","Stopping Open vSwitch"
      - component:systemd "Stopping Container Runtime","Stopping containerd","Stopping OSTree","Reached target Shutdown","Reached target System Reboot"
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
    match: component:systemd "Stopped Container Runtime","Stopped containerd"
    same: node
    lasts: 20m
    says: after an orderly shutdown
