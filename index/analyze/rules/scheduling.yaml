# Pods that are not created or placed, and nodes that are not added or drained.
version: 1

findings:
  - id: creation-refused
    match:
      - '"Error creating: " FailedCreate'
      - '"FailedCreate: create Pod","FailedCreate: create Claim" is:event'
      - '"is forbidden: ","denied the request" /(replica_set|daemon_controller|stateful_set|job_controller)\.go:/'
      - is:state severity:error field.type:ReplicaFailure
    values:
      owner: ['field.name /^(.+?)(?:-[bcdf-hj-np-tv-z2-9]{8,10})?$/', field.object, 'message /sync \\*"(\S+?)(?:-[bcdf-hj-np-tv-z2-9]{8,10})?\\*"/']
      where: field.namespace
      cause:
        - 'quote error /(exceeded quota: [^,]+, requested: [^ ]+[^ ,]|failed quota: .*|violates PodSecurity .*|unable to validate against any [\w ]+)/'
        - 'error /is forbidden: (.*)|(?:Error creating|failed error): (.*)/'
    per: [owner, where]
    group: [owner, where]
    count: 2
    lasts: 1m
    gap: 20m
    quiet: 20m
    follows: [webhook-failing, etcd-full, api-unreachable]
    title: 'Pods[ of {owner}][ in {where}] could not be created[ for {duration}]: {cause}'
    advice: The API refused them, so there is no pod to look at. Mend the template, or the quota, account or policy that the refusal names.
    advice_if:
      - match: quota
        advice: Raise the namespace's quota, free some of it, or set the requests and limits that it demands.
      - match: PodSecurity,"security context constraint"
        advice: The pod asks for more privilege than the namespace allows. Drop it from the template, or allow it there.
      - match: '"service account"'
        advice: Create the service account, or name one that exists.

  - id: unschedulable
    match:
      - '"nodes are available" FailedScheduling,"Unable to schedule pod"'
      - '"FailedScheduling: " is:event -"skip schedule deleting pod"'
      - is:state severity:error field.type:PodScheduled
    trace: scheduling
    ends: '"Successfully assigned","Successfully bound pod to node"'
    values:
      cause: ['quote error /nodes are available: (.*?)(?:\. not found|\.? preemption:|\.? no new claims|\.?$)/', 'text /FailedScheduling: (.*)/']
    per: pod
    group: cause
    lasts: 5m
    gap: 30m
    quiet: 30m
    demote: pod-stopping
    follows: no-capacity
    title: '{workload} could not be scheduled[ for {duration}][: {cause}]'
    advice: No node fits the pod. Add capacity, or loosen its requests, selectors, affinity or tolerations.
    advice_if:
      - match: '"unbound immediate","persistentvolumeclaim"'
        advice: The pod waits for its claim. See why the claim is not bound.
      - match: '"volume node affinity","available persistent volumes"'
        advice: Its volume is tied to a zone or node where the pod cannot run. Add a node there, or move the data.
      - match: Insufficient,"Too many pods"
        advice: No node has that much left to request. Lower the pod's requests, or add capacity.
      - match: '"free ports"'
        advice: Another pod holds its host port on every node that fits.
      - match: '"anti-affinity","topology spread","pod affinity"'
        advice: Its rules on other pods leave no node. Add a node, or make the rule a preference.
      - match: '"node affinity","node selector"'
        advice: No node that the pod may use has the labels that it asks for. Label a node, or mend the selector.
      - match: '"were unschedulable"'
        advice: Nodes are cordoned. Uncordon them once their maintenance is over.
      - match: taint
        advice: The pod does not tolerate the nodes' taints. Remove a taint that is there by mistake, or add the toleration.

  - id: pod-rejected
    match:
      - '"Pod admission denied" -field.reason:NodeShutdown'
      - '"UnexpectedAdmissionError","TopologyAffinityError","SysctlForbidden","Node didn''t have enough resource" is:event'
    values:
      cause: [field.message, 'text /: (.*)/']
    per: pod
    group: cause
    gap: 30m
    follows: node-pressure
    demote: node-start
    title: 'The kubelet[ on {node}] refused to run {workload}: {cause}'
    advice: The pod was placed on a node that cannot take it. Check the node's devices, resources and allowed sysctls.

  - id: quota
    match:
      - QuotaExceeded,QUOTA_EXCEEDED,VcpuLimitExceeded,InstanceLimitExceeded
      - '"exceeded quota","quota exceeded"'
      - severity>=warning quota /quota\b[^."]{0,60}\b(exceeded|reached|exhausted)|(exceed|insufficient)[^."]{0,60}\bquota/
    except: ['"disk quota","deadline exceeded"', '"Status for clusteroperator"', 'FailedCreate,ReplicaFailure', component:*/replica_set]
    ends: &node-added '"launched nodeclaim","launched machine"'
    values:
      cause:
        - 'quote message /(exceeded quota: [^,"]+, requested: [^ ]+[^ ,"])/'
        - 'field.error /([^,:]*[Qq]uota[^(]*)/'
        - 'field.err /([^,:]*[Qq]uota[^(]*)/'
        - 'message /(exceeded quota: [^,"]+|\w+LimitExceeded|(?:exceed[^."]*)?[Qq]uota[^."]*)/'
    per: pod
    group: program
    gap: 30m
    quiet: 30m
    title: '{program} hit a quota[ for {duration}][: {cause}]'
    advice: Raise the quota, free some of it, or ask for another size or region.

  - id: no-capacity
    match:
      - InsufficientInstanceCapacity,UnfulfillableCapacity,ZONE_RESOURCE_POOL_EXHAUSTED,ZonalAllocationFailed,SkuNotAvailable
      - '"Scale-up timed out for node group","failed to increase node group size","Scale-up failed for group"'
    ends: *node-added
    values:
      cause: ['message /((?:InsufficientInstanceCapacity|UnfulfillableCapacity): [^."]*(?:\.\w[^."]*)?|ZONE_RESOURCE\w+|ZonalAllocationFailed|SkuNotAvailable)/', error]
    gap: 30m
    quiet: 30m
    title: '{program} could not add a node[ for {duration}]: {cause}'
    says: while no node could be added
    advice: Allow more machine types or zones, and check the node group's limits and launch errors at the provider.

  - id: autoscaler-blind
    match:
      - '"FailedGetResourceMetric","FailedGetExternalMetric","FailedGetPodsMetric","FailedGetObjectMetric","FailedComputeMetricsReplicas"'
      - '"failed to compute desired number of replicas"'
    values:
      target: [field.name, 'message /listed metrics for \S+\/(\S+):/']
    per: target
    count: 5
    lasts: 5m
    quiet: 5m
    follows: api-extension-down
    guess: true
    impact: workload
    title: 'The autoscaler[ of {target}] had no metrics[ for {duration}]: {cause}'
    advice: It keeps the number of replicas as it is. Check the metrics server or adapter, and that every container has a request.

  - id: drain-blocked
    match: '"Cannot evict pod as it would violate the pod"'
    firsthand: true
    values:
      victim: 'message /evicting pods?\/?\s?\\*"([^"\\]+)/'
    per: victim
    group: victim
    count: 3
    lasts: 10m
    quiet: 5m
    impact: control-plane
    title: A drain was blocked[ for {duration}] by the disruption budget of pod[ {victim}]
    says: while a drain was blocked
    advice: The budget allows no disruption. Add a replica, mend the replicas that are not ready, or loosen the budget.
