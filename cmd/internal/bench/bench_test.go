package main

import (
	"slices"
	"strings"
	"testing"
)

func sampled(name string, samples ...float64) *measure {
	return &measure{name: name, unit: milliseconds, samples: samples}
}

func TestRowCells(t *testing.T) {
	r := sampled("R", 90, 100, 4000)
	for _, test := range []struct {
		row  row
		want string
	}{
		{row{of: r}, "|100 ms||||"},
		{row{of: sampled("", 300, 400), yardstick: r, must: 10, aim: 4}, "|350 ms|3.5 × R|10 × R|4 × R|aim"},
		{row{of: sampled("", 25), yardstick: r, must: 0.3, aim: 0.1}, "|25 ms|0.25 × R|0.3 × R|0.1 × R|must"},
		{row{of: sampled("", 1100), yardstick: r, must: 12, atLeast: true}, "|1100 ms|11 × R|12 × R||**no**"},
		{row{of: sampled("", 6), must: 5, aim: 1}, "|6.0 ms||5 ms|1 ms|**no**"},
		{row{of: sampled("", 6), yardstick: sampled("R"), must: 10}, "|6.0 ms||10 × R||"},
	} {
		if got := strings.Join(test.row.cells(), "|"); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestSharedMeasureIsTakenOnceARoundAfterWarmingUp(t *testing.T) {
	var clock float64
	next := func() (float64, error) { clock++; return clock, nil }
	shared, slow := &measure{take: next}, &measure{take: next, slow: true}
	if err := takeRounds(t.Context(), []row{{of: shared}, {of: slow, yardstick: shared}}, 2); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(shared.samples, []float64{2, 4}) || !slices.Equal(slow.samples, []float64{3, 5}) {
		t.Errorf("samples are %v and %v", shared.samples, slow.samples)
	}
}

func TestChooseGroups(t *testing.T) {
	for _, test := range []struct {
		rows, skip string
		want       int
	}{{"", "", len(groups) - 1}, {"all", "", len(groups)}, {"", "lnav", len(groups) - 2}, {"search,stats", "", 2}, {"typo", "", 0}} {
		chosen, err := chooseGroups(test.rows, test.skip)
		if len(chosen) != test.want || (err != nil) != (test.want == 0) {
			t.Errorf("-rows %q -skip %q: %d groups, error %v", test.rows, test.skip, len(chosen), err)
		}
	}
}

func TestParseKeyRows(t *testing.T) {
	rows := parseKeyRows("BenchmarkExplorer/Frame-2 \t 100\t 500000 ns/op\nBenchmarkExplorer/Frame-2 \t 100\t 1500000 ns/op\t 9 B/op\nPASS\n")
	if len(rows) != 1 || !slices.Equal(rows[0].of.samples, []float64{0.5, 1.5}) {
		t.Errorf("rows are %+v", rows)
	}
}
