- name: missing-class
  cause: fast-ssd
  with: [stale-events, harmless-errors]
  objects:
    - {kind: PersistentVolumeClaim, name: shop/data-db-0, fault: {class: fast-ssd, phase: Pending}}
    - kind: Pod
      name: shop/db-0
      node: w-1
      claim: data-db-0
      fault: &unbound
        unschedulable: "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
  fault: |
    26m..0s/15s event Warning ProvisioningFailed persistentvolume-controller PersistentVolumeClaim shop/data-db-0 storageclass.storage.k8s.io "fast-ssd" not found
    26m..0s/45s kube-system/kube-controller-manager-cp-1 E pv_controller] "Error finding provisioning plugin for claim" err="storageclass.storage.k8s.io \"fast-ssd\" not found" logger="persistentvolume-binder-controller" PVC="shop/data-db-0"

- name: provisioner-not-allowed
  cause: UnauthorizedOperation|not authorized
  with: [old-restart, lesser-exporter]
  objects:
    - {kind: Pod, name: kube-system/ebs-csi-controller~, node: w-2, since: 70h}
    - {kind: PersistentVolumeClaim, name: shop/data-queue-0, fault: {phase: Pending}}
    - {kind: Pod, name: shop/queue-0, node: w-1, claim: data-queue-0, fault: *unbound}
  fault: |
    26m..0s/15s event Normal ExternalProvisioning persistentvolume-controller PersistentVolumeClaim shop/data-queue-0 Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator.
    26m..0s/2m event Warning ProvisioningFailed ebs.csi.aws.com PersistentVolumeClaim shop/data-queue-0 failed to provision volume with StorageClass "standard": rpc error: code = Internal desc = could not create volume in EC2: UnauthorizedOperation: You are not authorized to perform this operation
    26m..0s/2m kube-system/ebs-csi-controller~ E controller] error syncing claim "shop/data-queue-0": failed to provision volume with StorageClass "standard": rpc error: code = Internal desc = could not create volume in EC2: UnauthorizedOperation: You are not authorized to perform this operation

- name: attached-elsewhere
  cause: Multi-Attach|already exclusively attached
  with: [harmless-errors, api-blip]
  objects:
    - {kind: PersistentVolumeClaim, name: shop/uploads}
    - {kind: Pod, name: shop/media~, node: w-1, claim: uploads, fault: {waiting: ContainerCreating}}
  fault: |
    25m event Warning FailedAttachVolume attachdetach-controller Pod shop/media~ Multi-Attach error for volume "pvc-5b1e" Volume is already exclusively attached to one node and can't be attached to another
    23m..0s/137s event Warning FailedMount kubelet Pod shop/media~ Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data kube-api-access-9xq2w]: timed out waiting for the condition
    25m kube-system/kube-controller-manager-cp-1 I event] "Event occurred" object="shop/media~" kind="Pod" apiVersion="v1" type="Warning" reason="FailedAttachVolume" message="Multi-Attach error for volume \"pvc-5b1e\" Volume is already exclusively attached to one node and can't be attached to another"
    23m..0s/137s w-1:kubelet E kubelet] "Unable to attach or mount volumes for pod; skipping pod" err="unmounted volumes=[data], unattached volumes=[data kube-api-access-9xq2w]: timed out waiting for the condition" pod="shop/media~"

- name: missing-config-map
  cause: gateway-routes
  with: [stale-events, lesser-autoscaler]
  objects:
    - {kind: Pod, name: shop/gateway~, node: w-1, fault: {waiting: ContainerCreating, mount: configmap "gateway-routes" not found}}

- name: volume-full
  cause: (?i)no space left
  with: [old-restart, harmless-errors]
  objects:
    - {kind: Service, name: shop/postgres, port: "5432", ip: 10.96.40.2, fault: {empty: "true"}}
    - {kind: Pod, name: shop/postgres-0, node: w-1, port: "5432", fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/orders~, node: w-2, since: 24m, fault: {probe: "HTTP probe failed with statuscode: 503"}}
  fault: |
    2m1s shop/postgres-0:previous 2025-05-06 11:57:59.102 UTC [1] LOG:  starting PostgreSQL 16.4 on x86_64-pc-linux-gnu
    2m shop/postgres-0:previous 2025-05-06 11:58:00.004 UTC [29] FATAL:  could not write to file "pg_wal/xlogtemp.29": No space left on device
    2m shop/postgres-0:previous 2025-05-06 11:58:00.006 UTC [1] LOG:  database system is shut down
    24m..0s/20s shop/orders~ {"level":"error","time":"$TIME","msg":"query failed","error":"dial tcp 10.96.40.2:5432: connect: connection refused"}

- name: storage-driver-crashes
  cause: iscsiadm
  with: [lesser-crash]
  objects:
    - {kind: Pod, name: longhorn-system/longhorn-csi-plugin-w-1, node: w-1, fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - {kind: Pod, name: shop/db-0, node: w-1, fault: {waiting: ContainerCreating, mount: "kubernetes.io/csi: driver name driver.longhorn.io not found in the list of registered CSI drivers"}}
  fault: |
    2m longhorn-system/longhorn-csi-plugin-w-1:previous time="$TIME" level=fatal msg="Error starting CSI manager: iscsiadm is not installed"
