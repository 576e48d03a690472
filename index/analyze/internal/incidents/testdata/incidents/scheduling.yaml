- name: too-much-cpu
  cause: (?i)insufficient cpu
  with: [stale-events, lesser-exporter]
  objects:
    - kind: Pod
      name: shop/search~
      node: w-1
      fault:
        cpu: "16"
        unschedulable: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 Insufficient cpu. preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod."

- name: taint
  cause: maintenance
  with: [harmless-errors, old-restart]
  objects:
    - {kind: Node, name: w-1, fault: {taint: example.com/maintenance}}
    - {kind: Node, name: w-2, fault: {taint: example.com/maintenance}}
    - kind: Pod
      name: shop/cart~
      node: w-1
      fault:
        unschedulable: "0/3 nodes are available: 1 node(s) had taint {node-role.kubernetes.io/control-plane: }, that the pod didn't tolerate, 2 node(s) had taint {example.com/maintenance: }, that the pod didn't tolerate."

- name: selector
  cause: node affinity|gpu-node
  with: [stale-events, lesser-autoscaler]
  objects:
    - kind: Pod
      name: ml/trainer~
      node: w-1
      fault:
        selector: example.com/gpu-node
        unschedulable: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) didn't match Pod's node affinity/selector. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."

- name: quota
  cause: exceeded quota|team-budget
  with: [harmless-errors, stale-events]
  objects:
    - kind: Pod
      name: shop/checkout~
      node: w-1
      fault:
        refused: 'pods "checkout~" is forbidden: exceeded quota: team-budget, requested: limits.memory=2Gi, used: limits.memory=7Gi, limited: limits.memory=8Gi'

- name: pod-security
  cause: PodSecurity
  with: [api-blip, lesser-exporter]
  objects:
    - kind: Pod
      name: logging/shipper~
      node: w-1
      fault:
        refused: 'pods "shipper~" is forbidden: violates PodSecurity "baseline:latest": hostPath volumes (volume "varlog")'

- name: missing-service-account
  cause: serviceaccount.*billing-runner
  with: [old-restart, lesser-autoscaler]
  objects:
    - kind: Pod
      name: shop/billing~
      node: w-1
      fault:
        refused: 'pods "billing-7d9c5b6f4-" is forbidden: error looking up service account shop/billing-runner: serviceaccount "billing-runner" not found'

- name: webhook-down
  cause: policy\.example\.com|policy/gate|/certs/tls\.crt
  with: [stale-events, harmless-errors]
  objects:
    - {kind: Service, name: policy/gate, port: "443", targetPort: "8080", fault: {empty: "true"}}
    - {kind: Pod, name: policy/gate~, node: w-2, since: 30m, fault: {waiting: CrashLoopBackOff, exit: "1"}}
    - kind: Pod
      name: shop/cart~
      node: w-1
      fault:
        refused: 'Internal error occurred: failed calling webhook "validate.policy.example.com": failed to call webhook: Post "https://gate.policy.svc:443/validate?timeout=10s": no endpoints available for service "gate"'
  fault: |
    2m policy/gate~:previous {"level":"error","ts":"$TIME","logger":"setup","msg":"problem running manager","error":"open /certs/tls.crt: no such file or directory"}
    25m..0s/1m kube-system/kube-apiserver-cp-1 W dispatcher] Failed calling webhook, failing closed validate.policy.example.com: failed calling webhook "validate.policy.example.com": failed to call webhook: Post "https://gate.policy.svc:443/validate?timeout=10s": no endpoints available for service "gate"
