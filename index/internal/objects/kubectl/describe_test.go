package kubectl

import (
	"slices"
	"testing"
)

func TestDescriptions(t *testing.T) {
	forEachPaste(t, fixture(t, "describe.txt"), func(t *testing.T, text string, result Result) {
		expect(t, result, `Pod shop/cart-7d9c5b6f4-x2k8p
			metadata.labels={app:cart,pod-template-hash:7d9c5b6f4}
			metadata.ownerReferences=[{controller:true,kind:ReplicaSet,name:cart-7d9c5b6f4}]
			spec.nodeName=node-a
			spec.serviceAccountName=cart
			spec.initContainers.0.command=[sh,-c,until ping db; do,sleep 1,done]
			spec.containers.0.ports=[{containerPort:8080,name:http,protocol:TCP},{containerPort:9090,protocol:TCP}]
			spec.containers.0.resources={limits:{memory:64Mi},requests:{cpu:100m}}
			spec.containers.0.livenessProbe.httpGet={path:/healthz?full=1,port:8081,scheme:HTTP}
			spec.containers.0.readinessProbe.tcpSocket.port=http
			spec.containers.0.startupProbe.failureThreshold=30
			spec.containers.0.envFrom=[{configMapRef:{name:cart-config,optional:false},prefix:C_}]
			spec.containers.0.env.1.valueFrom.secretKeyRef={key:password,name:db,optional:false}
			spec.containers.0.env.2.valueFrom.fieldRef.fieldPath=metadata.name
			spec.containers.0.volumeMounts=[{mountPath:/data,name:data,readOnly:false,subPath:cart}]
			spec.containers.1=-
			spec.volumes.0.persistentVolumeClaim.claimName=cart-data
			spec.volumes.1.configMap={name:cart-files,optional:true}
			spec.volumes.2.projected.sources=[{configMap:{name:kube-root-ca.crt,optional:false}}]
			spec.nodeSelector={disk:fast}
			spec.tolerations.0={effect:NoSchedule,key:dedicated,value:shop}
			spec.tolerations.1={effect:NoExecute,key:node.kubernetes.io/not-ready,operator:Exists,tolerationSeconds:300}
			status.phase=Running
			status.conditions.1={status:False,type:Ready}
			status.initContainerStatuses.0.state.terminated.exitCode=0
			status.containerStatuses.0.state={waiting:{reason:CrashLoopBackOff}}
			status.containerStatuses.0.lastState.terminated.reason=OOMKilled
			status.containerStatuses.0.lastState.terminated.message=loading the catalogue|Error: heap is full||goroutine 1 [running]:
			status.containerStatuses.0.lastState.terminated.finishedAt=2024-05-14T09:48:30Z
			status.containerStatuses.0.restartCount=6`,
			`Scheduled Pod shop/cart-7d9c5b6f4-x2k8p
			source={component:default-scheduler}`,
			`Unhealthy Pod shop/cart-7d9c5b6f4-x2k8p
			message=Startup probe failed: first line|second line`,
			`BackOff Pod shop/cart-7d9c5b6f4-x2k8p
			count=21
			source={component:kubelet,host:node-a}`,
			`Node -/node-a
			metadata.labels={kubernetes.io/os:linux,node-role.kubernetes.io/control-plane:,node-role.kubernetes.io/worker:}
			spec.taints.1={effect:NoSchedule,key:node.kubernetes.io/disk-pressure}
			status.conditions.0.message=kubelet has disk pressure
			status.conditions.0.lastTransitionTime=2024-05-14T09:45:00Z
			status.addresses.0={address:192.0.2.11,type:InternalIP}
			status.allocatable={cpu:3500m,memory:7Gi}
			status.nodeInfo.kubeletVersion=v1.29.4`,
			`Starting Node -/node-a`,
			`EvictionThresholdMet Node -/node-a
			source={component:kubelet,host:node-a}`,
			`Deployment shop/cart
			spec.selector={matchExpressions:[{key:tier,operator:In,values:[api,web]}],matchLabels:{app:cart}}
			spec.replicas=3
			spec.template.metadata.labels={app:cart,tier:web}
			spec.template.spec.containers.0.name=web
			spec.template.spec.volumes.0.secret.secretName=cart-tls
			status.readyReplicas=1
			status.conditions=[{reason:MinimumReplicasUnavailable,status:False,type:Available}]`,
			`StatefulSet shop/db
			spec.replicas=2
			status.readyReplicas=1`,
			`Job shop/report-1
			status.failed=4
			status.conditions.0.reason=BackoffLimitExceeded`,
			`BackoffLimitExceeded Job shop/report-1`,
			`Service shop/cart
			spec.selector={app:kart}
			spec.ports=[{name:http,nodePort:30080,port:80,protocol:TCP,targetPort:web},{port:9090,protocol:TCP,targetPort:9091}]`,
			`Endpoints shop/cart
			subsets=-`,
			`Endpoints shop/db
			subsets=[{addresses:[{ip:10.1.0.8}],notReadyAddresses:[{ip:10.1.0.9},{ip:10.1.0.10}],ports:[{name:sql,port:5432,protocol:TCP}]}]`,
			`Ingress shop/front
			spec.defaultBackend=-
			spec.tls=[{hosts:[shop.example.com],secretName:front-tls}]
			spec.rules.0.host=shop.example.com
			spec.rules.0.http.paths.0={backend:{service:{name:cart,port:{name:http}}},path:/cart}
			spec.rules.0.http.paths.1.backend.service.port.number=8443
			status.conditions.0.message=services "pay" not found`,
			`PersistentVolumeClaim shop/cart-data
			metadata.finalizers=[kubernetes.io/pvc-protection]
			spec={storageClassName:fast}`,
			`PersistentVolume -/disk-1
			spec.accessModes=[ReadWriteOnce,ReadOnlyMany]
			spec.claimRef.name=old
			spec.nfs.server=192.0.2.50
			status.phase=Released`,
			`StorageClass -/slow
			metadata.annotations={storageclass.kubernetes.io/is-default-class:true}
			volumeBindingMode=WaitForFirstConsumer`,
			`Secret shop/db
			data={token:,user:}`,
			`ConfigMap shop/cart-config
			data={app.yaml:}`,
			`Namespace -/shop
			status.phase=Active`,
			`ClusterOperator -/ingress
			apiVersion=config.openshift.io/v1
			metadata.uid=3b0c5c1e-0000-4000-8000-000000000001
			status.conditions.0={lastTransitionTime:2024-05-06T07:10:00Z,status:True,type:Available}
			status.conditions.1.message=RouterDegraded: one|CanaryDegraded: two
			status.conditions.1.type=Degraded`,
			`ResourceQuota shop/compute
			status.used={limits.memory:2Gi,pods:4}
			status.hard.pods=10`)
		if lines := leftOver(text, result); len(lines) > 0 {
			t.Errorf("left over: %q", lines)
		}
	})
}

