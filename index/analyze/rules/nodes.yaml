# Trouble with a node's kubelet and container runtime.
version: 1

findings:
  - id: node-reboot
    match:
      - '/^-- (Boot [0-9a-f]{32}|Reboot) --$/ severity:unknown'
      - component:kernel "Linux version "
      - '"has been rebooted, boot id"'
    running: -is:event
    per: node
    gap: 10m
    demote: [orderly-shutdown, runtime-stopped, node-draining]
    scope: node
    impact: cluster
    title: '{node} rebooted'
    advice: Read the node's last records before the boot. Without a shutdown among them, suspect power, the hypervisor, a watchdog or a kernel panic.

  # k3s, RKE2, k0s and MicroK8s run the kubelet under a unit of their own.
  - id: kubelet-crash
    match:
      - '"failed to run Kubelet","Failed to start ContainerManager","failed to load kubelet config file","failed to load Kubelet config file"'
      - '"kubelet exited: ","failed to validate kubelet configuration","failed to parse kubelet flag"'
      - '".service: Main process exited" -status=0/ -status=15/ /\b(kubelet|k3s|k3s-agent|rke2-\w+|k0s\w+|daemon-kubelite)\.service/'
    values:
      cause: [field.err, 'text /failed to run Kubelet: (.*)|kubelet exited: (.*)/', 'text /(failed to \w+ [Kk]ubelet .*)/']
    per: node
    quiet: 1m
    demote: orderly-shutdown
    follows: runtime-down
    trace: unit
    scope: node
    about: Node
    lasts: 30s
    gap: 2m
    briefly: 'The kubelet[ on {node}] exited with an error, and soon ran again[: {cause}]'
    impact: cluster
    title: 'The kubelet[ on {node}] exited with an error[: {cause}]'
    says: when the kubelet was failing
    advice: Mend what its last error names. Pods keep running meanwhile, but the node goes NotReady after about a minute.

  - id: kubelet-restart
    match: '"Started kubelet"'
    except: is:event
    running: component:kubelet,k3s*,rke2*,k0s*,microk8s*
    per: node
    demote: [orderly-shutdown, rebooted, node-draining]
    covered_by: [kubelet-crash, node-reboot]
    impact: cluster
    title: The kubelet[ on {node}] restarted
    advice: Look just before it for a crash, a change of configuration or a reboot.

  # Below -v=2 the kubelet logs that the node became NotReady, but not that it recovered.
  - id: node-not-ready
    match:
      - '"Node became not ready"'
      - '"NodeNotReady" "status is now","event message for node" -"Recording status change" -is:state'
      - is:state severity:error field.kind:Node field.type:Ready
    ends: &node-ready
      - '"status is now: NodeReady","Recording NodeReady event","Fast updating node status as it just became ready"'
      - '"Recording event message" field.event:NodeReady'
    values:
      node: 'message /Node (\S+) status is now/'
      cause: ['message /"message":"([^"]+)"|Message:([^}]+)}/', quote field.message]
    per: node
    lasting: true
    quiet: 2m
    trace: node
    demote: [node-start, orderly-shutdown, node-draining, node-leaving]
    follows: [runtime-down, pleg-unhealthy, kubelet-crash, node-unauthorized, api-unreachable]
    scope: node
    about: Node
    impact: cluster
    title: '{node} went NotReady[ for {duration}][: {cause}]'
    says: while a node was NotReady
    advice: If the kubelet reported it, its message names the runtime, the network or PLEG. If not, the node stopped reporting to the API.
    advice_if:
      - match: '"stopped posting"'
        advice: The node stopped reporting. See whether the machine is up, its kubelet runs, and it can reach the API.
      - match: '"network not ready"'
        advice: The network plugin has not written its configuration. Look at its pod on that node, or install one.
      - match: '"runtime is down","PLEG is not healthy"'
        advice: The container runtime is down or hung. Read its journal on that node.

  - id: pleg-unhealthy
    match: '"pleg was last seen active"'
    ends: *node-ready
    values:
      idle: 'message /last seen active (\S+) ago/'
    per: node
    quiet: 2m
    scope: node
    about: Node
    impact: cluster
    title: 'PLEG was unhealthy[ on {node}]: the container runtime did not list containers[ for up to {idle:max}]'
    advice: The runtime is hung or starved. Look for a stuck container or mount, and at the node's load and disk.

  - id: runtime-down
    match:
      - '"container runtime is down","Container runtime sanity check failed"'
      - '"from runtime service failed" "code = Unavailable"'
      - '".service: Main process exited" -status=0/ -status=15/ /\b(containerd|crio|docker|cri-docker|daemon-containerd)\.service/'
    ends: *node-ready
    values:
      cause: 'message /(dial unix [^"\\]+)|(\w+\.service: Main process exited.*)/'
    per: node
    quiet: 2m
    demote: [node-start, orderly-shutdown, node-draining, node-leaving]
    scope: node
    about: Node
    trace: unit
    explains: [pleg-unhealthy, probe-failing, sandbox-failure, container-create]
    impact: cluster
    title: 'The container runtime[ on {node}] was down[ for {duration}][: {cause:first}]'
    says: while the container runtime was down
    advice: Read the journal of CRI-O or containerd on that node.

  - id: node-unauthorized
    match:
      - '"Unable to register node","failed to ensure lease exists","Error updating node status" "is forbidden",Unauthorized'
      - '"bootstrap client certificate" "is expired"'
      - '"Current certificate is expired","The currently active client certificate has expired"'
    per: node
    lasts: 5m
    demote: node-joining
    quiet: 1m
    scope: node
    about: Node
    impact: cluster
    title: The API did not accept the credentials of the kubelet[ on {node}][ for {duration}]
    advice: Look for a certificate signing request that awaits approval, an expired client certificate, or a node that was renamed.

  - id: node-pressure
    match:
      - '"attempting to reclaim" "viction manager"'
      - '"EvictionThresholdMet" is:event'
    values:
      resource: [field.resourceName, 'text /ttempting to reclaim ([\w-]+)/']
    per: [node, resource]
    group: resource
    quiet: 5m
    scope: node
    about: Node
    impact: cluster
    title: The kubelet[ on {node}] was short of {resource}[ for {duration}], and set out to evict pods
    says: while the node was under pressure
    advice: Free or add the resource. The pods that use the most beyond their requests go first.
    advice_if:
      - match: ephemeral-storage,DiskPressure
        advice: 'Find what fills the node''s disk: images, containers'' logs, or emptyDir volumes.'

  - id: image-disk-full
    match: '"to garbage collect required amount of images","Insufficient free disk space on the node"'
    per: node
    count: 2
    gap: 15m
    quiet: 11m
    covered_by: node-pressure
    guess: true
    impact: control-plane
    title: The disk for images[ on {node}] was nearly full, and removing unused images did not free enough
    advice: Something else fills that disk, such as logs or emptyDir volumes. Evictions begin if it fills further.

  - id: manifest-invalid
    match: '"process manifest file"'
    values:
      cause: ['error /(couldn.t parse as pod.*?), please check/', error]
      file: [field.path, 'text /manifest file "([^"]+)/']
    per: node
    group: file
    count: 3
    lasts: 30s
    quiet: 1m
    scope: node
    impact: cluster
    title: 'The kubelet[ on {node}] could not read the static pod[ in {file}]: {cause}'
    advice: The pod does not run until its manifest is mended. Keep backups and editors' files out of that folder.

  - id: node-silent
    detect: silence
    group: node
    lasts: 15m
    guess: true
    impact: cluster
    title: '{node} logged nothing for {duration} while other nodes went on'
    advice: The node was down, cut off or idle, or its logs were not collected. Its last records and its Node object tell which.

  - id: node-late
    detect: late-start
    lasts: 10m
    impact: context
    title: The logs of {node} start {duration} after the first node's
    advice: The node joined late, or its older logs were rotated away.

  - id: node-drained
    match: 'is:event "NodeNotSchedulable: "'
    ends: 'is:event "NodeSchedulable: "'
    per: node
    lasting: true
    impact: context
    title: '{node} was cordoned[ for {duration}]'
    advice: A drain begins so. Its pods move elsewhere, and a restart of the node is usual meanwhile.

  - id: node-removed
    match: is:event RemovingNode
    values:
      node: field.name
    per: node
    gap: 1h
    impact: context
    title: '{node} was removed from the cluster'
    advice: Its pods were deleted with it. If nobody meant to remove it, look at the autoscaler and at the provider's record of the machine.
