# Installers, and the operators that carry on an OpenShift install or upgrade.
version: 1

findings:
  - id: operator-degraded
    match:
      - '"Degraded changed from False to True","Degraded changed from Unknown to True","Degraded set to True" clusteroperator/'
      - '" Degraded is True with " "Cluster operator "' # openshift-install, as it gives up
    ends: '"Degraded changed from True to False" clusteroperator/'
    values:
      operator: 'message /clusteroperator/([\w-]+)|Cluster operator ([\w-]+)/'
      cause: 'quote message /Degraded (?:changed from \w+|set) to True \(\\*"(.*?)(?:\\+n|\\*"\))|is True with \w*: (.*)/'
    per: operator
    group: operator
    lasting: true
    gap: 15m
    follows: [drain-blocked, etcd-slow-disk, etcd-no-quorum, api-unreachable]
    about: ClusterOperator
    covered_by: operator-unhealthy
    impact: control-plane
    title: 'Operator {operator} was Degraded[ for {duration}][: {cause:first}]'
    advice: The reason names the operator's controller that failed. Read the operator's log from a few minutes earlier.

  - id: host-unfit
    match:
      - '"[ERROR Swap]","[ERROR Port-","[ERROR CRI]","[ERROR FileContent","[ERROR FileAvailable","[ERROR FileExisting","[ERROR DirAvailable"' # kubeadm
      - '"[ERROR NumCPU]","[ERROR Mem]","[ERROR ImagePull]","[ERROR SystemVerification]","[ERROR IsPrivilegedUser]","[ERROR KubeletVersion]"'
      - '"failed to find memory cgroup","failed to find cpuset cgroup","pre-flight checks failed, check out"' # k3s, k0s
    values:
      cause: ['message /\[ERROR [^\]]+\]: (.*)/', text]
    per: node
    gap: 1h
    unexpected: true
    impact: cluster
    title: 'The host[ {node}] failed the installer''s checks: {cause:first}'
    says: on a host that failed its checks
    advice: Mend each check that failed and run the installer again. Files and ports left by an earlier attempt need a reset first.

  - id: join-refused
    match:
      - '"failed to get CA certs","token CA hash does not match","Node password rejected","encrypted with different token"' # k3s, RKE2
      - '"critical configuration value mismatch"'
      - '"validate the identity of the API Server","could not find a JWS signature in the cluster-info"' # kubeadm
      - '":22623/config/" "GET error"' # Ignition
    per: node
    count: 3
    lasts: 1m
    quiet: 2m
    impact: cluster
    title: 'The node[ {node}] could not join the cluster: {cause}'
    briefly: 'The node[ {node}] failed to join at the first try: {cause}'
    advice: Check the server's address and port from this node, the token, and that no other node has had this name.

  # What an installer says last is mostly that it waited in vain, so any other finding says more.
  - id: install-failed
    match:
      - '"Bootstrap failed to complete","failed to initialize the cluster","Cluster initialization failed because"' # openshift-install
      - '"failed to generate asset","failed to create install config"'
      - '"bootkube.service: Main process exited","release-image.service: Main process exited" -status=0/'
      - '"error execution phase "' # kubeadm
      - '"INSTALLATION FAILED: ","UPGRADE FAILED: "' # Helm
      - '"]: FAILED! => ","]: UNREACHABLE! => "' # Ansible
    values:
      cause: ['message /=> \{.*"msg": "([^"]+)/', 'text /(?:error execution phase|FAILED:) (.*)/', text]
    gap: 6h
    follows: host-unfit
    guess: true
    unexpected: true
    impact: control-plane
    title: 'The installer failed: {cause:first}'
    advice: A timeout is a symptom. Look at the other findings, and at the kubelet's and the API server's logs on the first control plane node.
