# Containers that do not start, or do not keep running. Without an impact, a rule ranks by whose pod it is.
version: 1

findings:
  - id: crash-loop
    match:
      - '"with CrashLoopBackOff" "Error syncing pod"'
      - '"Back-off restarting failed container" is:event'
      - is:state severity:error field.reason:CrashLoopBackOff
      - is:state severity:error field.aspect:terminated -field.restarts:0 -field.reason:OOMKilled
    trace: crash
    per: pod
    group: workload
    lasts: 20s
    gap: 6m
    quiet: 3m
    demote: [pod-stopping, node-start]
    follows: [container-out-of-memory, probe-kill, api-unreachable]
    scope: object
    title: '{workload} crash-looped[ for {duration}][ on {node}][, in container {container}][: {cause}]'
    briefly: '{workload} had to be restarted[ on {node}][, in container {container}][: {cause}]'
    advice: Mend what makes the container exit. The kubelet goes on restarting it, with pauses of up to five minutes.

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
    follows: [crash-loop, api-unreachable]
    trace: probe
    title: '{probe} probe of {workload} failed[ for {duration}][ on {node}][: {cause}]'
    advice: Until a startup or readiness probe passes, the pod gets no traffic. Read the container's own log from the first failure.
    advice_if:
      - match: '"connection refused"'
        advice: Nothing listens on the probe's port. Compare it with the port and address that the program uses, and with how long it takes to start.
      - match: '"statuscode: 404","statuscode: 401","statuscode: 403"'
        advice: The program answers, but not at the probe's path or not without credentials. Mend the probe.
      - match: '"deadline exceeded","Client.Timeout","timed out"'
        advice: The program answers too slowly, or the node cannot reach the pod. Check its CPU limit and the probe's timeout.

  - id: probe-kill
    match: '"probe, will be restarted"'
    per: pod
    group: [workload, probe]
    gap: 10m
    quiet: 5m
    demote: pod-stopping
    covered_by: probe-failing
    scope: object
    remember: 1h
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
    trace: crash
    title: '{workload} exited[ {times}][ with code {exit_code}][ on {node}] without being asked to stop[: {cause}]'
    aside: it exited[ {times}] with code {exit_code}
    advice: The container ended by itself. Its last error, or its termination message, says why.
    advice_if:
      - match: field.exitCode:137
        advice: Code 137 is a SIGKILL that the kubelet did not ask for. The kernel's log says whether memory ran out.
      - match: field.exitCode:139,134,132
        advice: The program crashed on a signal (139 a segmentation fault, 134 an abort, 132 an illegal instruction). Suspect its build, or the node's CPU.
      - match: field.exitCode:126,127
        advice: The command was not found in the image (127), or could not be run (126).

  - id: container-create
    match:
      - '"with CreateContainerError","with CreateContainerConfigError","with RunContainerError","with PostStartHookError" "Error syncing pod"'
      - '"Failed: Error: " is:event -ErrImage -ImagePullBackOff -InvalidImageName'
      - '"FailedPostStartHook: " is:event'
      - is:state severity:error field.reason:CreateContainerError,CreateContainerConfigError,RunContainerError,PostStartHookError
    values:
      cause: ['error /Error: "(.*?)(?:\\n)?"(?:, failed to |\]?$)/', 'text /Failed: Error: (.*)|FailedPostStartHook: (.*)/', field.message]
    per: pod
    group: cause
    quiet: 3m
    demote: [pod-stopping, node-joining]
    follows: api-unreachable
    title: 'A container of {workload} could not be created[ for {duration}][ on {node}][: {cause}]'
    advice: The error names what is wrong in the pod's spec, or missing from its secrets, config maps or mounts.

  - id: pod-will-not-stop
    match:
      - '"with KillPodSandboxError","with KillContainerError" "Error syncing pod"'
      - '"FailedKillPod: " is:event'
    values:
      cause: ['error /Kill\w+Error: "(.*?)"(?:, failed to |\]?$)/', error]
    per: pod
    group: cause
    count: 3
    lasts: 3m
    quiet: 3m
    follows: [runtime-down, api-unreachable]
    title: '{workload} could not be stopped[ for {duration}][ on {node}][: {cause}]'
    advice: The pod stays Terminating. A sandbox that will not go points to the network plugin, and a container to a process stuck in I/O.

  - id: pod-evicted
    match:
      - '" is evicted successfully"'
      - '"Evicted: The node ","Evicted: Pod ephemeral","Evicted: Usage of","Evicted: Container" is:event'
      - is:state field.reason:Evicted
    values:
      cause: ['quote text /Evicted: ([^.]+)/', 'quote field.message /[^.]+/']
    per: pod
    group: node
    gap: 15m
    follows: node-pressure
    title: 'The kubelet[ on {node}] evicted {workload}[: {cause}]'
    advice: The node ran short of memory, disk or process IDs, or the pod passed its limit on local storage.

  - id: job-failed
    match: '"Job has reached the specified backoff limit","Job was active longer than specified deadline"'
    values:
      job: [field.name, field.object]
      cause: 'message /(Job (?:has reached|was active)[\w ]+(?:limit|deadline))/'
    per: job
    remember: 6h
    gap: 1h
    impact: workload
    title: 'Job[ {job}] failed: {cause}'
    advice: Read the log of the job's last pod. If there was none, see why it could not be created or scheduled.

  - id: static-pod-rollout
    match: ['"SyncLoop REMOVE" field.source:file', '"SyncLoop (REMOVE, \"file\")"']
    per: pod
    group: workload
    gap: 1h
    impact: context
    title: Static pod {workload} was replaced[ {times}][ on {node}]
    advice: A rollout stops one replica at a time. Failed probes and refused connections on that node are usual meanwhile.
