# Trouble with etcd, and with what small distributions use in its place.
# Each message is here in the words of etcd 3.5 and, where they differ, of 3.4.
version: 1

findings:
  # One late heartbeat is logged once for each peer, so a count alone would not tell it from two.
  - id: etcd-slow-disk
    match: '"slow fdatasync","failed to send out heartbeat on time","wal: sync duration of"'
    values:
      took: [field.took, 'text /sync duration of ([\d.]+\w+)/']
    per: node
    count: 2
    lasts: 5s
    quiet: 2m
    impact: cluster
    title: etcd[ on {node}] was held up by a slow disk[ for {duration}][, with writes taking up to {took:max}]
    briefly: etcd[ on {node}] was held up for a moment[, by a write of {took:max}]
    says: while etcd's disk was slow
    advice: >-
      Look at the latency of the disk under etcd's data, and at what else wrote to it or took its CPU then.
      etcd needs 99% of its syncs to take under 10 ms.

  # etcd warns from 100 ms on, which every busy cluster passes now and then.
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

  - id: etcd-peer-unreachable
    match:
      - '"lost TCP streaming connection","prober detected unhealthy status","failed to reach the peer","peer became inactive"'
      - '"lost the TCP streaming connection","health check for peer"'
    values:
      cause: [field.error, 'text /could not connect: (.*?)(?: \(prober|$)/']
    per: pod
    count: 5
    lasts: 3m
    gap: 2m
    quiet: 2m
    demote: [etcd-stopping, node-start]
    impact: cluster
    title: 'etcd[ on {node}] could not reach a peer[ for {duration}][: {cause}]'
    says: while an etcd member was out of reach
    advice: See whether that member and its node are up, and whether port 2380 is open between them. Of three members, only one may be lost.

  - id: etcd-network-overloaded
    match: '"sending buffer is full","receiving buffer is full" "Raft message","dropped Msg"'
    per: pod
    count: 5
    lasts: 1m
    gap: 2m
    quiet: 2m
    demote: etcd-stopping
    covered_by: etcd-peer-unreachable
    impact: cluster
    title: etcd[ on {node}] dropped messages to a peer that did not keep up[, for {duration}]
    advice: The peer is down or starved, or the network between the members is congested. Compare round-trip times and packet loss.

  - id: etcd-clock-drift
    match: '"prober found high clock drift","the clock difference against peer"'
    values:
      drift: [field.clock-drift, 'text /too high \[([\w.]+) >/']
    count: 3
    lasts: 1m
    quiet: 2m
    impact: cluster
    title: The clocks of etcd's members were apart[ by up to {drift:max}][, as seen on {node}]
    advice: Check chrony or NTP on each control plane node. Certificates, tokens and leases all depend on the time.

  - id: etcd-no-quorum
    match:
      - '"failed to publish local member to cluster","publish error: etcdserver"'
      - '"is starting a new election","etcdserver: no leader"'
    firsthand: true
    ends: '" elected leader " raft.node'
    per: pod
    count: 5
    lasts: 30s
    gap: 1m
    quiet: 1m
    demote: node-start
    follows: [etcd-peer-unreachable, etcd-slow-disk]
    impact: cluster
    title: etcd had no leader[ for {duration}][, as seen on {node}]
    says: while etcd had no leader
    advice: Without a majority of its members, etcd answers nothing. Bring the others back, or restore from a snapshot.

  - id: etcd-leader-change
    match: '" lost leader "," changed leader from " raft.node'
    ends: '" elected leader "," changed leader from " raft.node'
    values:
      term: 'text /at term (\d+)/'
    per: pod
    quiet: 30s
    demote: etcd-handover
    follows: [etcd-slow-disk, etcd-slow, etcd-peer-unreachable]
    impact: cluster
    title: etcd changed its leader[ in term {term}]
    advice: Writes stall during an election. One that no restart explains means that the leader's disk, CPU or network fell behind.

  - id: etcd-full
    match:
      - '"mvcc: database space exceeded","alarm:NOSPACE","message exceeded backend quota"'
      - '"alarm raised" NOSPACE'
    quiet: 5m
    unexpected: true
    impact: cluster
    title: etcd's database is over its quota, so it refuses writes
    says: while etcd was full
    advice: Compact and defragment each member, disarm the alarm, and find the objects that filled it.

  - id: etcd-damaged
    match:
      - '"found data inconsistency with peers","etcdserver: corrupt cluster","wal: crc mismatch","walpb: crc mismatch","alarm:CORRUPT"'
      - '"failed to recover v3 backend from snapshot","recovering backend from snapshot error","failed to get all reachable pages"'
      - '"Was the raft log corrupted, truncated, or lost"'
      - '"database disk image is malformed" component:k3s*,k0s*,kube-apiserver'
    firsthand: true
    gap: 1h
    quiet: 10m
    unexpected: true
    impact: cluster
    title: 'The data of etcd[ on {node}] is damaged: {cause:first}'
    advice: If the other members are well, remove this one and add it again with an empty data folder. If not, restore from a snapshot.

  - id: etcd-membership
    match:
      - '"cluster ID mismatch","has been permanently removed from the cluster","has already been bootstrapped","member count is unequal"'
      - '"not a member of the etcd cluster. Found","join failed: duplicate node name found"'
    firsthand: true
    per: pod
    count: 3
    lasts: 1m
    gap: 6m
    quiet: 6m
    impact: cluster
    title: 'etcd''s members disagree about who belongs[, as seen on {node}]: {cause}'
    briefly: 'An etcd member[ on {node}] was turned away: {cause}'
    advice: Compare the member list with each member's initial cluster and peer address. A removed member must be added again with no data.

  # gRPC says the same of each connection that a client gives up by choice; the noise rules take those.
  - id: etcd-unreachable
    match:
      - '"addrConn.createTransport failed" ":2379" "connection refused","i/o timeout","no route to host","deadline exceeded"'
      - '"retrying of unary invoker failed" "code = Unavailable","code = DeadlineExceeded"'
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
    advice: See whether that member was running then. Clients use the other members meanwhile, if there are any.
    reads: component:etcd*
    reads_name: etcd

  # kine serves etcd's API from SQL for k3s, k0s and MicroK8s. It logs each query that takes a second.
  - id: datastore-slow
    match:
      - '"Slow SQL (started"'
      - '"Slow SQL: " kine'
      - '"database is locked" component:k3s*,k0s*,*microk8s*,*dqlite*,kube-apiserver'
    values:
      took: [field.duration, 'message /total time: ([\d.]+\w+)/']
    per: node
    count: 10
    lasts: 1m
    gap: 2m
    quiet: 2m
    impact: cluster
    title: The SQL datastore[ on {node}] answered slowly[ for {duration}][, with queries taking up to {took:max}]
    says: while the datastore was slow
    advice: Check the disk under the database, its size, and whether compaction still runs.
