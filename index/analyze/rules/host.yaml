# Trouble under Kubernetes: the kernel, the hardware, and what a host can run out of.
# node-problem-detector repeats the kernel's words in events, so no rule asks who wrote them.
version: 1

findings:
  # The kubelet reports a kill only when the whole system was short, not a container.
  - id: node-out-of-memory
    match:
      - '"Out of memory: Kill","System OOM encountered","Got sys oom event"'
      # systemd-oomd, earlyoom and Talos kill before the kernel has to.
      - '"due to memory pressure for","due to memory used (" Killed'
      - '"sending SIGTERM to process","sending SIGKILL to process" badness,oom_score'
      - '"OOM controller triggered"'
    values:
      victim: &victim
        - 'message /process \d+ \(([^)]+)\)/'
        - 'message /victim process: ([^,]+)|,task=([^,]+)/'
        - 'message /Killed \S*\/(\S+) due to|to process \d+ uid \d+ "([^"]+)/'
    per: node
    group: node
    gap: 10m
    scope: node
    unexpected: true
    explains: [node-not-ready, pleg-unhealthy, runtime-down, kubelet-crash, kubelet-restart, probe-failing, probe-kill, unasked-exit]
    impact: cluster
    title: 'The system[ on {node}] ran out of memory[, and killed {victim}]'
    says: when the node ran out of memory
    advice: Find the pods that use far more than they request, and check what the node reserves for the system.

  - id: container-out-of-memory
    match:
      - '"Memory cgroup out of memory: Kill","oom-kill:constraint=CONSTRAINT_MEMCG"'
      - '"TaskOOM event"'
      - '"reason: OOMKilled","Reason:OOMKilled","was OOMKilled" -is:state'
      - is:state field.reason:OOMKilled
    values:
      victim: *victim
      limit: field.memoryLimit
      # Of the kernel's two lines about one kill only one names the pod, but both name the process.
      killed: [field.owner, 'message /process \d+ \(([^)]+)\)|,task=([^,]+)/']
    per: pod
    group: killed
    scope: object
    remember: 24h
    gap: 30m
    covered_by: node-out-of-memory
    title: 'A container[ of {workload}][ on {node}] ran out of memory (OOMKilled)[, at its limit of {limit}][, and the kernel killed {victim}]'
    advice: Compare the container's memory limit with what it needs, and look for a leak.

  - id: disk-failing
    match:
      - '"I/O error, dev ","Buffer I/O error","critical medium error","Remounting filesystem read-only","EXT4-fs error"'
      - '"Shutting down filesystem","Filesystem has been shut down","Metadata corruption detected","Corruption of in-memory data" XFS'
    except: '/ dev (fd|sr|loop)\d/'
    values: &kernel-words
      cause: 'text /^(?:\[[\d. ]+\] )?(?:[A-Z]\w+[a-z]: )?(.*)/'
    per: node
    group: node
    gap: 15m
    scope: node
    unexpected: true
    explains: [node-not-ready, runtime-down, kubelet-crash, etcd-slow-disk, etcd-damaged, mount-blocked, sandbox-failure, container-create]
    impact: cluster
    title: 'A disk or file system failed[ on {node}]: {cause:first}'
    says: after a disk failed
    advice: Check the device, or the storage behind it. A file system that was shut down or made read-only stays so until it is mounted again.

  - id: hardware-error
    match: '"[Hardware Error]","memory read error","memory scrubbing error","Uncorrected hardware memory error","has fallen off the bus"'
    values: *kernel-words
    per: node
    group: node
    gap: 1h
    unexpected: true
    impact: cluster
    title: 'The hardware[ of {node}] reported an error: {cause:first}'
    advice: Read the machine's own event log. Corrected errors (CE) do no harm yet, but many of them come before a failure.

  - id: kernel-trouble
    match:
      - '"blocked for more than" task seconds'
      - '"soft lockup - CPU","hard LOCKUP","self-detected stall on CPU","detected stalls on CPUs","Kernel panic - not syncing"'
      - '"kernel NULL pointer dereference","BUG: unable to handle","kernel BUG at ","divide error: 0000"'
      - '"unregister_netdevice: waiting for","NETDEV WATCHDOG"'
    values: *kernel-words
    per: node
    group: node
    gap: 15m
    scope: node
    unexpected: true
    explains: [node-not-ready, node-reboot, pleg-unhealthy, etcd-slow-disk, pod-will-not-stop]
    impact: cluster
    title: 'The kernel[ on {node}] reported trouble: {cause:first}'
    says: while the kernel was in trouble
    advice: Hung tasks point to storage, lockups and stalls to a starved or faulty CPU, and an oops to a driver or the kernel's version.

  - id: kernel-table-full
    match: '"table full, dropping packet","neighbor table overflow","TCP: out of memory","VFS: file-max limit"'
    values: *kernel-words
    per: node
    group: node
    gap: 15m
    quiet: 5m
    scope: node
    explains: [probe-failing, probe-kill, name-not-resolved, recurring-error]
    impact: cluster
    title: 'A kernel table[ on {node}] was full[ for {duration}]: {cause:first}'
    says: while a kernel table was full
    advice: Connections fail at random meanwhile. Raise the limit with sysctl (nf_conntrack_max, gc_thresh3, tcp_mem or file-max), and find what fills it.

  - id: disk-full
    match: '"no space left on device","disk quota exceeded"'
    except: inotify
    firsthand: true
    per: pod
    group: node
    count: 2
    quiet: 5m
    title: '{program}[ on {node}] found a disk full[: {cause}]'
    advice: Check both space and inodes on the file system that the error names.

  - id: handles-exhausted
    match:
      - '"too many open files","failed to create new OS thread","unable to create native thread","fork rejected by pids controller"'
      - '"no space left on device" inotify'
    firsthand: true
    per: pod
    group: node
    count: 3
    lasts: 10s
    quiet: 5m
    title: '{program}[ on {node}] ran out of files, watches or threads: {cause}'
    advice: Look for a leak, then raise the limit that the error points to (ulimit -n, fs.inotify.max_user_instances and max_user_watches, or the pod's PIDs).
