# What the other rules share. docs/rules.md describes the format.
version: 1

values:
  cause: error
  container:
    - field.containerName
    - field.fieldPath /\{(.+)\}/
    - error /"StartContainer" for "([^"]+)"/
    - field.container /^([\w-]+)$/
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
    namespace:kube-system,openshift-*,*ingress*,calico-*,tigera-operator,kube-flannel,cilium*,metallb-system,traefik,projectcontour,istio-system
    -namespace:openshift-marketplace,openshift-operators,openshift-must-gather*,openshift-debug*,openshift-e2e*
  - component:kubelet,crio,containerd,dockerd,k3s,rke2,etcd*,kube-* -pod:*

# Records that repeat old errors, which a rule with "firsthand" does not count.
hearsay:
  - is:event
  - '"Status for clusteroperator"'
  - '"Event(v1.ObjectReference"'
  - LastFailedRevisionErrors