func TestOldDescription(t *testing.T) {
	expect(t, Parse([]byte("Name:\t\tweb-1\nNamespace:\tshop\nNode:\t\tnode-a/192.0.2.11\nStatus:\t\tPending\nControllers:\tReplicaSet/web\n"+
		"Containers:\n  web:\n    State:\t\tWaiting\n      Reason:\t\tErrImagePull\nConditions:\n  Type\t\tStatus\n  Ready \tFalse \nEvents:\n"+
		"  FirstSeen\tLastSeen\tCount\tFrom\t\t\tSubObjectPath\t\tType\t\tReason\tMessage\n"+
		"  ---------\t--------\t-----\t----\t\t\t-------------\t\t--------\t------\t-------\n"+
		"  5m\t\t10s\t\t4\t{kubelet node-a}\tspec.containers{web}\tWarning\t\tFailed\tFailed to pull image\n"), Hint{}),
		"Pod shop/web-1\nmetadata.ownerReferences.0.name=web\nstatus.containerStatuses.0.state.waiting.reason=ErrImagePull\nstatus.conditions.0.status=False",
		"Failed Pod shop/web-1\ncount=4\nsource.host=node-a\ninvolvedObject.fieldPath=spec.containers{web}\nmessage=Failed to pull image")
}

func TestValuesThatRunOnAtTheMargin(t *testing.T) {
	const pod = "Name:    db-0\nNamespace:  shop\nNode:  node-a/192.0.2.1\nContainers:\n  db:\n    Image:  registry.example.com/a-name-that-the-terminal-wr\napped:1\n" +
		"    Readiness:  exec [sh -c set -e\nif true; then\n  Ping: db\nfi\n] delay=9s timeout=1s period=10s #success=1 #failure=3\n  proxy:\n    Image:  proxy:1\n" +
		"Events:\n  Type     Reason     Age  From     Message\n  Warning  Unhealthy  5s   kubelet  Readiness probe error\nbody:\n[-]etcd failed\n\n\n"
	result := Parse([]byte(pod+pod), Hint{})
	want := "Pod shop/db-0\nspec.containers.0.readinessProbe.initialDelaySeconds=9\nspec.containers.1.name=proxy"
	expect(t, result, want, "Unhealthy Pod shop/db-0\nmessage=Readiness probe error|body:|[-]etcd failed", want, "Unhealthy Pod shop/db-0\nmessage=Readiness probe error")
}

