# Trouble with the API, etcd and whole nodes.
version: 1

findings:
  - id: etcd-slow-disk
    match: '"slow fdatasync","failed to send out heartbeat on time","wal: sync duration of"'
    values:
      took: [field.took, field.exceeded-duration, 'text /sync duration of ([\d.]+\w+)|timeout for ([\d.]+\w+)/']
    per: node
    count: 2
    quiet: 2m
    impact: cluster
    title: etcd[ on {node}] was held up by a slow disk[ for {duration}][, with writes taking up to {took:max}]
    briefly: etcd[ on {node}] had one slow write[, of {took:max}]
    says: while etcd's disk was slow
    advice: >-
      Look at the latency of the disk under etcd's data, and at what else wrote to it or took its CPU then.
      etcd needs 99% of its syncs to take under 10 ms.

  - id: etcd-slow
    match: '"request took too long","ReadIndex response took too long","timed out waiting for read index",") to execute"'
    values: &request-time
      took: [field.took, 'text /took too long \(([\d.]+\w+)\)/']
    per: pod
    count: 10
    lasts: 30s
    gap: 1m
    quiet: 2m
    covered_by: etcd-slow-disk
    impact: cluster
    title: etcd[ on {node}] answered slowly[ for {duration}][, with requests taking up to {took:max}]
    says: while etcd was slow
    advice: Check the members' disks, CPU and network, the size of the database, and clients that list very large collections.

  # A few requests are enough when each takes seconds.
  - id: etcd-very-slow
    match: '"request took too long",") to execute" /"took": ?"(\d+m)?[\d.]+s"|too long \((\d+m)?[\d.]+s\)/'
    values: *request-time
    per: pod
    count: 3
    lasts: 10s
    gap: 1m
    quiet: 2m
    covered_by: [etcd-slow-disk, etcd-slow]
    impact: cluster
    title: etcd[ on {node}] answered slowly[ for {duration}][, with requests taking up to {took:max}]
    briefly: etcd[ on {node}] was slow for a moment[, with requests taking up to {took:max}]
    advice: Check the members' disks, CPU and network, and what was asked of etcd just then.

  - id: etcd-unreachable
    match: '"addrConn.createTransport failed" ":2379" "connection refused","i/o timeout","no route to host","deadline exceeded"'
    except: component:kubelet,etcd*
    firsthand: true
    values:
      member: 'message /dial tcp (\S+:2379)/'
    per: member
    count: 3
    gap: 1m
    quiet: 1m
    demote: [node-start, etcd-stopping]
    guess: true
    impact: control-plane
    title: '{program} could not reach etcd[ at {member}][ for {duration}]'
    advice: Read that member's log. Clients use the other members meanwhile, if there are any.

  - id: etcd-leader-change
    match: '" lost leader "," changed leader from " raft.node'
    ends: '" elected leader "," changed leader from " raft.node'
    values:
      term: 'text /at term (\d+)/'
    per: pod
    quiet: 30s
    demote: etcd-handover
    follows: [etcd-slow-disk, etcd-slow]
    impact: cluster
    title: etcd changed its leader[ in term {term}]
    advice: Writes stall during an election. One that no restart explains means that the leader's disk, CPU or network fell behind.

  - id: etcd-full
    match: '"mvcc: database space exceeded","alarm:NOSPACE","message exceeded backend quota"'
    quiet: 5m
    impact: cluster
    title: etcd's database is over its quota, so it refuses writes
    advice: Compact and defragment each member, disarm the alarm, and find the objects that filled it.

  - id: api-unreachable
    match:
      - >-
        "connect: connection refused","i/o timeout","Client.Timeout exceeded","context deadline exceeded","no route to host","TLS handshake timeout","client connection lost","network is unreachable"
        ":443/api",":6443/api","/api/v1/namespaces","/api/v1/nodes","/api/v1/pods","/apis/"
      - '"etcdserver: request timed out","etcdserver: leader changed","etcdserver: no leader"'
      - '"unable to return a response in the time allotted","request did not complete within"'
      - '"Failed to update lease","Failed to update lock","error retrieving resource lock" "deadline exceeded"'
    except:
      - '"//localhost:","//127.0.0.1:","//[::1]:"'
      - '"failed calling webhook"'
      # The API server's own calls to an aggregated API, such as metrics.
      - '"failing or missing response from","no response from https","error trying to reach service"'
    firsthand: true
    values: &no-answer-values
      symptom:
        - 'message /(etcdserver: (?:request timed out|leader changed|no leader))/'
        - 'message /(connection refused)/'
        - 'message /(no route to host|network is unreachable|client connection lost)/'
        - =client timeouts
    count: 2
    gap: 90s
    quiet: 1m
    demote: node-start
    follows: [etcd-slow-disk, etcd-slow]
    impact: cluster
    title: 'API server or etcd stalled or unreachable[ for {duration}], as seen by {program}[ on {node}]: {symptom}'
    says: when the API server was not answering
    advice: >-
      If every node saw it, look at etcd, the API servers and their load balancer at that time.
      If only one did, look at that node's network.

  - id: local-api-unreachable
    match: '"connect: connection refused","i/o timeout","Client.Timeout exceeded" "//localhost:","//127.0.0.1:","//[::1]:" ":6443/api","/api/v1/namespaces","/api/v1/nodes","/apis/"'
    firsthand: true
    values: *no-answer-values
    per: node
    count: 3
    lasts: 10s
    gap: 2m
    quiet: 1m
    demote: [node-start, rollout-on-node]
    follows: api-unreachable
    impact: control-plane
    title: 'The local API server[ on {node}] did not answer {program}[ for {duration}]: {symptom}'
    advice: See whether that node's API server, or its local proxy, was restarting then.

  - id: node-reboot
    match:
      - '/^-- (Boot [0-9a-f]{32}|Reboot) --$/ severity:unknown'
      - component:kernel "Linux version "
      - '"has been rebooted, boot id"'
    running: -is:event
    per: node
    gap: 10m
    demote: [orderly-shutdown, runtime-stopped]
    impact: cluster
    title: '{node} rebooted'
    advice: Read the node's last records before the boot. Without a shutdown among them, suspect power, the hypervisor, a watchdog or a kernel panic.

  - id: kubelet-crash
    match:
      - '"kubelet.service: Main process exited" -status=0/'
      - '"failed to run Kubelet","Failed to start ContainerManager"'
    values:
      cause: [field.err, 'text /failed to run Kubelet: (.*)/']
    per: node
    quiet: 1m
    demote: node-start
    impact: cluster
    title: 'The kubelet[ on {node}] exited with an error[: {cause}]'
    advice: The kubelet's last error before the exit says why. Pods keep running meanwhile, but the node goes NotReady after about a minute.

  - id: kubelet-restart
    match: '"Started kubelet"'
    except: is:event
    running: component:kubelet
    per: node
    demote: [orderly-shutdown, rebooted]
    covered_by: [kubelet-crash, node-reboot]
    impact: cluster
    title: The kubelet[ on {node}] restarted
    advice: Look just before it for a crash, a change of configuration or a reboot.

  - id: node-not-ready
    match:
      - '"Node became not ready"'
      - '"NodeNotReady" "status is now","event message for node" -"Recording status change"'
    ends: &node-ready ['"status is now: NodeReady","Recording NodeReady event"', '"Recording event message" field.event:NodeReady']
    values:
      node: 'message /Node (\S+) status is now/'
      cause: ['message /"message":"([^"]+)"|Message:([^}]+)}/']
    per: node
    lasting: true
    demote: [node-start, orderly-shutdown]
    follows: api-unreachable
    impact: cluster
    title: '{node} went NotReady[ for {duration}][: {cause}]'
    advice: If the kubelet reported it, its message names the runtime, the network or PLEG. If not, the node stopped reporting to the API.

  - id: pleg-unhealthy
    match: '"pleg was last seen active"'
    ends: *node-ready
    values:
      idle: 'message /last seen active (\S+) ago/'
    per: node
    quiet: 2m
    impact: cluster
    title: 'PLEG was unhealthy[ on {node}]: the container runtime did not list containers[ for up to {idle:max}]'
    advice: The runtime is hung or starved. Look for a stuck container or mount, and at the node's load and disk.

  - id: runtime-down
    match: '"container runtime is down","Container runtime sanity check failed"'
    ends: *node-ready
    per: node
    quiet: 2m
    demote: [node-start, orderly-shutdown]
    impact: cluster
    title: The container runtime[ on {node}] was down[ for {duration}]
    advice: Read the journal of CRI-O or containerd on that node.

  - id: network-not-ready
    match: '"NetworkPluginNotReady" "Container runtime network not ready","network is not ready"'
    firsthand: true
    per: node
    lasts: 1m
    gap: 2m
    quiet: 1m
    demote: node-joining
    impact: cluster
    title: The pod network[ on {node}] was not ready[ for {duration}], so pods could not start
    advice: Look at the network plugin's pod on that node. It writes the CNI configuration once it is up.

  - id: node-unauthorized
    match: '"Unable to register node" "system:anonymous",Unauthorized'
    per: node
    lasts: 5m
    demote: node-joining
    quiet: 1m
    impact: cluster
    title: The kubelet[ on {node}] could not register[ for {duration}], because the API did not accept its credentials
    advice: Look for a certificate signing request that awaits approval, or an expired client certificate.

  - id: node-out-of-memory
    match:
      - '"Out of memory: Kill"'
      - '"System OOM encountered" -is:event'
    values: &victim
      victim: ['message /process \d+ \(([^)]+)\)/', 'message /victim process: ([^,]+)/', 'message /,task=([^,]+)/']
    per: node
    group: node
    gap: 10m
    impact: cluster
    title: 'The system[ on {node}] ran out of memory[, and the kernel killed {victim}]'
    advice: Find the pods that use far more than they request, and check what the node reserves for the system.

  - id: container-out-of-memory
    match:
      - '"Memory cgroup out of memory: Kill","oom-kill:constraint=CONSTRAINT_MEMCG"'
      - '"TaskOOM event","Got sys oom event","System OOM encountered"'
      - '"reason: OOMKilled","Reason:OOMKilled","was OOMKilled"'
    values: *victim
    per: pod
    group: node
    gap: 30m
    covered_by: node-out-of-memory
    title: 'A container[ of {workload}][ on {node}] ran out of memory[, and the kernel killed {victim}]'
    advice: Compare the container's memory limit with what it needs, and look for a leak.

  - id: node-pressure
    match:
      - '"attempting to reclaim" "viction manager"'
      - '"EvictionThresholdMet" is:event'
    values:
      resource: [field.resourceName, 'text /ttempting to reclaim ([\w-]+)/']
    per: [node, resource]
    group: resource
    quiet: 5m
    impact: cluster
    title: The kubelet[ on {node}] was short of {resource}[ for {duration}], and set out to evict pods
    advice: Free or add the resource. The pods that use the most beyond their requests go first.

  - id: disk-full
    match: '"no space left on device"'
    except: inotify
    firsthand: true
    per: pod
    group: node
    count: 2
    quiet: 5m
    title: '{program}[ on {node}] found a disk full[: {cause}]'
    advice: Check both space and inodes on the file system that the error names.

  - id: kernel-trouble
    match: >-
      "blocked for more than","soft lockup - CPU","Kernel panic - not syncing","I/O error, dev ","Remounting filesystem read-only","nf_conntrack: table full"
      component:kernel
    per: node
    group: node
    gap: 15m
    impact: cluster
    title: 'The kernel[ on {node}] reported trouble: {cause:first}'
    advice: Hung tasks and I/O errors point to storage, and lockups to a starved or faulty CPU.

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
