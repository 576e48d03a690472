# What objects said of themselves at collection. Other rules take the state records of their own troubles, such as a crash loop's.
version: 1

findings:
  - id: version-change
    match: is:state field.aspect:version field.status:Started
    ends: is:state field.aspect:version field.status:Completed,Partial
    values:
      version: field.version
      what: ['field.reason /Install|Upgrade/']
    per: version
    group: version
    lasting: true
    unexpected: true
    impact: context
    title: '{what}: version {version}[, for {duration}]'
    advice: Restarts, refused connections and Degraded operators are usual meanwhile. They are alarms only if they outlast it.

  - id: broken-reference
    match: is:state severity:error field.aspect:reference -field.reason:NoReadyPods,QuotaExhausted
    values: &statement
      cause: quote text
      reason: field.reason
      target: field.target
    per: [object, reason, target]
    group: [controller, reason, target]
    scope: object
    explains: [container-create, mount-blocked, mount-timeout, image-pull, unschedulable, probe-failing, probe-kill, not-ready, crash-loop, volume-provisioning, provisioner-absent, creation-refused]
    title: '{cause}'
    advice: Create what is named, or mend the name.
    advice_if:
      - match: field.reason:NoPodsSelected
        advice: The service has no endpoints. Make its selector and the pods' labels agree, or start the pods.
      - match: field.reason:TargetPortMismatch,ServicePortNotFound,ProbePortMismatch
        advice: Make the port agree with the one on which the program listens.
      - match: field.reason:NoStorageClass,StorageClassNotFound,NoMatchingVolume
        advice: The claim stays Pending until a class provisions it, or a volume matches its class, size and access modes.

  - id: container-failed
    match: is:state severity:error field.aspect:terminated field.restarts:0 -field.reason:OOMKilled
    per: pod
    group: workload
    covered_by: crash-loop
    remember: 6h
    follows: [api-unreachable, etcd-no-quorum, etcd-slow-disk, etcd-slow, etcd-very-slow, datastore-slow]
    trace: crash
    title: '{workload} failed[ on {node}][, in container {container}][: {cause}]'
    advice: Mend what makes the container exit.

  # It runs now, but may be only between two crashes.
  - id: container-restarting
    match: is:state severity:warning field.aspect:terminated field.restarts>=2 -field.reason:OOMKilled,Unknown
    per: pod
    group: workload
    values: {restarts: field.restarts}
    remember: 1h
    most: 5
    covered_by: [crash-loop, probe-kill]
    trace: crash
    guess: true
    title: '{workload} restarted {restarts:max} times[ on {node}][, in container {container}][; last: {cause}]'
    advice: Mend what makes the container exit.

  - id: not-ready
    match: [is:state severity:error field.aspect:unready, 'is:state severity:error field.reason:PodInitializing']
    values:
      cause: field.message
    per: pod
    group: workload
    covered_by: [probe-failing, crash-loop]
    trace: probe
    title: '{workload} runs but does not become ready[ on {node}][, in container {container}][: {cause}]'
    advice: The pod gets no traffic meanwhile. Read the container's log, and what its readiness probe asks for.
    advice_if:
      - match: [field.init:true, field.reason:PodInitializing]
        advice: An init container has not finished. Its log says what it waits for.

  - id: not-scheduled
    match: is:state severity:error field.reason:NotScheduled
    values:
      scheduler: field.scheduler
      cause: quote text
    per: pod
    group: scheduler
    title: No scheduler has looked at {workload}[ for {duration}][, which asks for {scheduler}]
    advice: The pod has no node, no condition and no event. See whether that scheduler exists, runs, and holds its lease.

  - id: node-unhealthy
    match: is:state severity:error field.kind:Node -field.type:Ready
    values: &own-words
      cause: [quote field.message, quote text]
      statement: text
      kind: field.kind
      name: field.name
      reason: [field.type, field.reason]
      why: field.reason
    per: [node, reason]
    group: reason
    covered_by: node-pressure
    about: Node
    scope: node
    explains: pod-evicted
    impact: cluster
    title: '{statement:first}'
    advice: The node's condition names what it lacks. Read its journal from a few minutes before that began.

  - id: operator-unhealthy
    match: is:state severity:error field.kind:ClusterOperator
    values: *own-words
    per: name
    group: object
    about: ClusterOperator
    follows: drain-blocked
    impact: control-plane
    title: '{statement:first}'
    advice: The message names the controller that failed, and often what it waits for. Read the operator's log from a few minutes earlier.

  - id: machines-unhealthy
    match: is:state severity:error field.kind:ClusterVersion,MachineConfigPool,Machine
    values: *own-words
    per: object
    group: [kind, reason]
    follows: drain-blocked
    impact: control-plane
    title: '{statement:first}'
    advice: The message names the operator, node or machine that holds it up.

  - id: etcd-member-unhealthy
    match: is:state severity:error field.kind:EtcdMember
    values: *own-words
    per: [object, reason]
    group: reason
    impact: cluster
    title: '{statement:first}'
    advice: Read that member's log, and check its node and disk. Three members can lose one.

  - id: alert-firing
    match: is:state severity:error field.kind:Alert
    values: *own-words
    per: object
    group: reason
    guess: true
    title: '{statement:first}'
    advice: The alert's runbook says what to check.

  # Custom resources say "not ready" of much that nobody uses, so they rank after what is known to matter.
  - id: resource-unhealthy
    match: is:state severity:error -field.kind:Pod,Deployment,DeploymentConfig,StatefulSet,DaemonSet,ReplicaSet,ReplicationController,Service,PersistentVolumeClaim
    fallback: true
    guess: true
    values: *own-words
    per: object
    group: [kind, reason, why]
    title: '{statement:first}'
    advice: Read the object's events, and the log of the controller that looks after it.
    advice_if:
      - match: field.kind:CertificateSigningRequest
        advice: Approve the request if it is genuine, and find why nothing did.
      - match: field.aspect:deleting
        advice: &finalizers Its finalizers name the controllers that have not let go of it. See whether those are running.

  - id: object-unhealthy
    match: is:state severity:error field.kind:Pod,Deployment,DeploymentConfig,StatefulSet,DaemonSet,ReplicaSet,ReplicationController,Service,PersistentVolumeClaim
    fallback: true
    values: *own-words
    per: object
    group: controller
    title: '{statement:first}'
    advice: Read the object's events, and the log of the controller that looks after it.
    advice_if:
      - match: field.aspect:deleting
        advice: *finalizers
      - match: field.aspect:replicas
        advice: Look at its pods. If it has too few, its events say why they could not be created.

  # An object has one such record, which is below the count: so this is told only where little else is wrong.
  - id: not-ready-yet
    match: is:state severity:warning field.current:true field.type:Ready field.status:False field.message:* -field.kind:Pod
    fallback: true
    values: *own-words
    per: object
    group: [kind, why]
    count: 2
    lasting: true
    unexpected: true
    title: '{statement:first}'
    advice: It may only need more time. If it stays so, read its events, and the log of the controller that looks after it.

