package kubectl

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestTables(t *testing.T) {
	forEachPaste(t, fixture(t, "get.txt"), func(t *testing.T, text string, result Result) {
		expect(t, result, `Pod shop/cart-0
			spec.nodeName=node-a
			status.phase=Running
			status.containerStatuses=[{name:,ready:false,restartCount:7,state:{waiting:{reason:CrashLoopBackOff}}}]`,
			"Pod shop/cart-1\nstatus.phase=Pending\nstatus.initContainerStatuses.0.state.waiting.reason=ImagePullBackOff",
			"Pod shop/cart-2\nstatus={phase:Pending}\nspec=-",
			"Pod shop/cart-3\nstatus={phase:Failed,reason:Evicted}",
			"Pod shop/cart-4",
			"Pod shop/load-1\nstatus.phase=Succeeded",
			"Node -/node-a\nstatus.nodeInfo.osImage=Ubuntu 22.04.4 LTS\nstatus.nodeInfo.kernelVersion=6.1.0\nstatus.conditions.0.status=True",
			"Node -/node-b\nspec.unschedulable=true\nstatus.conditions=[{status:False,type:Ready}]",
			"Service shop/cart\nspec.ports=[{nodePort:30080,port:80,protocol:TCP},{port:53,protocol:UDP}]",
			"DaemonSet shop/scan\nstatus.desiredNumberScheduled=2\nstatus.numberReady=1",
			"Deployment shop/cart\napiVersion=apps/v1\nspec.replicas=3\nstatus.readyReplicas=1",
			"StatefulSet shop/db\nspec.replicas=2\nstatus.readyReplicas=0",
			"CronJob shop/nightly\nspec={schedule:*/5 1 * * *,suspend:true}",
			"Job shop/load-1\nstatus.conditions=[{status:True,type:Failed}]",
			"PersistentVolumeClaim shop/cart-data\nspec={storageClassName:fast}\nstatus={phase:Pending}",
			"PersistentVolumeClaim shop/db-0\nspec={accessModes:[ReadWriteOnce],storageClassName:slow,volumeName:disk-1}",
			"PersistentVolume -/disk-2\nspec.storageClassName=slow\nspec.claimRef=-\nstatus={phase:Available}",
			"StorageClass -/slow\nmetadata.annotations={storageclass.kubernetes.io/is-default-class:true}",
			"Endpoints shop/cart\nsubsets=-",
			"Endpoints shop/db\nsubsets=[{addresses:[{ip:10.1.0.8},{ip:10.1.0.9}],ports:[{port:5432}]}]",
			"Ingress shop/front\nspec.ingressClassName=nginx\nstatus=-",
			"ResourceQuota shop/compute\nstatus.used={limits.memory:1Gi,pods:10,requests.cpu:1}",
			"Certificate shop/front\napiVersion=cert-manager.io/v1\nstatus.conditions=[{status:False,type:Ready}]",
			"ClusterOperator -/console\nstatus.versions=-\nstatus.conditions.0={message:RouteHealthAvailable: the route is not admitted,status:False,type:Available}",
			"ClusterOperator -/dns\nstatus.versions.0.version=4.15.3\nstatus.conditions.2={status:False,type:Degraded}",
			"ClusterVersion -/version\nstatus.conditions.1.message=Working towards 4.15.4: 20 of 800 done (2% complete)",
			"BackOff Pod shop/cart-0\nmessage=Back-off restarting web\ncount=21\nsource.host=node-a",
			"NodeNotReady Node -/node-b\nmessage=Node node-b is now NotReady")
		if first := result.Objects[0]; first.Age != 76*time.Hour || first.Line != 2 || !first.Row || !result.Objects[4].Terminating {
			t.Errorf("the first pod is %+v", first)
		}
		for _, list := range []List{{"Pod", "", true}, {"Service", "shop", false}, {"Secret", "shop", false}, {"StorageClass", "", true}} {
			if !slices.Contains(result.Lists, list) {
				t.Errorf("%v is not among %v", list, result.Lists)
			}
		}
	})
}

func TestWhatATableIsOf(t *testing.T) {
	const pods = "NAME    READY   STATUS    RESTARTS   AGE\nweb-1   1/1     Running   0          5m\n"
	for _, c := range []struct{ name, file, text, want string }{
		{"alone", "", pods, "[Pod -/web-1] []"},
		{"a collector's name", "kubectl_--namespace_shop_get_pods", pods, "[Pod shop/web-1] [{Pod shop false}]"},
		{"a heading", "", "===== kubectl get pods -n shop =====\n" + pods, "[Pod shop/web-1] [{Pod shop false}]"},
		{"a selector", "", "$ kubectl get pods -n shop -l app=web\n" + pods, "[Pod shop/web-1] []"},
		{"cut short", "", "$ kubectl get pods -n shop\n" + pods + "...\n", "[Pod shop/web-1] []"},
		{"grep", "", "$ kubectl get po -A | grep web\nshop   web-1   0/1   Error   3 (9s ago)   5m\n", "[Pod shop/web-1] []"},
		{"prose ends a command", "", "$ oc get po -n shop\n" + pods + "And in another namespace:\n" + pods, "[Pod shop/web-1 Pod -/web-1] [{Pod shop false}]"},
		{"common columns", "", "NAME   READY   AGE\ndb     0/1     5m\n\nNAME   STATUS   AGE\nshop   Active   5m\n", "[StatefulSet -/db Namespace -/shop] [{Namespace  true}]"},
		{"a replication controller", "", "$ kubectl get rc\nNAME   DESIRED   CURRENT   READY   AGE\nweb    1         1         0       5m\n", "[ReplicationController -/web] []"},
		{"kubectl events", "", "NAMESPACE   LAST SEEN          TYPE      REASON    OBJECT      MESSAGE\nshop        9s (x3 over 1m)    Warning   BackOff   Pod/web-1   x\n", "[BackOff Pod shop/web-1] []"},
		{"events of 1.9", "", "LAST SEEN   FIRST SEEN   COUNT   NAME                     KIND   SUBOBJECT   TYPE     REASON   SOURCE   MESSAGE\n" +
			"1m          2m           2       web-1.15a0b1c2d3e4f5a6   Pod                Normal   Pulled   kubelet  x\n", "[Pulled Pod -/web-1] []"},
		{"top", "pods.txt", "NAME    CPU(cores)   MEMORY(bytes)\nweb-1   3m           20Mi\n", "[] []"},
		{"helm", "", "NAME   NAMESPACE   REVISION   UPDATED   STATUS     CHART\nweb    shop        1          today     deployed   web-1.0\n", "[] []"},
		{"lsblk", "", "NAME   MAJ:MIN RM  SIZE RO TYPE MOUNTPOINTS\nsda      8:0    0   20G  0 disk\n", "[] []"},
	} {
		result := Parse([]byte(c.text), Hint{File: c.file})
		var labels []string
		for _, o := range result.Objects {
			labels = append(labels, label(o))
		}
		if got := fmt.Sprint(labels, result.Lists); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}
