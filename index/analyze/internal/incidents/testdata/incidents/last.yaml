# Ten more that were written, with their causes, after the mending that later.yaml led to. docs/findings.md gives their first score.
- name: clock-behind
  cause: not yet valid|used before issued|clock
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Pod, name: shop/uploads~, node: w-1, since: 9h}
  always: |
    60m..0s/5m shop/uploads~ level=info ts=$TIME msg="queue drained"
  fault: |
    20m..0s/1m w-1:chronyd Can't synchronise: no selectable sources
    18m..0s/20s shop/uploads~ level=error ts=$TIME msg="upload failed" err="RequestTimeTooSkewed: The difference between the request time and the server's clock is too large. status code: 403"

- name: kafka-disk-full
  cause: No space left
  with: [harmless-errors, lesser-autoscaler]
  objects:
    - {kind: Service, name: queue/kafka, port: "9092", fault: {empty: "true"}}
    - {kind: PersistentVolumeClaim, name: queue/data-kafka-0}
    - {kind: Pod, name: queue/kafka-0, node: w-1, port: "9092", claim: data-kafka-0, fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/orders~, node: w-2, since: 9h}
    - {kind: Pod, name: shop/shipping~, node: w-2, since: 24m, fault: {waiting: CrashLoopBackOff, exit: "2"}}
  always: |
    60m..0s/5m shop/orders~ $TIME INFO  Flushed the outbox
  fault: |
    2m2s queue/kafka-0:previous [$TIME] ERROR Error while writing to checkpoint file /bitnami/kafka/data/replication-offset-checkpoint (kafka.server.LogDirFailureChannel)\njava.io.IOException: No space left on device\n	at java.base/java.io.FileOutputStream.writeBytes(Native Method)
    2m1s queue/kafka-0:previous [$TIME] WARN Stopping serving logs in dir /bitnami/kafka/data (kafka.log.LogManager)
    2m queue/kafka-0:previous [$TIME] ERROR Shutdown broker because all log dirs in /bitnami/kafka/data have failed (kafka.log.LogManager)
    25m..0s/5s shop/orders~ $TIME WARN  [Producer clientId=orders] Connection to node -1 (kafka.queue.svc.cluster.local/10.96.14.7:9092) could not be established. Broker may not be available.
    2m shop/shipping~:previous panic: kafka: client has run out of available brokers to talk to\n\ngoroutine 1 [running]:\nmain.main()\n	/src/main.go:41 +0x1a5

- name: rotated-password
  cause: (?i)access denied for user
  with: [stale-events, lesser-crash]
  objects:
    - {kind: Service, name: blog/mysql, port: "3306"}
    - {kind: Pod, name: blog/mysql-0, node: w-1, port: "3306", since: 40h}
    - {kind: Pod, name: blog/wordpress~, node: w-2, since: 12m, fault: {probe: "HTTP probe failed with statuscode: 500"}}
  fault: |
    12m..0s/10s blog/wordpress~ PHP Warning:  mysqli_real_connect(): (HY000/1045): Access denied for user 'blog'@'10.244.2.9' (using password: YES) in /var/www/html/wp-includes/class-wpdb.php on line 1987
    12m..0s/10s blog/wordpress~ 10.244.2.1 - - [06/May/2025:11:50:00 +0000] "GET /wp-login.php HTTP/1.1" 500 2712 "-" "kube-probe/1.31"

- name: webhook-certificate-expired
  cause: certificate has expired
  with: [harmless-errors, lesser-crash]
  objects:
    - {kind: Pod, name: istio-system/istiod~, node: w-2, since: 60h}
    - kind: Pod
      name: shop/cart~
      node: w-1
      since: 15m
      fault:
        refused: 'Internal error occurred: failed calling webhook "namespace.sidecar-injector.istio.io": failed to call webhook: Post "https://istiod.istio-system.svc:443/inject?timeout=10s": tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2025-05-06T11:50:00Z is after 2025-05-06T09:00:00Z'
  fault: |
    15m..0s/1m istio-system/istiod~ $TIME	info	http: TLS handshake error from 10.244.0.1:51812: remote error: tls: bad certificate

