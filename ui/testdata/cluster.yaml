# The objects of smallBundle's cluster at 10:20: master-2 is down, dns is Degraded, and shop/web crash-loops.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: lab-x7-master-1, labels: {node-role.kubernetes.io/master: ""}}
  status:
    nodeInfo: {kubeletVersion: v1.31.2}
    conditions:
    - {type: Ready, status: "True", reason: KubeletReady, lastTransitionTime: "2025-03-04T10:00:03Z", lastHeartbeatTime: "2025-03-04T10:20:00Z"}
- apiVersion: v1
  kind: Node
  metadata: {name: lab-x7-master-2, labels: {node-role.kubernetes.io/master: ""}}
  status:
    nodeInfo: {kubeletVersion: v1.31.2}
    conditions:
    - {type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastTransitionTime: "2025-03-04T10:19:30Z"}
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version}
  status:
    desired: {version: 4.18.3}
    history:
    - {state: Completed, version: 4.18.3, startedTime: "2025-03-04T10:00:00Z", completionTime: "2025-03-04T10:04:00Z"}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: dns}
  status:
    conditions:
    - {type: Available, status: "True", lastTransitionTime: "2025-03-04T10:02:00Z"}
    - {type: Degraded, status: "True", reason: DNSDegraded, message: "no pod answers \e]0;title\a", lastTransitionTime: "2025-03-04T10:12:00Z"}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: front, namespace: shop, uid: 33333333-cccc-4ccc-8ccc-333333333333}
  spec: {replicas: 1}
  status: {replicas: 1, readyReplicas: 0}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db
    namespace: shop
    uid: 22222222-bbbb-4bbb-8bbb-222222222222
    creationTimestamp: "2025-03-04T10:04:00Z"
  spec:
    nodeName: lab-x7-master-2
    containers: [{name: postgres, image: registry.example/postgres:17}]
  status:
    phase: Running
    containerStatuses:
    - {name: postgres, ready: true, restartCount: 0, state: {running: {startedAt: "2025-03-04T10:05:30Z"}}}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
    uid: 11111111-aaaa-4aaa-8aaa-111111111111
    creationTimestamp: "2025-03-04T10:01:00Z"
    managedFields: [{manager: kubelet, operation: Update}]
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: front, uid: 33333333-cccc-4ccc-8ccc-333333333333, controller: true}
  spec:
    nodeName: lab-x7-master-1
    containers: [{name: server, image: registry.example/web:2}]
  status:
    phase: Running
    containerStatuses:
    - name: server
      ready: false
      restartCount: 7
      state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
      lastState: {terminated: {reason: Error, exitCode: 3, startedAt: "2025-03-04T10:17:50Z", finishedAt: "2025-03-04T10:18:00Z"}}
- apiVersion: v1
  kind: Secret
  metadata: {name: till, namespace: shop}
  data: {pin: b3BlbiBzZXNhbWU=}
