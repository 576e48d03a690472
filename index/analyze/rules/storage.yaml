# Volumes that are not provisioned, attached or mounted.
version: 1

findings:
  - id: volume-provisioning
    match:
      - '"ProvisioningFailed","failed to provision volume","error finding provisioning plugin"'
      - '"no persistent volumes available for this claim"'
    except: '"is being terminated"'
    values:
      cause: [field.message, field.err, 'text /(?:Error|ProvisioningFailed|FailedBinding): (.*)/', text]
    count: 2
    gap: 10m
    quiet: 6m
    title: 'Volumes could not be provisioned[ for {duration}]: {cause}'
    says: while volumes could not be provisioned
    advice: Claims stay Pending and their pods cannot start. Check the storage class, its provisioner, and the provisioner's access to the cloud.

  - id: provisioner-absent
    match: '"for a volume to be created" "external provisioner"'
    values:
      claim: [field.name, field.object]
      provisioner: 'message /external provisioner \\*["'']([^"''\\]+)/'
    per: claim
    group: provisioner
    count: 10
    lasts: 5m
    quiet: 2m
    follows: volume-provisioning
    guess: true
    title: Claim {claim} waited[ {duration}] for provisioner {provisioner} to create a volume
    advice: See whether that provisioner is installed and running, and whether the storage class spells its name rightly.

  - id: mount-blocked
    match:
      - '"MountVolume.SetUp failed","MountVolume.MountDevice failed","MountVolume.WaitForAttach failed","MountVolume.NewMounter initialization failed"'
      - '"MapVolume.SetUpDevice failed","MapVolume.MapPodDevice failed","AttachVolume.Attach failed"'
    ends: '"MountVolume.SetUp succeeded"'
    values:
      cause: ['text /Output: (.+)/', 'text /(?s) : (.*)/', error]
    per: [pod, volume]
    group: cause
    lasts: 1m
    quiet: 5m
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    title: '{workload} waited[ {duration}][ on {node}] for a volume mount[ ({volume})][: {cause}]'
    advice: A pod cannot start until every volume is mounted. Supply what the error names; the kubelet retries every two minutes.
    advice_if:
      - match: '/(secret|configmap) \S+ not found/'
        advice: Create the secret or config map in the pod's namespace, or mend its name in the pod.
      - match: '"registered CSI drivers"'
        advice: The CSI driver's node pod is not running on that node, or has not registered.

  # The controller says this once, however long the wait. Newer ones use the second wording.
  - id: volume-in-use
    match: '"Multi-Attach error for volume","Waiting for detach for volume"'
    ends: '"AttachVolume.Attach succeeded"'
    values:
      cause: 'error /(Volume is already .*)/'
    per: pod
    lasting: true
    demote: pod-stopping
    follows: node-not-ready
    title: '{workload} waited[ {duration}] for a volume that another node holds (Multi-Attach)'
    says: while another node held the volume
    advice: Stop the old pod, or detach the volume from a node that is dead. A Deployment with such a volume needs the strategy Recreate.

  # The kubelet says this after two minutes, and may say nothing else of a volume that is never attached.
  # From 1.28 on, it is only the error of "Error syncing pod".
  - id: mount-timeout
    match: '"unmounted volumes","Unable to mount volumes for pod" "timed out waiting","deadline exceeded"'
    per: pod
    group: workload
    quiet: 5m
    demote: pod-stopping
    covered_by: [mount-blocked, volume-in-use]
    follows: api-unreachable
    title: '{workload} timed out[ on {node}] waiting for a volume mount[ ({volume})]'
    advice: Look at the volume's attachment, and at the logs of its CSI driver and of the controller manager.

  - id: volume-stuck
    match: '"UnmountVolume.TearDown failed","UnmountDevice failed","DetachVolume.Detach failed"'
    values:
      cause: ['text /(?s) : (.*)/', error]
    per: [node, volume]
    group: cause
    count: 3
    lasts: 5m
    quiet: 5m
    guess: true
    impact: workload
    title: 'A volume could not be released[ on {node}][ for {duration}][: {cause}]'
    advice: Its old pod stays Terminating, and no other node can use it. Read the log of its CSI driver on that node.

  - id: storage-server-down
    match: '"not responding, still trying","not responding, timed out","detected conn error (","libceph: mon" /nfs: server|conn error|socket (closed|error)/'
    values:
      cause: text
    per: node
    count: 3
    lasts: 30s
    quiet: 5m
    scope: node
    explains: [kernel-trouble, mount-blocked, mount-timeout, volume-stuck, pod-will-not-stop]
    impact: cluster
    title: 'A storage server did not answer[ {node}][ for {duration}]: {cause:first}'
    advice: Every process that touches its volumes hangs meanwhile. Check the server, and the network between it and the node.

  - id: driver-absent
    match: '"not found in the list of registered CSI drivers","does not contain driver"'
    values:
      driver: 'message /driver name (\S+) not found|does not contain driver ([\w.-]+)/'
      cause: 'quote message /(driver name \S+ not found in the list of registered CSI drivers|CSINode \S+ does not contain driver [\w.-]+)/'
    per: [node, driver]
    group: driver
    count: 3
    lasts: 3m
    quiet: 5m
    demote: node-joining
    scope: node
    explains: mount-blocked
    impact: control-plane
    title: CSI driver {driver} was not registered[ on {node}][ for {duration}], so its volumes could not be used
    advice: Its node pod is not running there, or looks for the kubelet in another folder, as on k0s and MicroK8s.