- name: volume-in-other-zone
  cause: volume node affinity conflict
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Service, name: shop/db, port: "5432", fault: {empty: "true"}}
    - {kind: PersistentVolumeClaim, name: shop/data-db-0}
    - kind: Pod
      name: shop/db-0
      node: w-1
      claim: data-db-0
      port: "5432"
      fault:
        unschedulable: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) had volume node affinity conflict. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
    - {kind: Pod, name: shop/api~, node: w-2, since: 24m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m shop/api~:previous Unhandled exception. Npgsql.NpgsqlException (0x80004005): Failed to connect to 10.96.14.7:5432\n ---> System.Net.Sockets.SocketException (111): Connection refused\n   at Npgsql.Internal.NpgsqlConnector.Connect(NpgsqlTimeout timeout)

- name: listens-on-loopback
  cause: 127\.0\.0\.1:8080|8080.*connection refused
  with: [harmless-errors, old-restart]
  objects:
    - {kind: Service, name: shop/quotes, fault: {empty: "true"}}
    - {kind: Pod, name: shop/quotes~, node: w-1, fault: {probe: 'Get "http://10.244.1.23:8080/healthz": dial tcp 10.244.1.23:8080: connect: connection refused'}}
  fault: |
    25m shop/quotes~ WARNING: This is a development server. Do not use it in a production deployment. Use a production WSGI server instead.\n * Running on http://127.0.0.1:8080\nPress CTRL+C to quit

- name: out-of-process-ids
  cause: (?i)resource temporarily unavailable|pids controller
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: Pod, name: shop/render~, node: w-1, since: 14m, created: 9h, fault: {probe: 'OCI runtime exec failed: exec failed: unable to start container process: fork/exec /proc/self/exe: resource temporarily unavailable: unknown'}}
  fault: |
    15m..0s/2m w-1:kernel cgroup: fork rejected by pids controller in /kubepods.slice/kubepods-burstable.slice
    15m..0s/30s shop/render~ $TIME ERROR Could not render the invoice: Failed to launch the browser process!

- name: upgrade-removed-api
  cause: v1beta1\.Ingress|could not find the requested resource|does not serve
  with: [harmless-errors, lesser-crash]
  objects:
    - {kind: Pod, name: ingress-nginx/controller~, node: w-2, since: 30m, fault: {waiting: CrashLoopBackOff, exit: "143"}}
  fault: |
    3m..2m10s/10s ingress-nginx/controller~:previous E reflector] Failed to watch *v1beta1.Ingress: failed to list *v1beta1.Ingress: the server could not find the requested resource
    2m2s ingress-nginx/controller~:previous I main] "Received SIGTERM, shutting down"
    2m1s ingress-nginx/controller~:previous E store] timed out waiting for caches to sync
    29m..2m/20s event Warning Unhealthy kubelet Pod ingress-nginx/controller~ Liveness probe failed: HTTP probe failed with statuscode: 500
    29m..2m/3m event Normal Killing kubelet Pod ingress-nginx/controller~ Container controller failed liveness probe, will be restarted
    29m..2m/20s w-2:kubelet I prober] "Probe failed" probeType="Liveness" pod="ingress-nginx/controller~" containerName="controller" probeResult="failure" output="HTTP probe failed with statuscode: 500"
    29m..2m/3m w-2:kubelet I kuberuntime_manager] "Message for Container of pod" containerName="controller" pod="ingress-nginx/controller~" containerMessage="Container controller failed liveness probe, will be restarted"

- name: feature-flag-breaks-payments
  cause: Invalid token
  with: [harmless-errors, lesser-exporter]
  objects:
    - {kind: Service, name: shop/payment}
    - {kind: Pod, name: shop/payment~, node: w-1, since: 9h}
    - {kind: Pod, name: shop/checkout~, node: w-2, since: 9h}
    - {kind: Pod, name: shop/frontend~, node: w-2, since: 9h}
  always: |
    60m..0s/2m shop/payment~ {"level":"info","time":"$TIME","msg":"Charge request received."}
    60m..0s/2m shop/checkout~ {"severity":"info","timestamp":"$TIME","message":"order placed"}
    60m..0s/2m shop/frontend~ $TIME INFO  page served
  fault: |
    9m..0s/10s shop/payment~ {"level":"warn","time":"$TIME","err":{"type":"Error","message":"Payment request failed. Invalid token."},"msg":"Payment request failed. Invalid token."}
    9m..0s/10s shop/checkout~ {"severity":"error","timestamp":"$TIME","message":"failed to charge card: rpc error: code = Unknown desc = Payment request failed. Invalid token."}
    9m..0s/3s shop/frontend~ $TIME ERROR 13 INTERNAL: the order could not be placed

- name: proxy-swallows-api
  cause: proxyconnect|proxy\.corp
  with: [old-restart, lesser-autoscaler]
  objects:
    - {kind: Pod, name: shop/cart~, node: w-1, since: 20m, fault: {waiting: ContainerCreating, sandbox: 'failed to setup network for sandbox "9f2c41d07be3": plugin type="calico" failed (add): error getting ClusterInformation: Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": proxyconnect tcp: dial tcp 192.0.2.99:3128: i/o timeout'}}
