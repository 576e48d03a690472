package index

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func auditEvent(verb, user string, code int, answered string) string {
	return fmt.Sprintf(`{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"%s-%s","stage":"ResponseComplete",`+
		`"requestURI":"/api/v1/pods","verb":%[1]q,"user":{"username":%[2]q,"groups":["ops"]},"objectRef":{"resource":"pods"},`+
		`"responseStatus":{"code":%d},"requestReceivedTimestamp":"2031-05-06T12:00:00.000000Z","stageTimestamp":"2031-05-06T12:00:%sZ"}`, verb, user, code, answered)
}

func fieldsBundle(t *testing.T) *Index {
	return files{
		"audit.log": lines(auditEvent("get", "ann", 200, "00.020000"), auditEvent("list", "bob", 504, "03.000000"), auditEvent("watch", "ann", 200, "59.000000")),
		"web.log": lines(`192.0.2.1 - - [06/May/2031:12:01:00 +0000] "GET /cart?id=7 HTTP/1.1" 200 512 "-" "curl/8" 80 0.250 [shop-web-80] []`,
			`192.0.2.2 - - [06/May/2031:12:01:01 +0000] "POST /pay HTTP/2.0" 502 0 "-" "curl/8"`),
		"app.log": lines(`{"ts":"2031-05-06T12:02:00Z","level":"info","msg":"a","took":"1.5s","size":"2Mi","wait_ms":250,"db":{"pool":{"idle":3}},"lag":7}`,
			`{"ts":"2031-05-06T12:02:01Z","level":"info","msg":"b","took":"200ms","size":"20 kB","wait_ms":20,"db":{"pool":{"idle":0}},"state":"slow"}`),
	}.open(t)
}

func TestComparisonsAndDerivedFields(t *testing.T) {
	ix := fieldsBundle(t)
	for text, want := range map[string]int{
		"field.took>200ms": 1, "field.took>=200ms": 2, "field.took<1m": 2, "field.took<=0.2s": 1, "-field.took>1s": 6,
		"field.size>1Mi": 1, "field.size<=20000": 1, "field.db.pool.idle>0": 1,
		"field.wait_ms>200ms": 1, "field.wait_ms>200": 1, "field.wait_ms<1s": 2,
		"field.code>=500": 1, "field.latency>1s": 1, "field.latency:*": 2, "field.user:ann": 2, "field.user:*ops*": 3, "field.user.username:bob": 1, "field.resource:pods": 3,
		"field.status>=500": 1, "field.path:/cart": 1, "field.duration>200ms": 1, "field.method:POST field.client:192.0.2.2": 1,
	} {
		if sel := query(t, ix, text); sel.Len() != want || len(sel.Warnings()) > 0 {
			t.Errorf("%s selects %d, not %d, with %q", text, sel.Len(), want, sel.Warnings())
		}
	}
}

func TestAnEmptyOrDoubtfulComparisonSaysWhy(t *testing.T) {
	ix := fieldsBundle(t)
	for text, want := range map[string]string{
		"field.tok>1s":    "no record has field.tok; the nearest are field.took",
		"field.sise:big":  "no record has field.sise; the nearest are field.size",
		"field.idle>0":    "field.db.pool.idle",
		"field.state>1":   "none of the values is a number",
		"field.took>1Mi":  "a duration cannot be compared with a size",
		"field.took>200":  "200 is taken as seconds",
		"field.lag>2s":    "have no unit, and are taken as seconds",
		"took>1s":         "to compare, write field.took>1s",
		"field.took:>1s":  "to compare, write field.took>1s",
		"field.took>1h":   "",
		"a field.code>99": "",
	} {
		if got := strings.Join(query(t, ix, text).Warnings(), "; "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s warns %q, want %q", text, got, want)
		}
	}
}

func TestFieldsAreListedWithTheirCounts(t *testing.T) {
	ix := fieldsBundle(t)
	list, err := ix.All().Fields(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []FieldSummary{{"user", 3, "ann", false}, {"code", 3, "200", false}, {"latency", 2, "20ms", true}, {"db.pool.idle", 2, "3", false}, {"wait_ms", 2, "250", true}} {
		if !slices.Contains(list, want) {
			t.Errorf("%v is not in %v", want, list)
		}
	}
	for _, f := range list {
		if sel := query(t, ix, "field."+f.Name+":*"); sel.Len() != f.Records {
			t.Errorf("%s is listed for %d records, and selects %d", f.Name, f.Records, sel.Len())
		}
	}
}
