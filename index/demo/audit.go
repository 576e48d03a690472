package demo

import (
	"fmt"
	"time"

	"braid/model"

	"github.com/klauspost/compress/gzip"
)

// The audit logs hold only a few minutes, and only the kubelets' lease renewals.
const (
	auditBegins = stallBegins - 4*time.Minute + 2*time.Second
	auditEnds   = stallEnds + 4*time.Minute
)

func (g *generator) writeAudit(n *node) {
	f := g.out.create("audit_logs/kube-apiserver/" + n.name + "-audit.log.gz")
	defer f.close()
	zip := gzip.NewWriter(f)
	a := g.onNode(n, 0)
	for at := auditBegins; at < auditEnds; at += 10 * time.Second {
		received := a.until(at).text("$microtime")
		status, severity, took := `"code":200`, model.Info, 8*time.Millisecond
		if n == g.nodes[2] && g.stalled(at) && g.stalled(at+10*time.Second) {
			status = `"status":"Failure","message":"etcdserver: request timed out","code":500`
			severity, took = model.Error, 7*time.Second
		}
		a.at = (a.at + took).Truncate(time.Microsecond)
		zip.Write(a.expand(nil, fmt.Sprintf(`{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"$uuid",`+
			`"stage":"ResponseComplete","requestURI":"/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/$node?timeout=10s",`+
			`"verb":"update","user":{"username":"system:node:$node","groups":["system:nodes","system:authenticated"]},`+
			`"sourceIPs":["$nodeip"],"userAgent":"kubelet/%s (linux/amd64)",`+
			`"objectRef":{"resource":"leases","namespace":"kube-node-lease","name":"$node","apiGroup":"coordination.k8s.io","apiVersion":"v1"},`+
			`"responseStatus":{"metadata":{},%s},"requestReceivedTimestamp":%q,"stageTimestamp":"$microtime"}`+"\n",
			kubeletVersion, status, received)))
		g.count(n, severity, a.at)
	}
	g.out.fail(zip.Close())
}
