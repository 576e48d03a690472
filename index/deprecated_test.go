package index

import (
	"runtime/debug"
	"testing"
)

func TestCollectorIsPacedForLargeBundlesUnlessTheUserHas(t *testing.T) {
	const usual = 100
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	ix := files{"a.log": lines("2024-05-14T10:00:01Z a")}.open(t)
	for _, c := range []struct {
		gogc          string
		records, want int
	}{{"", 40_000, usual}, {"", 4_000_000, 15}, {"100", 4_000_000, usual}} {
		t.Setenv("GOGC", c.gogc)
		ix.table().IDs = c.records
		ix.PaceCollector(15)
		if got := debug.SetGCPercent(usual); got != c.want {
			t.Errorf("GOGC=%q and %d records give %d%%, want %d%%", c.gogc, c.records, got, c.want)
		}
	}
}
