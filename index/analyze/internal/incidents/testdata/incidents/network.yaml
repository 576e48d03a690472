- name: dns-loop
  cause: (?i)loop .*detected|forwarding loop
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Pod, name: kube-system/coredns~, fault: {since: 25m, waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/cart~, node: w-1, since: 9h}
  fault: |
    2m kube-system/coredns~:previous [FATAL] plugin/loop: Loop (127.0.0.1:46213 -> :53) detected for zone ".", see https://coredns.io/plugins/loop#troubleshooting. Query: "HINFO 4547991504243258144.3688648895315093531."
    24m..0s/20s shop/cart~ level=error ts=$TIME msg="cannot price the basket" err="dial tcp: lookup prices.shop.svc.cluster.local on 10.96.0.10:53: read udp 10.244.1.8:41233->10.96.0.10:53: read: connection refused"

- name: upstream-dns
  cause: 192\.0\.2\.53
  with: [harmless-errors, old-restart]
  objects:
    - {kind: Pod, name: shop/payments~, node: w-1, since: 9h}
  fault: |
    20m..0s/10s kube-system/coredns~ [ERROR] plugin/errors: 2 api.bank.example. A: read udp 10.244.2.3:53211->192.0.2.53:53: i/o timeout
    20m..0s/20s shop/payments~ level=error ts=$TIME msg="charge failed" err="Post \"https://api.bank.example/v2/charges\": dial tcp: lookup api.bank.example on 10.96.0.10:53: server misbehaving"

- name: selector-typo
  cause: (?i)frontned|shop/frontend.*(endpoint|selects no)|endpoint.*shop/frontend
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Pod, name: ingress-nginx/controller~, node: w-2, since: 70h}
    - {kind: Pod, name: shop/frontend~, node: w-1}
    - {kind: Service, name: shop/frontend, fault: {selects: frontned, empty: "true"}}
    - {kind: Ingress, name: shop/web, backend: frontend}
  fault: |
    25m..0s/3m ingress-nginx/controller~ W controller] Service "shop/frontend" does not have any active Endpoint.

- name: ingress-without-service
  cause: storefront
  with: [harmless-errors, api-blip]
  objects:
    - {kind: Pod, name: ingress-nginx/controller~, node: w-2, since: 70h}
    - {kind: Pod, name: shop/frontend~, node: w-1}
    - {kind: Service, name: shop/frontend}
    - {kind: Ingress, name: shop/web, backend: frontend, fault: {backend: storefront, missing: "true"}}
  always: |
    50m..0s/17m ingress-nginx/controller~ $DATE [crit] 41#41: *977 SSL_do_handshake() failed (SSL: error:0A00006C:SSL routines::bad key share) while SSL handshaking, client: 192.0.2.7, server: 0.0.0.0:443
  fault: |
    25m..0s/3m ingress-nginx/controller~ W controller] Error obtaining Endpoints for Service "shop/storefront": no object matching key "shop/storefront" in local store

- name: addresses-used-up
  cause: no IP addresses available
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: Pod, name: shop/cart~, node: w-1, fault: &no-address {waiting: ContainerCreating, sandbox: 'failed to setup network for sandbox "9f2c41d07be3": plugin type="bridge" failed (add): failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.254'}}
    - {kind: Pod, name: shop/search~, node: w-1, since: 18m, fault: *no-address}

- name: network-plugin-crashes
  cause: pod cidr not assigned
  with: [old-restart, lesser-exporter]
  objects:
    - kind: Node
      name: w-1
      fault: {since: 25m, ready: "False", reason: KubeletNotReady, message: "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"}
    - {kind: Pod, name: kube-flannel/kube-flannel-ds-w-1, node: w-1, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m kube-flannel/kube-flannel-ds-w-1:previous E main] Error registering network: failed to acquire lease: node "w-1" pod cidr not assigned
    2m kube-flannel/kube-flannel-ds-w-1:previous I main] Stopping shutdownHandler...
    25m..0s/20s w-1:kubelet E kubelet] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"

- name: untrusted-kubelet-certificate
  cause: IP SANs
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: Pod, name: kube-system/metrics-server~, node: w-2, fault: {probe: "HTTP probe failed with statuscode: 500"}}
  fault: |
    25m..0s/15s kube-system/metrics-server~ E scraper] "Failed to scrape node" err="Get \"https://192.0.2.11:10250/metrics/resource\": tls: failed to verify certificate: x509: cannot validate certificate for 192.0.2.11 because it doesn't contain any IP SANs" node="w-1"
    25m..0s/30s kube-system/kube-controller-manager-cp-1 E resource_quota_controller] "Unhandled Error" err="unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1" logger="UnhandledError"

- name: conntrack-full
  cause: conntrack
  with: [harmless-errors, lesser-crash]
  objects:
    - {kind: Pod, name: shop/cart~, node: w-1, since: 9h}
  fault: |
    18m..0s/20s w-1:kernel nf_conntrack: nf_conntrack: table full, dropping packet
    18m..0s/1m event Warning ConntrackFull kernel-monitor Node w-1 nf_conntrack: table full, dropping packet
    17m..0s/30s shop/cart~ level=error ts=$TIME msg="cannot price the basket" err="dial tcp 10.96.7.7:80: i/o timeout"

- name: backend-refuses
  cause: "7070"
  with: [harmless-errors, lesser-autoscaler]
  objects:
    - {kind: Pod, name: shop/frontend~, node: w-2}
  fault: |
    10m..0s/5s shop/frontend~ {"severity":"warning","timestamp":"$TIME","message":"could not retrieve cart","error":"dial tcp 10.96.3.3:7070: connect: connection refused"}

- name: service-proxy-crashes
  cause: kube-proxy
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Pod, name: kube-system/kube-proxy-w-2, node: w-2, fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: kube-system/coredns~, fault: {since: 24m, probe: "HTTP probe failed with statuscode: 503"}}
  fault: |
    2m kube-system/kube-proxy-w-2:previous E run] "command failed" err="failed complete: open /var/lib/kube-proxy/configuration.conf: no such file or directory"
    24m..0s/30s kube-system/coredns~ [ERROR] plugin/kubernetes: Failed to watch *v1.Service: failed to list *v1.Service: Get "https://10.96.0.1:443/api/v1/services?limit=500": dial tcp 10.96.0.1:443: i/o timeout
