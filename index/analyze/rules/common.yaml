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
  # What a record says went wrong, where that is not its first line.
  complaint:
    - field.containerMessage
    - 'message /^Unhandled Error err="(.*)"(?: logger=\S+)?$/'
    - 'message /(?s)Traceback \(most recent call last\):.*\n([A-Za-z][\w.]*(?:: [^\n]*)?)\s*$/'
    - 'message /(?s).*\n\s*Caused by: ([^\n]+)/'
    - 'message /\n([\w.$]+(?:Exception|Error): [^\n]+)/'
  exit_code: [field.exitCode, 'text /exit code:? (\d+)/']
  volume: ['text / for volume "([^"]+)"/', 'message /unmounted volumes=\[([^\]]+)/']
  probe:
    - field.probeType
    - field.probe
    - message /(Liveness|Readiness|Startup) probe|failed (\w+) probe/

# Trouble in these ranks above trouble in a workload.
control_plane:
  - >-
    namespace:kube-system,openshift-*,*ingress*,calico-*,tigera-operator,kube-flannel,cilium*,metallb-system,traefik,projectcontour,istio-system,longhorn-system,rook-ceph,openebs
    -namespace:openshift-marketplace,openshift-operators,openshift-must-gather*,openshift-debug*,openshift-e2e*
  - component:kubelet,crio,containerd,dockerd,k3s,rke2,etcd*,kube-* -pod:*

# What a program says as it fails. A crash is put down to the last record of its log that meets the earliest of these.
last_words:
  - >-
    (severity:fatal OR "Traceback (most recent call last)","Caused by: " OR /(?m)^(panic: |Exception in thread "main")/) -/exit status \d+"?$/
  - >-
    (severity>=error OR severity:unknown /(?i)^\S.*(error|exception|fatal|panic|emerg)|^(error|exception|fatal|panic|traceback)/)
    -/(?i)exit(ed|ing)? (with )?(status|code):? ?\d+\W*$|context canceled|--help|^npm err|application run failed$/
  - >-
    severity:unknown,warning -/^\s|^-/
    /(?i)\b(fail|cannot|can.t|could ?n.t|could not|unable|denied|refused|invalid|unknown|missing|required|must|no such|not (found|set|defined|permitted))/
  - severity>=error

# Records that repeat old errors, which a rule with "firsthand" does not count.
hearsay:
  - is:event,state
  - '"Status for clusteroperator"'
  - '"Event(v1.ObjectReference"'
  - LastFailedRevisionErrors