func TestExcerpts(t *testing.T) {
	const text = `$ kubectl describe pod api-0 -n shop
...
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       OOMKilled
    Restart Count:  9
$ kubectl describe node node-b | grep -A3 Conditions
Conditions:
  Type    Status  Reason
  ----    ------  ------
  Ready   False   KubeletNotReady
$ kubectl describe pods
Status: unnamed, so no object
`
	forEachPaste(t, text, func(t *testing.T, _ string, result Result) {
		expect(t, result,
			"Pod shop/api-0\nstatus.containerStatuses.0.lastState.terminated.reason=OOMKilled\nstatus.containerStatuses.0.restartCount=9",
			"Node -/node-b\nstatus.conditions=[{reason:KubeletNotReady,status:False,type:Ready}]")
	})
}

func TestBugReport(t *testing.T) {
	const report = "My pod never starts.\n```Name: web-1\nNamespace: shop\nNode: <none>\n...\nStatus: Pending\nConditions:\n  Type Status\n  PodScheduled False\n" +
		"E0514 10:00:00.000000       1 main.go:10] no leader\nError: giving up\n```\n" +
		"Name: my cluster\nAnd here is `kubectl describe po/web-2 -n shop`:\n\nEvents:\n  Type     Reason  Age   From  Message\n  ----     ------  ----  ----  -------\n" +
		"  Warning  Failed  10s         0/3 nodes are available\nAny idea?\n"
	result := Parse([]byte(report), Hint{})
	expect(t, result, "Pod shop/web-1\nstatus.phase=Pending\nstatus.conditions.0.type=PodScheduled", "Failed Pod shop/web-2\nmessage=0/3 nodes are available")
	want := []string{
		"My pod never starts.", "E0514 10:00:00.000000       1 main.go:10] no leader", "Error: giving up", "```",
		"Name: my cluster", "And here is `kubectl describe po/web-2 -n shop`:", "Events:", "Any idea?",
	}
	if got := leftOver(report, result); !slices.Equal(got, want) {
		t.Errorf("left over: %q", got)
	}
}

func TestNetworkPolicy(t *testing.T) {
	const text = `Name:         db
Namespace:    shop
Created on:   2024-05-06 07:00:00 +0000 UTC
Labels:       <none>
Annotations:  <none>
Spec:
  PodSelector:     app=db
  Allowing ingress traffic:
    To Port: 5432/TCP
    To Port Range: 9000-9100/TCP
    From:
      NamespaceSelector: <none>
      PodSelector: app=cart
    From:
      IPBlock:
        CIDR: 192.0.2.0/24
        Except: 192.0.2.8/29
    ----------
    To Port: <any> (traffic allowed to all ports)
    From: <any> (traffic not restricted by source)
  Allowing egress traffic:
    <none> (Selected pods are isolated for egress connectivity)
  Policy Types: Ingress, Egress
`
	forEachPaste(t, text, func(t *testing.T, _ string, result Result) {
		expect(t, result, `NetworkPolicy shop/db
			spec.podSelector={matchLabels:{app:db}}
			spec.ingress.0.ports=[{port:5432,protocol:TCP},{endPort:9100,port:9000,protocol:TCP}]
			spec.ingress.0.from=[{namespaceSelector:{},podSelector:{matchLabels:{app:cart}}},{ipBlock:{cidr:192.0.2.0/24,except:[192.0.2.8/29]}}]
			spec.ingress.1={}
			spec.egress=-
			spec.policyTypes=[Ingress,Egress]`)
	})
}
