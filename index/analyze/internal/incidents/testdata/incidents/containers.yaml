- name: wrong-tag
  cause: not found
  with: [harmless-errors, lesser-autoscaler]
  objects:
    - kind: Pod
      name: shop/cart~
      node: w-1
      fault:
        image: registry.example.com/cart:2.41
        waiting: ImagePullBackOff
        registry: 'rpc error: code = NotFound desc = failed to pull and unpack image "registry.example.com/cart:2.41": failed to resolve reference "registry.example.com/cart:2.41": registry.example.com/cart:2.41: not found'

- name: registry-credentials
  cause: 401 Unauthorized
  with: [stale-events, old-restart]
  objects:
    - kind: Pod
      name: shop/ledger~
      node: w-2
      fault:
        waiting: ImagePullBackOff
        registry: 'failed to pull and unpack image "registry.example.com/ledger:2.4.1": failed to resolve reference "registry.example.com/ledger:2.4.1": failed to authorize: failed to fetch anonymous token: unexpected status from GET request to https://registry.example.com/token?scope=repository%3Aledger%3Apull: 401 Unauthorized'

- name: rate-limit
  cause: toomanyrequests|rate limit
  with: [api-blip, lesser-exporter]
  objects:
    - kind: Pod
      name: shop/cache-0
      node: w-1
      image: redis:7.2
      fault:
        waiting: ImagePullBackOff
        registry: "initializing source docker://redis:7.2: reading manifest 7.2 in docker.io/library/redis: toomanyrequests: You have reached your pull rate limit. You may increase the limit by authenticating and upgrading: https://www.docker.com/increase-rate-limit"

- name: missing-secret-key
  cause: DB_PASSWORD
  with: [harmless-errors, stale-events]
  objects:
    - {kind: Pod, name: shop/orders~, node: w-1, fault: {waiting: CreateContainerConfigError, message: "couldn't find key DB_PASSWORD in Secret shop/orders-db"}}

- name: wrong-architecture
  cause: exec format error
  with: [old-restart, lesser-exporter]
  objects:
    - {kind: Pod, name: shop/thumbnails~, node: w-2, fault: {waiting: CrashLoopBackOff, exit: "255"}}
  fault: |
    2m shop/thumbnails~:previous exec /usr/local/bin/thumbnails: exec format error

- name: missing-setting
  cause: PAYMENT_URL
  with: [harmless-errors, api-blip]
  objects:
    - {kind: Pod, name: shop/checkout~, node: w-1, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m1s shop/checkout~:previous WARNING:root:no tracing endpoint is set, so tracing is off
    2m shop/checkout~:previous Traceback (most recent call last):\n  File "/app/main.py", line 12, in <module>\n    url = os.environ["PAYMENT_URL"]\n  File "<frozen os>", line 714, in __getitem__\nKeyError: 'PAYMENT_URL'

- name: nil-pointer
  cause: nil pointer
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: Pod, name: widgets/widget-operator~, node: w-1, fault: {waiting: CrashLoopBackOff, exit: "2"}}
  always: |
    2m5s widgets/widget-operator~ I leaderelection] successfully acquired lease widgets/widget-lock
  fault: |
    2m widgets/widget-operator~:previous panic: runtime error: invalid memory address or nil pointer dereference\n[signal SIGSEGV: segmentation violation code=0x1 addr=0x18 pc=0x14c2f1a]\n\ngoroutine 212 [running]:\nexample.com/widgets/controllers.(*Reconciler).Reconcile(0xc000412000)\n	/src/controllers/widget.go:88 +0x21a

- name: memory-limit
  cause: (?i)out of memory|OOMKilled
  with: [harmless-errors, stale-events]
  objects:
    - {kind: Pod, name: shop/indexer~, node: w-1, fault: {memory: 128Mi, waiting: CrashLoopBackOff, exit: "137", exitReason: OOMKilled}}
  fault: |
    2m5s shop/indexer~:previous level=info ts=$TIME msg="loading the catalogue" items=912044
    26m..2m/4m w-1:kernel Memory cgroup out of memory: Killed process 40211 (indexer) total-vm:1893412kB, anon-rss:129840kB, file-rss:1204kB, shmem-rss:0kB, UID:1000 pgtables:420kB oom_score_adj:984

