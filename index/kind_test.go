package index

import (
	"testing"

	"braid/model"
)

func TestAKindComesFromTheRecordNotItsComponent(t *testing.T) {
	const audit = `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"1","verb":"get","requestURI":"/api","responseStatus":{"code":200},"stageTimestamp":"2024-05-14T10:00:03.000000Z"}`
	ix := files{
		"namespaces/s/pods/p/events/events/logs/current.log": lines("2024-05-14T10:00:01.0Z started"),
		"namespaces/s/pods/p/audit/audit/logs/current.log":   lines("2024-05-14T10:00:02.0Z listening"),
		"requests.log": lines(audit),
		"namespaces/s/core/events.yaml": "apiVersion: v1\nkind: Event\ntype: Normal\nreason: Pulled\nmessage: done\n" +
			"lastTimestamp: \"2024-05-14T10:00:04Z\"\ninvolvedObject:\n  kind: Pod\n  name: p\n  namespace: s\n",
	}.open(t)
	kindAndTag := func(r model.Record) string { return r.Kind.String() + " " + tag(r) }
	expect(t, ix.All(), kindAndTag, "log started", "log listening", "audit get", "event Pulled:")
	expect(t, query(t, ix, "is:audit,event"), tag, "get", "Pulled:")
	if kind := ix.Header(3).Kind; kind != model.KindEvent {
		t.Errorf("the header's kind is %v", kind)
	}
}
