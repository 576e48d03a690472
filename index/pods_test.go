package index

import (
	"fmt"
	"strings"
	"testing"

	"braid/model"
)

const (
	uidA, uidB = "aaaaaaaa-1111-4111-8111-111111111111", "bbbbbbbb-2222-4222-8222-222222222222"
	hashC      = "cccccccc333333333333333333333333"
	hashD      = "dddddddd444444444444444444444444"
)

var containerE, containerF = strings.Repeat("e5", 32), strings.Repeat("f6", 32)

func tagAndPod(r model.Record) string {
	return fmt.Sprintf("%s %s/%s %.1s", tag(r), r.Namespace, r.Pod, r.PodUID)
}

func TestSpellingsOfAPod(t *testing.T) {
	for _, message := range []string{
		`"x" pod="shop/web" podUID="` + uidA + `"`,
		`"x" podID="` + uidA + `" pod="shop/web"`,
		`"x volume \"v\" pod \"web\" (UID: \"` + uidA + `\") " pod="shop/web"`,
		`"x" pod="shop/web" event={"ID":"` + uidA + `","Type":"ContainerStarted"}`,
		`"x" pod="shop/web" event=&{ID:` + uidA + ` Type:ContainerDied}`,
		`"x" err="gone, pod=other/thing" pod="shop/web" oldPodUID="` + uidB + `" podUID="` + uidA + `"`,
		`x failed for "web_shop(` + uidA + `)"`,
		`x k8s_app_web_shop_` + uidA + `_0`,
		`x /var/log/pods/shop_web_` + uidA + `/app/0.log`,
		`x Event(v1.ObjectReference{Kind:"Pod", Namespace:"shop", Name:"web", UID:"` + uidA + `", APIVersion:"v1"})`,
		`x for &PodSandboxMetadata{Name:web,Uid:` + uidA + `,Namespace:shop,Attempt:0,}`,
		`x RunPodSandbox for name:\"web\"  uid:\"` + uidA + `\"  namespace:\"shop\"`,
		`x K8S_POD_NAMESPACE=shop;K8S_POD_NAME=web;K8S_POD_UID=` + uidA,
		`x namespace=shop pod=web uid=` + uidA,
		`x {"pod":{"name":"web","namespace":"shop"},"podUID":"` + uidA + `"}`,
		`x {"pod":"shop/web","podUID":"` + uidA + `"}`,
	} {
		t.Run(message, func(t *testing.T) {
			expect(t, files{"a.log": lines(kubelet(0, "n", message))}.open(t).All(), tagAndPod, "x shop/web a")
		})
	}
}

func TestWhatTiesARecordToAPod(t *testing.T) {
	ix := files{
		"a.log": lines(
			kubelet(0, "n", `"early" containerID="cri-o://`+containerE+`"`),
			kubelet(1, "n", `"pleg" pod="shop/web" event={"ID":"`+uidA+`","Data":"`+containerE+`"}`),
			kubelet(2, "n", `cgroup /kubepods-besteffort-pod`+strings.ReplaceAll(uidA, "-", "_")+`.slice`),
			kubelet(3, "n", `volume kubernetes.io/secret/`+uidA+`-cabundle`),
			kubelet(4, "n", `claim pvc-`+uidB),
			kubelet(5, "n", `"quoted" err="no pod=shop/web here"`),
			kubelet(6, "n", `"other" pod="shop/db" podUID="`+hashC+`" path="/var/lib/kubelet/pods/`+uidA+`"`),
			`May 14 10:00:07.000000 n crio[3]: time="2024-05-14T10:00:07Z" level=info msg="created container `+containerF+`: shop/web/app"`,
			kubelet(8, "n", `"late" containerID="`+containerF+`"`),
			kubelet(9, "n", `image sha256:`+containerE),
			kubelet(10, "n", `"event" object="shop/web" fieldPath="" kind="Pod"`),
		),
		"namespaces/ops/pods/watcher/c/c/logs/current.log": lines(`2024-05-14T10:00:11.000000000Z I0514 10:00:11.000000 1 a.go:1] "bound" pod="shop/web"`),
	}.open(t)
	expect(t, query(t, ix, "uid:aaaaaaaa"), tagAndPod, "early shop/web a", "pleg shop/web a", "cgroup shop/web a", "volume shop/web a",
		"other shop/db c", "created shop/web a", "late shop/web a", "event shop/web a", "bound ops/watcher ")
	for _, g := range ix.All().Groups(ByPod)[1:] {
		if q := ix.Pods()[g.Pod].Query(); g.Records != query(t, ix, q.String()).Len() {
			t.Errorf("%s is counted as %d records", q, g.Records)
		}
	}
	expect(t, query(t, ix, `pod:""`), tag, "claim", "quoted", "image")
	expect(t, query(t, ix, "container:app"), tag, "created")
	stranger := query(t, ix, "uid:bbbbbbbb")
	if expect(t, stranger, tag, "claim"); len(stranger.Warnings()) != 1 {
		t.Errorf("warnings: %q", stranger.Warnings())
	}
}

