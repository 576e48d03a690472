# Trouble with pods. Without an impact, a rule ranks by whose pod it is.
version: 1

findings:
  - id: crash-loop
    match:
      - '"with CrashLoopBackOff" "Error syncing pod"'
      - '"Back-off restarting failed container" is:event'
    per: pod
    group: workload
    lasts: 20s
    gap: 6m
    quiet: 3m
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    title: '{workload} crash-looped[ for {duration}][ on {node}][, in container {container}]'
    briefly: '{workload} had to be restarted[ on {node}][, in container {container}]'
    advice: The end of the container's previous log says why it exits.

  - id: probe-failing
    match:
      - '"Probe failed" field.probeType:*'
      - '"\" failed (failure)" "probe for"'
      - '"probe failed:" is:event Unhealthy'
    ends: '"SyncLoop (probe)" field.status:ready,started'
    values:
      cause: [field.output, 'text /(?:probe failed|\(failure\)): (.*)/']
    per: [pod, probe]
    group: [workload, probe]
    count: 6
    lasts: 2m
    gap: 90s
    quiet: 2m
    demote: [pod-stopping, rollout]
    follows: api-unreachable
    title: '{probe} probe of {workload} failed[ for {duration}][ on {node}][: {cause}]'
    advice: Until a startup or readiness probe passes, the pod gets no traffic. Read the container's own log from the first failure.

  - id: probe-kill
    match: '"probe, will be restarted"'
    per: pod
    group: [workload, probe]
    gap: 10m
    quiet: 5m
    demote: pod-stopping
    covered_by: probe-failing
    follows: api-unreachable
    title: The kubelet killed {workload}[ {times}][ on {node}] for failing a {probe} probe[, in container {container}]
    aside: killed[ {times}] by the {probe} probe
    advice: Find why the container stopped answering, or give the probe more time if the container is only slow.

  - id: unasked-exit
    match: '"(PLEG): container finished" -field.exitCode:0'
    per: pod
    group: workload
    gap: 10m
    unless: kill-requested
    demote: [pod-stopping, node-start]
    covered_by: [crash-loop, leader-lost, panic, fatal, container-out-of-memory]
    follows: api-unreachable
    title: '{workload} exited[ {times}][ with code {exit_code}][ on {node}] without being asked to stop'
    aside: it exited[ {times}] with code {exit_code}
    advice: >-
      Read the end of the container's previous log. Code 137 is a SIGKILL from outside the kubelet:
      the kernel's log will say whether memory ran out.

  - id: mount-blocked
    match:
      - '"MountVolume.SetUp failed","MountVolume.MountDevice failed","MountVolume.WaitForAttach failed","MountVolume.NewMounter initialization failed"'
      - '"AttachVolume.Attach failed","Multi-Attach error for volume"'
    ends: '"MountVolume.SetUp succeeded"'
    values:
      cause: ['text /(?s) : (.*)/', error]
    per: [pod, volume]
    group: cause
    lasts: 1m
    quiet: 5m
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    title: '{workload} waited[ {duration}][ on {node}] for a volume mount[ ({volume})][: {cause}]'
    advice: A pod cannot start until every volume is mounted. Supply what the error names; the kubelet retries every two minutes.

  # The kubelet says this after two minutes, and may say nothing else of a volume that is never attached.
  - id: mount-timeout
    match: '"Unable to attach or mount volumes","Unable to mount volumes for pod" "timed out waiting","deadline exceeded"'
    per: pod
    group: workload
    quiet: 5m
    demote: pod-stopping
    covered_by: mount-blocked
    follows: api-unreachable
    title: '{workload} timed out[ {times}][ on {node}] waiting for a volume mount[ ({volume})]'
    advice: Look at the volume's attachment, and at the logs of its CSI driver and of the controller manager.

  - id: image-pull
    match:
      - '"with ErrImagePull","with ImagePullBackOff","with InvalidImageName","with ErrImageNeverPull" "Error syncing pod"'
      - '"Failed to pull image","Back-off pulling image" is:event'
    ends: '"Successfully pulled image" is:event'
    values:
      cause: ['error /with (?:ErrImagePull|InvalidImageName|ErrImageNeverPull): "(.*?)"(?:, failed to |\]?$)/', 'text /Failed to pull image "[^"]*": (.*)/']
    per: pod
    lasts: 10s
    group: cause
    gap: 6m
    quiet: 3m
    demote: pod-stopping
    follows: api-unreachable
    title: 'Image pulls of {workload} failed[ for {duration}][ on {node}][: {cause}]'
    briefly: 'An image pull of {workload} failed[ on {node}][: {cause}]'
    advice: &pull-advice Check the image's name and tag, the pull secret, and the way from the node to the registry.

  # The runtime's side of a pull names no pod, so it counts only where the kubelet's is missing.
  - id: runtime-pull
    match: severity>=error "PullImage from image service failed","failed to pull and unpack image","Failed to pull image"
    except: ['pod:*', is:event, '"context canceled"']
    values:
      image: [field.image, 'message /(?:PullImage|image) \\*"([^"\\]+)/']
    per: [node, image]
    group: image
    lasts: 10s
    gap: 6m
    quiet: 6m
    unless: pod-pull-failed
    follows: api-unreachable
    impact: workload
    title: 'Pulls of image {image} failed[ for {duration}][ on {node}][: {cause}]'
    briefly: 'A pull of image {image} failed[ on {node}][: {cause}]'
    advice: *pull-advice

  - id: sandbox-failure
    match:
      - '"with CreatePodSandboxError" "Error syncing pod"'
      - '"Failed to create pod sandbox" is:event'
      - severity>=error "Failed to create sandbox for pod","RunPodSandbox for " pod:*
    values:
      cause: ['error /(?s)(.*?)(?:\\+n|\n)*'': StdinData/', error]
    per: pod
    group: cause
    lasts: 5s
    quiet: 3m
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    title: '{workload} could not get a pod sandbox[ for {duration}][ on {node}][: {cause}]'
    briefly: '{workload} failed to get a pod sandbox at the first try[ on {node}][: {cause}]'
    advice: This is nearly always the network plugin. Read its log on that node at the same time.

  - id: container-create
    match:
      - '"with CreateContainerError","with CreateContainerConfigError","with RunContainerError","with PostStartHookError" "Error syncing pod"'
      - '"Failed: Error: " is:event -ErrImage -ImagePullBackOff -InvalidImageName'
    values:
      cause: ['error /Error: "(.*?)(?:\\n)?"(?:, failed to |\]?$)/', 'text /Failed: Error: (.*)/']
    per: pod
    group: cause
    quiet: 3m
    demote: [pod-stopping, node-joining]
    follows: api-unreachable
    title: 'A container of {workload} could not be created[ for {duration}][ on {node}][: {cause}]'
    advice: The error names what is wrong in the pod's spec, or missing from its secrets, config maps or mounts.

  - id: pod-evicted
    match:
      - '"pod is evicted successfully"," is evicted successfully"'
      - '"Evicted: The node ","Evicted: Pod ephemeral","Evicted: Usage of","Evicted: Container" is:event'
    values:
      cause: 'text /Evicted: ([^.]+)/'
    per: pod
    group: node
    gap: 15m
    title: 'The kubelet[ on {node}] evicted {workload}[: {cause}]'
    advice: The node ran short of memory, disk or process IDs, or the pod passed its limit on local storage.

  - id: unschedulable
    match: '"nodes are available" FailedScheduling,"Unable to schedule pod"'
    ends: '"Successfully assigned","Successfully bound pod to node"'
    values:
      cause: 'message /nodes are available: (.*?)(?:\. preemption|\.?"|\.? reason=|$)/'
    per: pod
    group: cause
    lasts: 5m
    gap: 30m
    quiet: 30m
    demote: pod-stopping
    title: '{workload} could not be scheduled[ for {duration}][: {cause}]'
    advice: No node fits the pod. Add capacity, or loosen its requests, selectors, affinity or tolerations.

  - id: static-pod-rollout
    match: ['"SyncLoop REMOVE" field.source:file', '"SyncLoop (REMOVE, \"file\")"']
    per: pod
    group: workload
    gap: 1h
    impact: context
    title: Static pod {workload} was replaced[ {times}][ on {node}]
    advice: A rollout stops one replica at a time. Failed probes and refused connections on that node are usual meanwhile.
