# The pod network, DNS, services and ingress.
version: 1

findings:
  - id: network-plugin-failing
    match:
      - '"Error registering network","Failed to create SubnetManager","Failed to check br_netfilter"' # Flannel
      - '"Unable to auto-detect an IPv4 address","is already using the IPv4 address"' # Calico
      - '"Unable to contact k8s api-server","failed to run ovnkube"' # Cilium, OVN
    firsthand: true
    values:
      cause: [error, text]
    per: pod
    group: cause
    count: 2
    lasts: 1m
    gap: 6m
    quiet: 6m
    follows: api-unreachable
    impact: cluster
    title: 'The network plugin[ on {node}] could not start: {cause}'
    briefly: 'The network plugin[ on {node}] failed to start at the first try: {cause}'
    says: while the network plugin was failing
    advice: No pod on that node gets a network until it does. Compare its settings with the node's interfaces and the cluster's pod range.

  - id: network-not-ready
    match: '"NetworkPluginNotReady" "Container runtime network not ready","network is not ready"'
    firsthand: true
    per: node
    lasts: 1m
    gap: 2m
    quiet: 1m
    demote: node-joining
    follows: network-plugin-failing
    scope: node
    about: Node
    explains: [node-not-ready, sandbox-failure]
    impact: cluster
    title: The pod network[ on {node}] was not ready[ for {duration}], so pods could not start
    advice: Look at the network plugin's pod on that node. It writes the CNI configuration once it is up.

  - id: sandbox-failure
    match:
      - '"with CreatePodSandboxError" "Error syncing pod"'
      - '"Failed to create pod sandbox","Failed create pod sandbox" is:event'
      - severity>=error "Failed to create sandbox for pod","RunPodSandbox for ","CreatePodSandbox for pod" pod:*
    values:
      cause: ['error /(?s)(.*?)(?:\\+n|\n)*'': StdinData/', error]
    per: pod
    group: cause
    lasts: 5s
    quiet: 3m
    demote: [pod-stopping, node-start]
    follows: [network-plugin-failing, addresses-exhausted, api-unreachable]
    title: '{workload} could not get a pod sandbox[ for {duration}][ on {node}][: {cause}]'
    briefly: '{workload} failed to get a pod sandbox at the first try[ on {node}][: {cause}]'
    advice: This is nearly always the network plugin. Read its log on that node at the same time.
    advice_if:
      - match: '"no IP addresses available","failed to assign an IP address","no available IP"'
        advice: The node has no pod addresses left. Look for leaked allocations, or widen its range or subnet.
      - match: '"sandbox image"'
        advice: The node cannot pull the pause image. Check the runtime's sandbox_image, and the way to its registry.
      - match: '"no runtime for"'
        advice: The pod's RuntimeClass names a handler that this node's runtime does not have.

  # Once is usual, after a node or its runtime has restarted.
  - id: sandbox-recreated
    match: '"Pod sandbox changed, it will be killed and re-created"'
    per: pod
    group: node
    count: 5
    lasts: 5m
    gap: 15m
    quiet: 10m
    demote: [pod-stopping, node-start]
    covered_by: sandbox-failure
    scope: object
    explains: crash-loop
    title: 'The pod sandbox changed, so the kubelet killed and re-created {workload}[ {times}][ on {node}]'
    advice: See whether the kubelet and the container runtime use the same cgroup driver, and whether the pod's memory limit is too low even for a sandbox.

  - id: addresses-exhausted
    match: InsufficientFreeAddressesInSubnet,InsufficientCidrBlocks,IP_SPACE_EXHAUSTED,SubnetIsFull,CIDRNotAvailable,"there are no remaining CIDRs"
    values:
      cause: 'message /(Insufficient\w+|IP_SPACE\w+|SubnetIsFull|CIDRNotAvailable|there are no remaining CIDRs[\w ]*)/'
    count: 2
    gap: 15m
    quiet: 10m
    impact: cluster
    title: 'The cluster ran out of addresses for nodes or pods: {cause}'
    says: while there were no addresses left
    advice: Add a subnet or widen the pod range, or give each node a smaller part of it.

  - id: service-rules-failing
    match: '"Failed to execute iptables-restore","Failed to ensure chain exists","nftables sync failed","Failed to sync endpoint for service"'
    firsthand: true
    per: node
    count: 3
    lasts: 1m
    quiet: 2m
    scope: node
    impact: cluster
    title: 'kube-proxy[ on {node}] could not program services[ for {duration}]: {cause}'
    advice: Services on that node keep their old endpoints. Check the kernel's modules, and that host and container agree on legacy or nft iptables.

  - id: dns-loop
    match: '"plugin/loop: " detected'
    gap: 6m
    quiet: 6m
    values:
      cause: 'message /(Loop \(.*?\) detected for zone "[^"]*"|Forwarding loop detected)/'
    impact: cluster
    title: 'CoreDNS found a forwarding loop, and exits[: {cause:first}]'
    says: while CoreDNS was down
    advice: The node's resolv.conf names a local stub such as 127.0.0.53. Point the kubelet's resolvConf, or CoreDNS's forward, at the real servers.

  # CoreDNS asks for a random HINFO record at each start, to look for loops.
  - id: dns-upstream-failing
    match: '"plugin/errors: " "i/o timeout","connection refused","no route to host","network is unreachable"'
    except: '" HINFO: "'
    values:
      server: 'message /(?:->|dial \w+ )(\S+:\d+): /'
      cause: 'message /(i\/o timeout|connection refused|no route to host|network is unreachable)/'
    count: 10
    lasts: 1m
    gap: 2m
    quiet: 2m
    impact: control-plane
    title: 'CoreDNS got no answer from its upstream[ {server}][ for {duration}]: {cause}'
    says: while DNS was failing
    advice: Names outside the cluster do not resolve. Check that server, and the way to it from pods, through firewalls and network policies.

  - id: name-not-resolved
    match:
      - '"no such host","server misbehaving" "lookup "'
      - '":53: read: connection refused",":53: i/o timeout" "lookup "'
      - '"failure in name resolution","Name or service not known",UnknownHostException,"getaddrinfo ENOTFOUND","getaddrinfo EAI_AGAIN"'
      - '"host not found in upstream","could not translate host name","Could not resolve host"'
    except: '"Error syncing pod","Failed to pull image","PullImage"'
    firsthand: true
    values:
      host:
        - 'message /lookup (\S+) on /'
        - 'message /(?:lookup|ENOTFOUND|EAI_AGAIN|HostException:|in upstream|host name|resolve host:) \\*"?([\w.-]+)/'
      cause: 'message /(no such host|server misbehaving|connection refused|i\/o timeout|Temporary failure in name resolution|Name or service not known|ENOTFOUND|EAI_AGAIN)/'
    per: [program, host]
    group: host
    count: 3
    lasts: 30s
    gap: 6m
    quiet: 5m
    demote: [pod-stopping, node-start]
    follows: [dns-loop, dns-upstream-failing]
    guess: true
    title: '{program} could not resolve a name[ ({host})][ for {duration}][: {cause}]'
    advice: If no such host exists, check the name and its namespace, and that the service exists. If the server did not answer, look at CoreDNS.

  - id: ingress-without-backend
    match:
      - '"does not have any active Endpoint","Error obtaining Endpoints for Service"' # ingress-nginx
      - '"Service not found for","Endpoints not found for","subset not found","Cannot create service" severity>=warning' # Traefik
    values:
      service: ['message /Service \\*"([^"\\]+)|not found for ([\w.-]+\/[\w.-]+)/', field.serviceName]
      cause: 'message /(does not have any active Endpoint|no object matching key|[Ss]ervice (?:port )?not found|[Ee]ndpoints not found|subset not found)/'
    per: service
    group: service
    count: 3
    lasts: 5m
    gap: 30m
    quiet: 15m
    impact: workload
    title: 'The ingress had no endpoints for service {service}[ for {duration}][: {cause}]'
    advice: Requests for it get 503 or 404. Check that the service exists under that name and port, and selects pods that are ready.

  - id: ingress-reload-failing
    match: '"Unexpected failure reloading the backend","Error reloading NGINX","error reloading router"'
    values:
      cause: ['message /\[emerg\] (?:\d+#\d+: )?([^\n]*?)(?: in \/|\n|$)/', error]
    count: 2
    gap: 15m
    quiet: 10m
    impact: control-plane
    title: 'The ingress controller could not load its new configuration: {cause}'
    advice: It goes on serving the old one. Find the ingress or route that changed last, and look at its annotations and certificate.

  - id: load-balancer-failing
    match: '"Error syncing load balancer","failed to ensure load balancer","Failed to allocate IP for","IP allocation failed","Failed build model due to","Failed deploy model due to"'
    count: 2
    lasts: 1m
    gap: 20m
    quiet: 20m
    impact: workload
    title: 'A load balancer could not be set up[ for {duration}]: {cause}'
    advice: The service has no external address meanwhile. Check the address pool, or the subnets, quota and permissions at the provider.

  - id: upstream-failing
    match: '"while connecting to upstream","no live upstreams","upstream timed out","upstream prematurely closed","upstream sent too big header"'
    values:
      host: 'message /, server: ([^,\s]+)/'
      cause: 'quote message /\*\d+ (.*?)(?: while [\w ]+)?, client: /'
    per: [program, host]
    group: host
    count: 10
    lasts: 2m
    quiet: 3m
    guess: true
    impact: workload
    title: '{program} got no answer from the backend[ of {host}][ for {duration}][: {cause}]'
    advice: Clients get 502 or 504. See whether the backend's pods are ready, and listen on the port that their service names.

  # Envoy's access log has no levels. Its flags say that no backend was healthy (UH), took the connection (UF, URX) or had a route (NR).
  - id: proxy-upstream-failing
    match:
      - '"\" 503 UF","\" 503 UH","\" 503 URX","\" 404 NR route_not_found","\" 503 NC"'
      - '"upstream connect error or disconnect/reset before headers","no healthy upstream"'
    firsthand: true
    values:
      backend: 'message /(?:out|in)bound\|\d+\|[\w-]*\|([\w.-]+)/'
      cause: ['message /" (\d{3} [A-Z,]+ [^\s"]+)/', 'quote message /(reset reason: [^"\n]+|no healthy upstream)/']
    per: [program, backend]
    group: backend
    count: 10
    lasts: 2m
    quiet: 3m
    guess: true
    impact: workload
    title: 'A proxy could not reach the backend[ {backend}][ for {duration}], as {program} saw[: {cause}]'
    advice: See whether the backend has ready pods, and whether the mesh's routes, subsets and TLS modes agree with it.
