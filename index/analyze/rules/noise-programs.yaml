# What add-ons and common libraries log that looks alarming and is not.
version: 1

noise:
  - id: client-hung-up
    match:
      - '"TLS handshake error from" EOF,"connection reset by peer"'
      - '"SSL_do_handshake() failed" "while SSL handshaking, client"'
      - 'severity>=warning "http2: stream closed","client disconnected","superfluous response.WriteHeader","Error proxying data from"'
      - severity>=warning "apiserver received an error that is not","Unhandled Error","Unable to authenticate the request" "context canceled"
      - severity>=warning "error encoding and sending metric family" "broken pipe","connection reset"
      - severity>=warning "Error on socket receive"
    reason: A client, often a health check or a scanner, went away before it was answered.

  - id: deprecation
    match: severity:warning " is deprecated","has been deprecated","DeprecationWarning","will be removed in","is in maintenance mode"
    reason: It works for now. Change it before the upgrade that removes it.

  - id: default-taken
    match:
      - severity>=warning "Neither --kubeconfig nor --master was specified","nodePortAddresses is unset","Unknown proxy mode","Error cleaning up nftables rules"
      - '"No files matching import glob pattern"'
      - severity>=warning "No authentication-kubeconfig provided","No authorization-kubeconfig provided","IPVS scheduler not specified"
      - severity>=warning "/user-serving-cert" "no such file or directory"
    reason: An optional setting or file is absent, and the default serves.

  - id: dns-loop-check
    match: '"plugin/errors: " " HINFO: "'
    reason: CoreDNS asks for a made-up name at each start, to look for loops, and expects no answer.

  - id: buffered-to-disk
    match: '"is buffered to a temporary file"'
    reason: nginx kept a large request or response on disk while it passed it on.

  - id: said-to-be-harmless
    match: severity>=warning "can ignore this","can be ignored","can be safely ignored","can safely ignore","is safe to ignore","this is harmless"
    reason: The program says itself that this does no harm.

  - id: page-not-found
    match: 'severity:error "No such file or directory), client: "'
    reason: A client asked nginx for a file that it does not have, and got a 404.

  - id: metrics-not-yet-known
    match: severity>=warning "no metrics known for pod"
    reason: The metrics server was asked about a pod that had only just started, or had just gone.

  - id: repeated-samples
    match: severity:warning "Error on ingesting samples with different value but same timestamp","Error on ingesting out-of-order samples"
    reason: A target gave Prometheus one sample twice, and it kept the first.

  - id: tuning-advice
    match: severity:warning "Memory overcommit must be enabled","overcommit_memory is set to 0","Transparent Huge Pages","The TCP backlog setting of","no config file specified"
    reason: Redis advises on the host's settings at each start, and runs either way.
