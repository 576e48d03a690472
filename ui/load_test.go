package ui

import (
	"runtime/debug"
	"testing"
)

func TestCollectorIsPacedForLargeBundlesUnlessTheUserHas(t *testing.T) {
	const usual = 100
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	for _, c := range []struct {
		gogc          string
		records, want int
	}{{"", 40_000, usual}, {"", 4_000_000, 15}, {"100", 4_000_000, usual}} {
		t.Setenv("GOGC", c.gogc)
		paceCollector(c.records)
		if got := debug.SetGCPercent(usual); got != c.want {
			t.Errorf("GOGC=%q and %d records give %d%%, want %d%%", c.gogc, c.records, got, c.want)
		}
	}
}
