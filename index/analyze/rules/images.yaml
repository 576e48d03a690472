# Images that cannot be pulled.
version: 1

findings:
  - id: image-pull
    match:
      - '"with ErrImagePull","with ImagePullBackOff","with InvalidImageName","with ErrImageNeverPull" "Error syncing pod"'
      - '"Failed to pull image","Back-off pulling image","Failed to apply default image tag","is not present with pull policy of Never" is:event'
      - '"Failed: Error: " ErrImagePull,ImagePullBackOff,InvalidImageName,ErrImageNeverPull is:event'
      - is:state severity:error field.reason:ErrImagePull,ImagePullBackOff,InvalidImageName,ErrImageNeverPull,ImageInspectError,RegistryUnavailable
    ends: '"Successfully pulled image" is:event'
    values:
      cause:
        - 'message /(toomanyrequests: [^."]*|pull access denied[^:"]*|no match for platform[^:"]*|no matching manifest for [^"]*)/'
        - 'error /with (?:ErrImagePull|InvalidImageName|ErrImageNeverPull): "(.*?)"(?:, failed to |\]?$)/'
        - 'text /(?:Failed to pull image|default image tag) "[^"]*": (.*)|(Container image .* policy of Never)/'
        - 'field.message /ErrImagePull: (.*)|^(.*(?:rpc error|failed to|manifest).*)/'
        - 'quote field.message /Back-off pulling image "[^"]+"/'
    per: pod
    lasts: 10s
    group: cause
    gap: 6m
    quiet: 3m
    demote: pod-stopping
    follows: api-unreachable
    title: 'Image pulls of {workload} failed[ for {duration}][ on {node}][: {cause}]'
    briefly: 'An image pull of {workload} failed[ on {node}][: {cause}]'
    advice: &pull-advice Check the image's name and tag, the pull secret, and the way from the node to the registry.
    advice_if:
      - match: '"toomanyrequests","Too Many Requests"'
        advice: The registry limits pulls. Sign in with a pull secret, or pull through a mirror.
      - match: '"x509: ","HTTP response to HTTPS client"'
        advice: The node does not trust the registry. Give the container runtime its CA, or declare it insecure.
      - match: '"i/o timeout","no such host","connection refused","network is unreachable","TLS handshake timeout"'
        advice: The node cannot reach the registry. Check its name, and the node's DNS, proxy and firewall.
      - match: unauthorized,"access denied","403 Forbidden","authorization failed"
        advice: Check that the repository exists, and that the pod has a pull secret for this registry which is still valid.
      - match: '"no match for platform","no matching manifest"'
        advice: The image was not built for this node's architecture.
      - match: '"not found","manifest unknown"'
        advice: The registry has no such image. Check its name and tag.

  # The runtime's side of a pull names no pod, so it counts only where the kubelet's is missing.
  - id: runtime-pull
    match: severity>=error "from image service failed","failed to pull and unpack image","Failed to pull image" /[Pp]ull/
    except: ['pod:*', is:event, '"context canceled"']
    values:
      image: [field.image, 'message /(?:PullImage|image) \\*"([^"\\]+)/']
    per: [node, image]
    group: image
    lasts: 10s
    gap: 6m
    quiet: 6m
    unless: pod-pull-failed
    follows: api-unreachable
    impact: workload
    title: 'Pulls of image {image} failed[ for {duration}][ on {node}][: {cause}]'
    briefly: 'A pull of image {image} failed[ on {node}][: {cause}]'
    advice: *pull-advice

  # For the other programs that talk to registries: builders, scanners, deployers and virtual nodes.
  - id: registry-auth
    match:
      - '"no basic auth credentials","pull access denied","unauthorized: authentication required","failed to authorize: failed to fetch" severity>=debug'
      - >-
        "unauthorized:","invalid credentials","no credentials","auth config" severity>=debug
        /registry|docker\.io|quay\.io|ghcr\.io|gcr\.io|pkg\.dev|azurecr\.io|\.ecr\./
    except: ['"Error syncing pod","Failed to pull image","PullImage","ErrImagePull","pulling image"']
    values:
      cause: [field.error, field.err, text]
    per: pod
    count: 2
    gap: 10m
    quiet: 6m
    covered_by: image-pull
    title: 'Registry authentication failed[ for {pod}]: {cause}'
    advice: Check that the pull secret exists in the pod's namespace, names this registry, and holds a user name and a password that are still valid.
