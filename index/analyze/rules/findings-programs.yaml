# Trouble that a program reports of itself.
version: 1

findings:
  - id: leader-lost
    match: '"failed to renew lease","Failed to renew lease","leader election lost","leaderelection lost"'
    firsthand: true
    ends: '"successfully acquired lease"'
    per: program
    gap: 2m
    demote: pod-stopping
    follows: [api-unreachable, local-api-unreachable]
    title: '{program} lost the leader lease'
    advice: A leader that cannot renew its lease exits, and its work waits for the next one. The cause is nearly always the API server or etcd.

  - id: panic
    match:
      - 'severity:fatal /^(panic|fatal error): /'
      - '"Observed a panic","http: panic serving"'
    except: '"abort Handler"'
    firsthand: true
    values:
      cause: [field.panic, 'text /^(?:panic|fatal error): (.*)/', 'text /(?:Observed a panic|panic serving \S+): (.*)/', text]
    per: [pod, cause]
    group: [program, cause]
    gap: 1h
    covered_by: [leader-lost, crash-loop]
    title: '{program} panicked[ {times}][ on {node}]: {cause}'
    aside: 'panic: {cause}'
    advice: The first frames of the stack trace show where. Search the program's issues for them.

  - id: fatal
    match: severity:fatal
    except: '/^(panic|fatal error): /'
    firsthand: true
    per: [pod, cause]
    group: [program, cause]
    gap: 1h
    demote: [pod-stopping, node-start]
    covered_by: [leader-lost, crash-loop, kubelet-crash]
    follows: api-unreachable
    title: '{program} stopped with a fatal error[ {times}][ on {node}]: {cause}'
    aside: 'fatal error: {cause}'
    advice: Read the records just before it in the same log.

  - id: operator-degraded
    match: '"Degraded changed from False to True","Degraded changed from Unknown to True","Degraded set to True" clusteroperator/'
    ends: '"Degraded changed from True to False" clusteroperator/'
    values:
      operator: 'message /clusteroperator/([\w-]+)/'
      reason: 'message /Degraded (?:changed from \w+|set) to True \(\\*"(.*?)(?:\\+n|\\*"\))/'
    per: operator
    group: operator
    lasting: true
    gap: 15m
    impact: control-plane
    title: 'Operator {operator} was Degraded[ for {duration}][: {reason:first}]'
    advice: The reason names the operator's controller that failed. Read the operator's log from a few minutes earlier.

  - id: certificate
    match: >-
      "x509: certificate has expired","x509: certificate signed by unknown","x509: certificate is valid for","tls: expired certificate"
    firsthand: true
    values:
      cause: 'message /(x509: certificate (?:has expired or is not yet valid|signed by unknown authority|is valid for [^"\\]*)|tls: expired certificate)/'
    per: [pod, cause]
    group: cause
    count: 3
    quiet: 5m
    demote: node-start
    title: '{program}[ on {node}] failed to verify a certificate[ for {duration}]: {cause}'
    briefly: '{program}[ on {node}] briefly failed to verify a certificate: {cause}'
    advice: Check the certificate's dates against the node's clock, its names, and whether the client has the CA that signed it.

  - id: webhook-failing
    match: '"failed calling webhook"'
    except: ['"Status for clusteroperator"', '"failing open"']
    values:
      webhook: 'message /calling webhook \\*"([^"\\]+)/'
    per: webhook
    group: webhook
    count: 3
    lasts: 1m
    quiet: 5m
    follows: api-unreachable
    impact: control-plane
    title: 'Admission webhook {webhook} could not be called[ for {duration}][: {cause}]'
    advice: The requests that it guards are refused meanwhile. Check the webhook's pods, service and certificate.

  - id: quota
    match:
      - '"exceeded quota","quota exceeded",QuotaExceeded,QUOTA_EXCEEDED,QuotaReached,VcpuLimitExceeded,InstanceLimitExceeded'
      - '"has been reached","exceeding approved" quota'
    except: ['"disk quota"', '"Status for clusteroperator"']
    ends: '"launched nodeclaim","launched machine"'
    values:
      cause: ['field.error /([^,:]*[Qq]uota[^(]*)/', 'field.err /([^,:]*[Qq]uota[^(]*)/', 'message /(exceeded quota: [^,"]+|exceeding approved .*? quota|Quota \S+ exceeded|Quota exceeded[^."]*|\w+LimitExceeded)/']
    per: pod
    group: program
    gap: 30m
    quiet: 30m
    title: 'A quota refused what {program} asked for[, holding it up for {duration}][: {cause}]'
    advice: Raise the quota, free some of it, or ask for another size or region.

  - id: registry-auth
    match:
      - '"in auth config","no basic auth credentials","pull access denied","unauthorized: authentication required","failed to authorize: failed to fetch" severity>=debug'
    except: '"Error syncing pod"'
    values:
      cause: ['field.error', 'field.err', 'text /reason: ''\w+'' (.*)/', text]
    per: pod
    count: 2
    gap: 10m
    quiet: 6m
    covered_by: image-pull
    title: 'Registry authentication failed[ for {pod}]: {cause}'
    advice: Check that the pull secret exists in the pod's namespace, names this registry, and holds a user name and a password that are still valid.

  - id: volume-provisioning
    match: '"ProvisioningFailed","failed to provision volume","failed to create provisioner","Operation for \"provision-"'
    values:
      cause: [field.message, field.err, 'text /(?:Error|ProvisioningFailed): (.*)/', text]
    count: 2
    gap: 10m
    quiet: 6m
    title: 'Volumes could not be provisioned[ for {duration}]: {cause}'
    advice: Claims stay Pending and their pods cannot start. Check the storage class, its provisioner, and the provisioner's access to the cloud.

  - id: test-failed
    match:
      - 'severity>=error "FAIL: ","[FAILED]","[FAIL]","[PANICKED]"'
      - 'severity:unknown "--- FAIL: ","[Fail] "'
    values:
      cause: ['message /--- FAIL: (\S+)/', 'message /\[(?:FAIL|Fail)\] (.*)/', 'text /^(?:\S*FAIL\S* )?(.*?)(?: Full Stack Trace|\n|$)/']
    gap: 6h
    impact: workload
    title: 'Tests failed: {cause}'
    advice: A failed test is usually a symptom. Look at the other findings from the same minutes.

  # For programs that no rule knows.
  - id: recurring-error
    match: [field.error:*, field.err:*]
    except:
      - component:kubelet
      - is:audit
      - '"the object has been modified","context canceled"'
      - field.err:<nil>,null,nil,"" OR field.error:<nil>,null,nil,""
    fallback: true
    firsthand: true
    per: [program, cause]
    group: cause
    count: 3
    lasts: 5s
    gap: 15m
    quiet: 5m
    most: 5
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    impact: workload
    title: '{program} kept failing[ for {duration}]: {cause}'
    advice: No rule knows this error. Among errors that recur together, the earliest is the likeliest cause.
