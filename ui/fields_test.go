package ui

import (
	"fmt"
	"strings"
	"testing"
)

// requestsBundle has nine requests on two nodes. The slowest is the one PUT.
func requestsBundle(t *testing.T) string {
	log := kubelet("10:00:00", "master-0", 'I', `"Booting"`)
	for i := range 8 {
		log += kubelet(fmt.Sprintf("10:0%d:30", i), fmt.Sprint("master-", i%2), 'I', fmt.Sprintf(`"Served" verb="GET" user="u%d" took="%dms"`, i/6, 10*(i+1)))
	}
	return writeBundle(t, map[string]string{"n.log": log + kubelet("10:04:45", "master-1", 'W', `"Served" verb="PUT" user="u0" took="2s"`)})
}

func TestFieldValues(t *testing.T) {
	d := open(t, requestsBundle(t)).keys("F").sees("Fields of 10 records", "took #").on("90.0%")
	d.keys("/", "verb", "Enter", "Enter").sees("verb in 9 of 10 records", "88.9%", "field.verb:GET").on("GET")
	if lanes := d.text()[strings.Index(d.text(), "field.verb:GET"):]; !strings.Contains(lanes, "master-0") || !strings.Contains(lanes, "master-1") {
		t.Errorf("no lane for each node on\n%s", d.text())
	}
	d.keys("b", "user", "Enter").sees("verb, user", "1 of 3 values").keys("j", "Enter").filteredBy("field.verb:GET field.user:u1").sees("2 of 10")
	d.keys("Esc", "Esc", "-").filteredBy("-field.verb:GET").on("PUT").keys("u", "g", "=").filteredBy("field.verb:GET")
}

func TestFieldPercentiles(t *testing.T) {
	d := open(t, requestsBundle(t)).keys("j", "Enter", "jjj").on("took").keys("F")
	d.sees("min 10ms · p50 50ms · p90 2s · p99 2s · max 2s · sum 2.36s", "2s │").on("master-1")
	d.keys(">").on("took=2s").sees("largest took: 2s").keys("Esc", "b", "verb", "Enter").on("PUT").keys("j", "Enter").on("took=80ms")
	d.keys("Esc", "#").sees("1 of 9 values")
}

func TestCompletionCountsWithinWhatIsTyped(t *testing.T) {
	d := open(t, requestsBundle(t)).keys("f", "field.").sees("field.took: 9").keys("ve", "Tab").sees("GET 8  PUT 1")
	d.keys("C-u", "node:master-0 field.verb:").sees("GET 4").lacks("PUT 1")
}

func TestTimelineColumns(t *testing.T) {
	dir := requestsBundle(t)
	d := open(t, dir).sees("all of: kubelet/sync").on("master-0 I Booting")
	d.filter("node:master-1").sees("all of: master-1 · kubelet/sync").on("30.000 I Served").keys("U")
	d.keys("|", "took", "Enter", "|", "severity", "Enter").sees("master-1   2s Served", "master-0 10ms Served")
	if d.keys("Y"); !strings.Contains(d.copied, "--fields=time,node,component,took,message") {
		t.Errorf("Y copied %s", d.copied)
	}
	d.stop()
	d = reopen(t, dir).sees("master-1   2s Served")
	d.keys("F", "/", "took", "Enter", "+", "Esc", "Esc").lacks("2s Served")
}
