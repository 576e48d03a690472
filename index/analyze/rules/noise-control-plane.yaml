# What the API server, etcd and controllers log that looks alarming and is not.
version: 1

noise:
  - id: feature-gates
    match: severity>=warning "unrecognized feature gate","It will be removed in a future release"
    reason: The program was given a feature gate that belongs to another, or that is no longer needed.

  - id: write-conflict
    match: severity>=warning "the object has been modified; please apply your changes","informer cache is out of date"
    reason: Two writers raced for one object. The loser reads it again and retries.

  - id: namespace-terminating
    match: severity>=warning "because it is being terminated"
    reason: A controller tried to refill a namespace that is being deleted.

  - id: file-watch-gone
    match: component:*/dynamic_cafile_content,*/dynamic_serving_content "can't remove non-existent watch"
    reason: A certificate was replaced, so the watch on the old file had already ended.

  - id: watch-restart
    match:
      - severity>=warning "too old resource version","revision has been compact","very short watch"
      - severity>=warning "for the provided watch is too old","The watchlist request ended with an error"
      - severity>=warning "Timeout or abort while handling" "watch=true"
    reason: A watch fell behind or was closed, and starts again from a fresh list.

  - id: no-cloud-controllers
    match: severity>=warning "no cloud provider provided" "Failed to start"
    reason: Without a built-in cloud provider, the controller manager skips its cloud controllers.

  - id: roles-not-yet-loaded
    match: severity>=warning "error retrieving resource lock","Error retrieving lease lock" "is forbidden" "system:kube-controller-manager","system:kube-scheduler"
    reason: An API server that has just started refuses even its own controllers until it has loaded their roles.

  - id: etcd-port-check
    match:
      - severity>=warning "rejected connection" field.error:EOF
      - severity>=warning "rejected connection from" "(error \"EOF\""
    reason: A health check opened etcd's port and closed it without a TLS handshake.

  - id: control-plane-warming-up
    match:
      - 'severity>=warning "forbidden: User " "system:kube-scheduler","system:kube-controller-manager"'
      - severity>=warning "Unable to get configmap/extension-apiserver-authentication","Error looking up in-cluster authentication","Continuing without authentication configuration","To require authentication configuration lookup"
      - severity>=warning "runtime core not ready","apiserver not ready","Unable to remove old endpoints","Error removing old endpoints","Found stale data, removed previous endpoints"
    during: control-plane-start
    reason: The parts of a control plane start together, and ask each other before all are ready.

  - id: api-housekeeping
    match:
      - severity>=warning "because it has no resources","Terminating all watchers from cacher","no RequestInfo found in the context","Use of insecure cipher"
      - severity>=warning "Resetting endpoints for master service" -" to []"
      - severity>=warning "failed to update managedFields"
      - severity>=warning "OpenAPI spec does not exist"
      - severity>=warning "OpenAPI spec for" "resource not found"
    reason: The API server says this in the ordinary course of starting, serving or stopping.

  - id: controller-housekeeping
    match:
      - 'severity>=warning "Failed to update statusUpdateNeeded field","Missing timestamp for Node"'
      - 'severity>=warning "Skipping invalid IP:" /IP: *$/'
    reason: A controller saw a node or a pod before all was known of it.

  - id: etcd-connection-dropped
    match:
      - severity>=warning "addrConn.createTransport failed" "operation was canceled","context canceled","use of closed network connection"
      - severity>=warning "failed to receive watch request from gRPC stream","failed to send watch response to gRPC stream"
      - severity>=warning "HandleStreams failed to read frame","processUnaryRPC failed to write status"
    reason: A client of etcd closed a connection that it no longer needed.

  - id: etcd-advice
    match:
      - severity>=warning "simple token is not cryptographically signed","Running http and grpc server on single port","unrecognized environment variable","check file permission"
      - severity:warning "request stats"
    reason: etcd remarks on its settings at each start, and gives figures beside each slow request that it has reported already.

  - id: clean-stop
    match: severity>=warning "error received after stop sequence was engaged","Failed to release lock"
    reason: The program was already stopping.

  - id: status-notice
    match:
      - 'is:event "KubeAPIReadyz: ","FastControllerResync: "'
      - severity>=warning "this will eventually be fatal"
    reason: OpenShift tells its own developers of this, and has no lower level for it than a warning.

  - id: api-advice
    match: severity:warning component:*/warnings
    reason: The API server accepted the request, and sent advice back with its answer.