- name: probe-on-wrong-port
  cause: "8081"
  with: [old-restart, lesser-exporter]
  objects:
    - {kind: Service, name: shop/reviews, fault: {empty: "true"}}
    - kind: Pod
      name: shop/reviews~
      node: w-1
      fault: {probePort: "8081", probe: 'Get "http://10.244.1.23:8081/healthz": dial tcp 10.244.1.23:8081: connect: connection refused'}
  always: |
    25m shop/reviews~ level=info ts=$TIME msg="listening" address=:8080

- name: liveness-too-strict
  cause: (?i)liveness probe
  with: [harmless-errors, api-blip]
  objects:
    - {kind: Pod, name: shop/catalogue~, node: w-2, fault: {waiting: CrashLoopBackOff, exit: "143"}}
  fault: |
    2m15s shop/catalogue~:previous $TIME  INFO 1 --- [main] c.example.Catalogue : Warming the cache, 12% done
    26m..2m/40s event Warning Unhealthy kubelet Pod shop/catalogue~ Liveness probe failed: Get "http://10.244.2.31:8080/live": context deadline exceeded (Client.Timeout exceeded while awaiting headers)
    26m..2m/3m event Normal Killing kubelet Pod shop/catalogue~ Container catalogue failed liveness probe, will be restarted
    26m..2m/40s w-2:kubelet I prober] "Probe failed" probeType="Liveness" pod="shop/catalogue~" containerName="catalogue" probeResult="failure" output="Get \"http://10.244.2.31:8080/live\": context deadline exceeded (Client.Timeout exceeded while awaiting headers)"
    26m..2m/3m w-2:kubelet I kuberuntime_manager] "Message for Container of pod" containerName="catalogue" pod="shop/catalogue~" containerMessage="Container catalogue failed liveness probe, will be restarted"

- name: role-too-narrow
  cause: cannot list resource|may not list
  with: [stale-events, lesser-exporter]
  objects:
    - {kind: Pod, name: monitoring/discovery~, node: w-1}
  always: |
    25m..0s/5m monitoring/discovery~ I main] "Reloaded the configuration"
  fault: |
    25m..0s/40s monitoring/discovery~ E reflector] k8s.io/client-go/informers/factory.go:160: Failed to watch *v1.EndpointSlice: failed to list *v1.EndpointSlice: endpointslices.discovery.k8s.io is forbidden: User "system:serviceaccount:monitoring:discovery" cannot list resource "endpointslices" in API group "discovery.k8s.io" at the cluster scope

- name: unknown-error
  cause: schema version 41
  with: [harmless-errors, old-restart]
  objects:
    - {kind: Pod, name: shop/invoices~, node: w-2, since: 5h}
  always: |
    60m..0s/4m shop/invoices~ $TIME INFO  Polling for work
    52m shop/invoices~ $TIME ERROR Customer 4411 has no postal address
  fault: |
    30m..0s/15s shop/invoices~ $TIME ERROR Cannot process the batch: the database has schema version 41, and this build needs 43

- name: database-without-password
  cause: superuser password
  with: [harmless-errors]
  objects:
    - {kind: Service, name: shop/db, port: "5432", fault: {empty: "true"}}
    - {kind: Pod, name: shop/db-0, node: w-1, port: "5432", fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/api~, node: w-1, since: 27m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/worker~, node: w-2, since: 27m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
  fault: |
    2m shop/db-0:previous Error: Database is uninitialized and superuser password is not specified.\n       You must specify POSTGRES_PASSWORD to a non-empty value for the\n       superuser.
    2m shop/api~:previous psycopg2.OperationalError: connection to server at "db" (10.96.14.7), port 5432 failed: Connection refused
    2m shop/worker~:previous Error: connect ECONNREFUSED 10.96.14.7:5432
