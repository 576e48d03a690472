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
    - 'message /^Unhandled Error err="((?:[^\\]|\\.)*?)"(?: [\w.-]+=|$)/' # a paste can lose the backslashes of inner quotes
    - 'message /(?s)Traceback \(most recent call last\):.*\n(?:[a-z_][\w.]*\.)?([A-Z]\w*(?:Error|Exception|Exit|Interrupt): [^\n]*)/'
    - 'message /(?s)Traceback \(most recent call last\):.*\n([A-Za-z][\w.]*(?:: [^\n]*)?)\s*$/'
    - 'message /(?s).*\n\s*Caused by: ([^\n]+)/'
    - 'message /\n\s*([\w.$]+(?:Exception|Error): [^\n]+)/'
    - 'message /\nDescription:\s+([^\n]+)/' # Spring Boot
    - 'text /^\d+ --- (?:\[[^\]]*\] )+\S+ +: (.+)/'
  # Where a record gives its reason, if not in a field such as err.
  detail: [field.attr.error, field.err.message, field.error.message, field.exception.message]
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
    /(?i)\b(fail|cannot|can.t|could ?n.t|could not|unable|denied|refused|invalid|unknown|missing|required|must|no such|not (found|set|defined|permitted|exist|writable|supported)|already in use|unrecognized|unbound variable|timeout|timed out)/
  - severity>=error

# What an error's own words tell. One that gives no reason is read with the lines around it.
error_words:
  reasons:
    - \b(denied|forbidden|unauthori[sz]ed|refused|unreachable|no ?such\w*|no space|no route|no matches for|no module|read-only|out of (memory|range)|already (in use|exists)|address in use|temporarily unavailable)\b
    - \b(unknown|unrecogni[sz]ed|unsupported|undefined|invalid|malformed|incorrect|wrong|bad) \w
    - \b(missing|required|requires|must|expired|incompatible|mismatch|corrupt(ed|ion)?|too (low|high|many|few|large|small|long|short|old|open)|exceeds|only recognizes)\b
    - (\bnot|n't) (been |be )?(found|set|defined|provided|specified|configured|permitted|allowed|supported|installed|writable|readable|compatible|valid|empty|exist|match)\b
    - \b(cannot|could not|can't|couldn't|unable to) (find|locate|resolve|allocate)\b|\bbad_alloc|NotFound|unbound variable|\bE(ACCES|NOENT|PERM|ADDRINUSE|CONNREFUSED|NOTFOUND)\b|\bx509:|nil pointer|syntax error|format error
  announcements:
    - ^(\W|\[[^\]]*\]|<[^>]*>|error\b|fatal\b)*(abort|exiting|shutting down|terminating|giving up|stopping)
    - (boot|start|startup|start-up|initiali[sz]ation|application|command|process|assertion|run) (has )?failed\W*$|failed to (start|boot|run|initiali[sz]e)( \w+)?\W*$|fatal (assertion|errors? found|exception has occurred)
    - (did not|not) exit normally|will (now )?exit|exit(ed|ing)?:? (with )?(status|code)|\(exit status|core dumped|segmentation fault$|\bkilled$|entered FATAL state|pid terminated|could not create the java virtual
    - (see|check) (the )?(\w+ )?(logs?|above|previous|errors?|output|stack ?trace)|due to (the )?previous|context cancell?ed\W*$|refusing to|\bexiting\W*$|errors?(\(s\))? (were )?found in|unexpected error when starting|timed out waiting for (the condition|cache)
    - HTTP/[\d.]+" 5\d\d\b
  unreachable:
    - connection (refused|timed out)|i/o timeout|no route to host|ECONNREFUSED|ETIMEDOUT|(connect|connection|dial) ?timeout|Client\.Timeout|deadline exceeded|server selection (error|timeout)
    - no such host|server misbehaving|ENOTFOUND|EAI_AGAIN|name resolution|name or service not known|UnknownHostException|host not found in upstream
    - (can.?t|cannot|could not|unable to|failed to) (connect|reach|contact)\b|communications link failure|could not be established|available brokers|no reachable servers
    - 'etcdserver: (request timed out|leader changed|no leader)'
  # A title leaves these out, but for their first group. Each is tried once, in this order.
  framing:
    - '^\d{4}[-/]\d\d[-/]\d\d[ T][\d:.,]+Z? +'
    - '^(?:#\d+ |\d+#\d+:(?: \*\d+)? |\d+ --- )?(?:\[[^\]]{1,60}\] ?)*(?:[\w/-]+\.go \d+:\s)?' # threads, loggers and sources
    - '^(?-i:[a-z]\w*(?:\.[a-z]\w*)+\.[A-Z][\w$]*(?:\.[a-z]\w*)?(?:\s+[-:])? )' # a Java class, but not an exception with its colon
    - '^(?-i:[A-Z]\w+(?:Degraded|Available|Progressing)):\s' # the controller of an OpenShift operator
    - ', client: \S+, server: .*' # nginx
    - '([^:,\s])(?: [\w.-]+=(?:"[^"]*"|[^\s"]+)){2,}$'
    - '\b(refused|denied|timeout|timed out|exceeded|found|failed|directory|peer|EOF) [\w.-]+=(?:"[^"]*"|[^\s"]+)$'

# Records that repeat old errors, which a rule with "firsthand" does not count.
hearsay:
  - is:event,state
  - '"Status for clusteroperator"'
  - '"Event(v1.ObjectReference"'
  - LastFailedRevisionErrors