# The operators that an OpenShift operator cannot be well without, the likeliest cause first.
operators:
  authentication: [ingress, kube-apiserver, openshift-apiserver]
  console: [ingress, authentication]
  ingress: [network, dns, machine-api]
  dns: network
  monitoring: [network, ingress]
  image-registry: [network, storage, cloud-credential]
  openshift-apiserver: [network, etcd, kube-apiserver]
  kube-apiserver: etcd
  kube-controller-manager: kube-apiserver
  kube-scheduler: kube-apiserver
  openshift-samples: [openshift-apiserver, image-registry]
  operator-lifecycle-manager-packageserver: [network, kube-apiserver]
  control-plane-machine-set: machine-api
  cluster-autoscaler: machine-api

# Pods on which others depend. Any trouble of theirs explains the findings named.
providers:
  - id: pod-network
    match: &network-plugins pod:calico-node*,canal-*,cilium-*,*flannel*,weave-net*,ovnkube-node*,sdn-*,ovs-*,multus-*,aws-node-*,kindnet*,antrea-agent*,kube-router*,kube-ovn-cni*,rke2-canal*,azure-cns*
    scope: node
    explains: [network-not-ready, sandbox-failure, node-not-ready, name-not-resolved]

  - id: pod-network-for-new-pods
    match: *network-plugins
    scope: node
    explains: object-unhealthy
    for: field.reason:ContainerCreating

  - id: nodes
    match: is:state field.kind:Node
    explains: unschedulable
    for: /node\.kubernetes\.io\/(not-ready|unreachable|\w+-pressure|network-unavailable)/

  - id: cloud-controller
    match: pod:*cloud-controller*,*cloud-provider*,*-ccm-*,*-cpi-*
    explains: unschedulable
    for: '"node.cloudprovider.kubernetes.io/uninitialized"'

  - id: device-plugin
    match: pod:*device-plugin*,nvidia-driver*,nvidia-container-toolkit*
    explains: unschedulable
    for: /Insufficient [\w.-]+\/\w/

  - id: service-proxy
    match: pod:kube-proxy*
    scope: node
    explains: [api-unreachable, name-not-resolved, sandbox-failure]

  - id: etcd
    match: pod:etcd-* -pod:*guard*,*operator*
    explains: [api-unreachable, local-api-unreachable, etcd-unreachable, etcd-peer-unreachable, etcd-member-unhealthy]

  - id: etcd-for-api
    match: pod:etcd-* -pod:*guard*,*operator*
    scope: node
    explains: crash-loop
    for: pod:kube-apiserver-* -pod:*guard*,*operator*

  - id: dns
    match: pod:*coredns*,kube-dns*,dns-default*,node-local-dns*
    explains: name-not-resolved

  - id: scheduler
    match: pod:*kube-scheduler-* -pod:*guard*,*operator*
    explains: not-scheduled

  - id: api
    match: pod:kube-apiserver-* -pod:*guard*,*operator*
    explains: [api-unreachable, local-api-unreachable]

  - id: metrics
    match: pod:*metrics-server*,prometheus-adapter*
    explains: [autoscaler-blind, api-extension-down]

  - id: storage-driver
    match: pod:*csi*,*provisioner*
    explains: [provisioner-absent, driver-absent, volume-stuck, mount-timeout]
