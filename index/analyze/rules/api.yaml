# Trouble with the API server, as it and its clients tell it.
version: 1

findings:
  # An API server that stops takes its own address out of the kubernetes service.
  - id: api-servers-gone
    match: '"Resetting endpoints for master service" " to []"'
    firsthand: true
    gap: 30m
    unexpected: true
    impact: cluster
    title: The only ready API server[, on {node},] was stopped[ {times}], leaving none to answer
    says: when no API server was ready
    advice: Find why no other API server was ready, and why this one was stopped. With one control plane node, each restart does this.

  - id: api-unreachable
    match:
      - >-
        "connect: connection refused","i/o timeout","Client.Timeout exceeded","context deadline exceeded","no route to host","TLS handshake timeout","client connection lost","network is unreachable"
        ":443/api",":6443/api",":8443/api","/api/v1/namespaces","/api/v1/nodes","/api/v1/pods","/apis/"
      - '"etcdserver: request timed out","etcdserver: leader changed","etcdserver: no leader"'
      - '"unable to return a response in the time allotted","request did not complete within"'
      - '"failed to update lease","Failed to update lock","error retrieving resource lock","Error retrieving lease lock" "deadline exceeded"'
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
    lasts: 30s
    witnesses: 2
    gap: 90s
    quiet: 1m
    demote: [node-start]
    follows: [api-servers-gone, etcd-no-quorum, etcd-damaged, etcd-slow-disk, etcd-slow, datastore-slow, etcd-unreachable]
    impact: cluster
    title: 'API server or etcd stalled or unreachable[ for {duration}][, as seen on {node}]: {symptom}'
    briefly: 'The API server did not answer {program}[ on {node}] for a moment: {symptom}'
    says: when the API server was not answering
    advice: >-
      If every node saw it, look at etcd, the API servers and their load balancer at that time.
      If only one did, look at that node's network.
    reads: component:etcd*
    reads_name: etcd

  - id: local-api-unreachable
    match: >-
      "connect: connection refused","i/o timeout","Client.Timeout exceeded","context deadline exceeded","TLS handshake timeout" "//localhost:","//127.0.0.1:","//[::1]:"
      ":6443/api",":16443/api",":7445/api","/api/v1/namespaces","/api/v1/nodes","/apis/"
    firsthand: true
    values: *no-answer-values
    per: node
    count: 3
    lasts: 10s
    gap: 2m
    quiet: 1m
    demote: [node-start, rollout-on-node]
    follows: [api-unreachable, etcd-no-quorum, etcd-damaged, etcd-slow-disk, datastore-slow, etcd-unreachable]
    impact: control-plane
    title: 'The local API server[ on {node}] did not answer {program}[ for {duration}]: {symptom}'
    advice: See whether that node's API server, or its local proxy, was restarting then.

  - id: api-overloaded
    match: '"the server has received too many requests","Too many requests, please try again later"'
    firsthand: true
    count: 10
    lasts: 2m
    gap: 2m
    quiet: 2m
    follows: [etcd-slow-disk, etcd-slow]
    impact: cluster
    title: The API server turned requests away as too many[ for {duration}], from {program}
    advice: Find the busiest client in the audit log, and see which priority level of API Priority and Fairness is full.

  - id: api-extension-down
    match: '"failing or missing response from","stale GroupVersion discovery","unable to retrieve the complete list of server APIs"'
    firsthand: true
    values:
      api: 'message /server APIs: ([\w.-]+)\/|v\w+\.([\w.-]+) failed with|discovery: ([\w.-]+)\//'
    per: api
    count: 5
    lasts: 5m
    quiet: 2m
    follows: api-unreachable
    guess: true
    impact: control-plane
    title: The aggregated API[ {api}] was unavailable[ for {duration}]
    advice: Look at the pods behind its APIService. Meanwhile discovery fails, and no namespace can finish being deleted.

  - id: webhook-failing
    match: '"failed calling webhook"'
    except: ['"Status for clusteroperator"', '"failing open"']
    values:
      webhook: 'message /calling webhook \\*"([^"\\]+)/'
      cause: ['quote error /(x509: [^:"]+)/', error]
    per: webhook
    group: webhook
    count: 3
    lasts: 1m
    quiet: 5m
    follows: api-unreachable
    impact: control-plane
    title: 'Admission webhook {webhook} could not be called[ for {duration}][: {cause}]'
    says: while a webhook was failing
    advice: The requests that it guards are refused meanwhile. Check the webhook's pods, service and certificate.

  # "leader election lost" is also what many programs say as they stop by request.
  - id: leader-lost
    match: '"failed to renew lease","leader election lost","leaderelection lost"'
    except: '"to renew lease" "context canceled"'
    firsthand: true
    ends: '"successfully acquired lease"'
    per: program
    gap: 2m
    demote: [pod-stopping, program-stopping]
    follows: [api-unreachable, local-api-unreachable]
    title: '{program} lost the leader lease'
    advice: A leader that cannot renew its lease exits, and its work waits for the next one. The cause is nearly always the API server or etcd.

  - id: api-missing
    match:
      - '"no matches for kind","if kind is a CRD, it should be installed"'
      - '"the server could not find the requested resource" "failed to list"'
    firsthand: true
    values:
      kind: 'message /no matches for kind \\*"(\w+)|[Ff]ailed to list \*?(?:\w+\.)?(\w+)/'
    per: [program, kind]
    group: program
    count: 5
    lasts: 5m
    quiet: 3m
    guess: true
    title: '{program} asked for a kind that the API does not serve[: {kind}]'
    advice: Install the custom resource definition. If an upgrade of Kubernetes removed that API version, upgrade the program.
