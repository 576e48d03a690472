package analyze

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestPatterns(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, `
		0s..90s/10s n1 app I main] served request 17
		50s n2 app I main] served request 18
		0s..20s/10s n1 kubelet E cpu_manager] "RemoveStaleState: removing container"
		95s n2 app E main] "Sync failed" err="disk 3 is full"
		99s n2 app E main] "Sync failed" err="no route to host"`)
	var got []string
	for _, p := range must(rules.Patterns(t.Context(), ix.All(), 2)) {
		got = append(got, fmt.Sprint(p.Severity, p.Count, sinceStart(p.First), sinceStart(p.Last), p.Nodes, p.Bins, p.Noise != "", " ", p.Template))
		if selected := selectText(t, ix, "pattern:"+p.ID); selected.Len() != p.Count || selected.Row(0) != p.Row {
			t.Errorf("pattern:%s selects %d records", p.ID, selected.Len())
		}
		filtered := must(rules.Patterns(t.Context(), ix.SelectRange(p.Row, p.Row+1), 0))
		if filtered[0].ID != p.ID || filtered[0].Bins != nil {
			t.Errorf("under a filter, %s became %+v", p.ID, filtered[0])
		}
	}
	want := []string{
		"error 1 1m35s 1m35s map[n2:1] [0 1] false Sync failed err=disk <*> is full",
		"error 1 1m39s 1m39s map[n2:1] [0 1] false Sync failed err=no route to host",
		"error 3 0s 20s map[n1:3] [3 0] true RemoveStaleState: removing container",
		"info 11 0s 1m30s map[n1:10 n2:1] [5 6] false served request <*>",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if warnings := selectText(t, ix, "pattern:0123").Warnings(); len(warnings) != 1 {
		t.Errorf("an unknown pattern gives %q", warnings)
	}
}

func TestNodeWithOnlyEventsIsNotCompared(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, `
		0s..10m/10s n1 app I main] tick
		0s..10m/10s n2 app I main] tick
		1m..2m/1m n3 events Normal Starting n3 1 Starting kubelet.`)
	c := must(rules.CompareNodes(t.Context(), ix.All(), SharedWindow))
	if len(c.Nodes) != 3 || sinceStart(c.Last).Minutes() != 10 || len(c.Differences) != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestCompareNodes(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, `
		0s..20m/1m n1 app I main] tick
		0s..20m/1m n2 app I main] tick
		10m..20m/1m n3 app I main] tick
		0s n1 app I main] starting
		0s n2 app I main] starting
		10m n3 app I main] starting
		5m n2 app E main] lease lost
		11m..19m/1m n1 batch E main] no input
		12m..13m/3s n1 app W main] slow
		12m n2 app W main] slow
		12m..13m/1m n3 app W main] slow`)
	for window, want := range map[Window][]string{
		SharedWindow: {"lease lost: only on n2, outside the shared window", "slow: 10 times more on n1", "starting: only on n3", "no input: only on n1, like all of batch"},
		WholeSpan:    {"lease lost: only on n2", "slow: 5 times more on n1", "no input: only on n1, like all of batch"},
	} {
		c := must(rules.CompareNodes(t.Context(), ix.All(), window))
		var got []string
		for _, d := range c.Differences {
			got = append(got, d.Template+": "+d.Summary)
			if selected := must(ix.Select(t.Context(), d.Query)); selected.Len() != d.Count || len(d.Nodes) != 3 {
				t.Errorf("%s selects %d records of %v", d.Query, selected.Len(), d.Nodes)
			}
		}
		if c.Window != window || len(c.Nodes) != 3 || !slices.Equal(got, want) {
			t.Errorf("window %d: %q", window, got)
		}
	}
	if c := must(rules.CompareNodes(t.Context(), selectText(t, ix, "node:n1"), SharedWindow)); len(c.Nodes) != 1 || c.Differences != nil {
		t.Errorf("one node differs from itself: %+v", c)
	}
}

func TestNodesThatNeverOverlapAreComparedWhole(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, "0s..1m/1m n1 app I main] early\n5m..6m/1m n2 app I main] late")
	if c := must(rules.CompareNodes(t.Context(), ix.All(), SharedWindow)); c.Window != WholeSpan || len(c.Differences) != 2 {
		t.Errorf("%+v", c)
	}
}

func TestCompareBaseline(t *testing.T) {
	rules := must(LoadRules())
	good := openScript(t, rules, `
		0s..10m/30s n1 app I main] tick
		0s..10m/5m n1 app W main] retrying in 3s
		1m n1 app I main] backup done`)
	bad := openScript(t, rules, `
		0s..60m/30s n7 app I main] tick
		0s..60m/20s n7 app W main] retrying in 9s
		1m n7 app E main] disk full`)
	got := map[string]string{}
	changes := must(rules.CompareBaseline(t.Context(), good.All(), bad.All()))
	for _, c := range changes {
		got[c.Template] = fmt.Sprintf("%s %d->%d x%.0f", c.Kind, c.Baseline, c.Count, c.Factor)
	}
	want := map[string]string{"disk full": "new 0->1 x0", "retrying in <*>": "more 3->181 x10", "backup done": "gone 1->0 x0"}
	if !maps.Equal(got, want) || changes[0].Kind != ChangeNew {
		t.Errorf("got %v", got)
	}
}