func TestAReusedNameMeansThePodLastAdded(t *testing.T) {
	ix := files{"a.log": lines(
		kubelet(0, "n", `"SyncLoop ADD" source="file" pods=["ops/etcd-n"]`),
		kubelet(1, "n", `"first" pod="ops/etcd-n" podUID="`+hashC+`"`),
		kubelet(2, "n", `"SyncLoop ADD" source="api" pods=["ops/etcd-n"]`),
		kubelet(3, "n", `"mirror" pod="ops/etcd-n" podUID="`+uidA+`"`),
		kubelet(4, "n", `"SyncLoop ADD" source="file" pods=["ops/etcd-n"]`),
		kubelet(5, "n", `"named" pod="ops/etcd-n"`),
		kubelet(6, "n", `"second" pod="ops/etcd-n" podUID="`+hashD+`"`),
		kubelet(7, "n", `"lingers" pod="ops/etcd-n" podUID="`+hashC+`"`),
	)}.open(t)
	expect(t, ix.All(), func(r model.Record) string { return r.PodUID[:1] }, "c", "c", "c", "c", "d", "d", "d", "c")
	if got := fmt.Sprint(ix.Pods()); got != fmt.Sprintf("[{ops etcd-n %s [%s] n 0} {ops etcd-n %s [] n 0}]", hashC, uidA, hashD) {
		t.Errorf("pods: %s", got)
	}
}

func TestAPodIsOnTheNodeOfItsKubeletNotOfTheScheduler(t *testing.T) {
	pod := `"x" pod="shop/web" podUID="` + uidA + `"`
	ix := files{"a.log": lines("May 14 10:00:00 server k3s[1]: I0514 10:00:00.000000 1 schedule_one.go:1] "+pod, kubelet(1, "agent", pod))}.open(t)
	if node := ix.Pods()[0].Node; node != "agent" {
		t.Errorf("got %q", node)
	}
}

func TestObjectsGiveNodesAndAliases(t *testing.T) {
	event := func(name, host string) string {
		return "- apiVersion: v1\n  involvedObject:\n    kind: Pod\n    name: " + name + "\n    namespace: ops\n  kind: Event\n" +
			"  lastTimestamp: \"2024-05-14T10:00:03Z\"\n  message: it is slow\n  reason: Slow\n  source:\n    host: " + host + "\n  type: Warning\n"
	}
	ix := files{
		"timestamp": collected,
		"namespaces/ops/pods/etcd-n/etcd-n.yaml": "apiVersion: v1\nkind: Pod\nmetadata:\n  annotations:\n    kubernetes.io/config.hash: " + hashC +
			"\n  name: etcd-n\n  namespace: ops\n  uid: " + uidA + "\nspec:\n  nodeName: n.lab.test\n",
		"namespaces/ops/pods/etcd-n/etcd/etcd/logs/current.log": lines("2024-05-14T10:00:02.000000000Z own"),
		"namespaces/ops/core/events.yaml":                       "apiVersion: v1\nitems:\n" + event("etcd-n", `""`) + event("etcd-n", "etcd-n") + "kind: EventList\n",
		"host_service_logs/masters/kubelet_service.log":         lines(kubelet(1, "n", `"about" podUID="`+hashC+`"`)),
	}.open(t)
	for _, uid := range []string{uidA, hashC} {
		expect(t, query(t, ix, "uid:"+uid), func(r model.Record) string { return tagAndPod(r) + " " + r.Node },
			"about ops/etcd-n c n.lab.test", "own ops/etcd-n c n.lab.test", "Slow: ops/etcd-n c n.lab.test", "Slow: ops/etcd-n c n.lab.test")
	}
}
