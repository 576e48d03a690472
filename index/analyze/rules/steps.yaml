# The steps of a pod's story. A record belongs to the first step that matches it.
version: 1

steps:
  - id: scheduled
    match: '"Successfully assigned" is:event'
    values: {target: 'text / to (\S+)/'}
    text: scheduled[ to {target}]

  - id: unschedulable
    match: ['"FailedScheduling: " is:event', is:state field.type:PodScheduled field.status:False]
    values:
      cause: ['quote error /(\d+\/\d+ nodes are available: .*?)(?:\.? preemption:|\.?$)/', quote field.message, 'quote text /FailedScheduling: (.*)/']
    repeats: true
    trouble: true
    text: 'could not be scheduled[: {cause}]'

  - id: added
    match: '"SyncLoop ADD","SyncLoop (ADD"'
    text: added to the kubelet[ on {node}]

  - id: mount-failing
    match: '"MountVolume.SetUp failed","MountVolume.MountDevice failed","AttachVolume.Attach failed"'
    values:
      cause: ['text /(?s) : (.*)/', error]
    per: volume
    repeats: true
    trouble: true
    text: 'volume {volume} could not be mounted[: {cause}]'

  - id: mount-timed-out
    kind: mount-failing
    match: '"unmounted volumes","Unable to mount volumes for pod" "timed out waiting","deadline exceeded"'
    repeats: true
    trouble: true
    text: timed out waiting for volumes[ ({volume})]

  - id: mounted
    match: '"MountVolume.SetUp succeeded"'
    text: mounted {volume}

  - id: network-not-ready
    match: '"network is not ready"'
    repeats: true
    trouble: true
    text: waiting for the node's network

  - id: sandbox-failing
    match: ['"with CreatePodSandboxError"', '"Failed to create pod sandbox" is:event']
    values:
      cause: ['error /(?s)(.*?)(?:\\+n|\n)?'': StdinData/', error]
    repeats: true
    trouble: true
    text: 'the sandbox could not be created[: {cause}]'

  - id: pull-failing
    match: ['"with ErrImagePull","with ImagePullBackOff"', '"Failed to pull image","Back-off pulling image" is:event']
    values:
      cause: ['error /with ErrImagePull: "(.*?)"(?:, failed to |\]?$)/', 'text /Failed to pull image "[^"]*": (.*)/']
    per: container
    repeats: true
    trouble: true
    text: 'the image[ of {container}] could not be pulled[: {cause}]'

  - id: create-failing
    match: '"with CreateContainerError","with CreateContainerConfigError","with RunContainerError"'
    values:
      cause: 'error /Error: "(.*?)(?:\\n)?"(?:, failed to |\]?$)/'
    per: container
    repeats: true
    trouble: true
    text: 'container {container} could not be created[: {cause}]'

  - id: started
    match: ['"SyncLoop (PLEG)" ContainerStarted', '"Started: Started container","Started: Container started" is:event']
    per: [container_id, container]
    text: container {container} started

  - id: probe-failing
    match: ['"Probe failed" field.probeType:*', '"\" failed (failure)" "probe for"', '"probe failed:" is:event Unhealthy']
    values:
      cause: [field.output, 'text /(?:probe failed|\(failure\)): (.*)/']
    per: [container, probe]
    repeats: true
    trouble: true
    text: '{probe} probe[ of {container}] failed[: {cause}]'

  - id: startup-passed
    match: '"SyncLoop (probe)" field.status:started'
    text: startup probe passed

  - id: ready
    match: '"SyncLoop (probe)" field.status:ready'
    text: ready

  - id: back-off
    match: ['"with CrashLoopBackOff"', is:state field.reason:CrashLoopBackOff, '"Back-off restarting failed container" is:event']
    per: container
    repeats: true
    trouble: true
    text: container {container} is crash-looping, and waits to be restarted

  - id: evicted
    match: ['" is evicted successfully"', '"Evicted: " is:event']
    trouble: true
    text: evicted by the kubelet

  - id: out-of-memory
    match: '"Memory cgroup out of memory","oom-kill:constraint","TaskOOM event"'
    trouble: true
    text: the kernel killed a process for lack of memory

  - id: deleted
    match: '"SyncLoop DELETE","SyncLoop (DELETE"'
    repeats: true
    text: deletion requested through the API

  - id: killed-by-probe
    kind: killed
    match: &kill '"Killing container" "grace period"'
    during: probe-kill-requested
    per: container_id
    trouble: true
    text: container {container} killed by the kubelet, for failing its probe

  - id: killed-on-deletion
    kind: killed
    match: *kill
    during: pod-stopping
    values: {grace: field.gracePeriod}
    per: container_id
    text: container {container} told to stop because the pod was deleted[, with {grace}s of grace]

  - id: killed
    match: [*kill, '"Killing: Stopping container" is:event']
    per: [container_id, container]
    text: container {container} told to stop by the kubelet

  - id: probe-kill-event
    kind: killed
    match: '"probe, will be restarted" is:event'
    per: container
    trouble: true
    text: container {container} killed by the kubelet, for failing its {probe} probe

  - id: exited-cleanly
    kind: exited
    match: '"(PLEG): container finished" field.exitCode:0'
    per: container_id
    text: container {container} exited with code 0

  - id: exited-after-grace
    kind: exited
    match: '"(PLEG): container finished" field.exitCode:137'
    during: kill-requested
    per: container_id
    text: container {container} exited with code 137, killed when its grace period ran out

  - id: exited-as-asked
    kind: exited
    match: &exit '"(PLEG): container finished"'
    during: kill-requested
    per: container_id
    text: container {container} exited with code {exit_code}, as asked

  - id: exited
    match: *exit
    per: container_id
    trouble: true
    text: container {container} exited with code {exit_code}, unasked

  # Without the kubelet's log, the pod's object has the last exit of each container.
  - id: exit-in-status
    kind: exited
    match: is:state field.aspect:terminated field.exitCode:0 -field.reason:OOMKilled
    per: [container_id, container]
    text: container {container} exited with code 0

  - id: failure-in-status
    kind: exited
    match: is:state field.aspect:terminated
    per: [container_id, container]
    trouble: true
    text: container[ {container}] exited[ with code {exit_code}]

  # Older kubelets give no exit code.
  - id: stopped
    match: '"pleg.PodLifecycleEvent" ContainerDied'
    per: container_id
    text: container {container} stopped

  - id: manifest-removed
    kind: removed
    match: ['"SyncLoop REMOVE" field.source:file', '"SyncLoop (REMOVE, \"file\")"']
    text: its manifest was removed or replaced

  - id: removed
    match: '"SyncLoop REMOVE","SyncLoop (REMOVE"'
    text: removed from the API

  - id: cleaned-up
    match: '"Cleaned up orphaned pod volumes dir"'
    text: its volumes were cleaned up

  # Whatever else the pod's events and its object say is wrong.
  - id: warning
    match: 'is:event severity>=warning -"Failed: Error: "'
    values: {reason: field.reason, cause: quote text}
    per: reason
    repeats: true
    trouble: true
    text: '{cause}'

  - id: unhealthy
    match: is:state severity>=warning field.current:true
    values: {cause: 'quote text /^Pod \S+?:? (.*)/'}
    per: [container, cause]
    trouble: true
    text: '{cause}'
