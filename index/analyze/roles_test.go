package analyze

import (
	"fmt"
	"slices"
	"testing"
)

func TestLikeIsComparedWithLike(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, `
		0s..9m/1m master-0 app I main] leading
		0s..9m/1m master-1 app I main] leading
		0s..9m/1m worker-0 app I main] serving
		0s..9m/1m worker-1 app I main] serving
		0s..9m/1m infra-0 app I main] routing
		0s..9m/1m worker-0 app W main] slow
		5m master-1 app W main] slow`)
	c := must(rules.CompareNodes(t.Context(), ix.All(), SharedWindow))
	var got []string
	for _, d := range c.Differences {
		got = append(got, d.Role+" "+d.Template+": "+d.Summary)
		if selected := must(ix.Select(t.Context(), d.Query)); selected.Len() != d.Count {
			t.Errorf("%s selects %d records, not %d", d.Query, selected.Len(), d.Count)
		}
	}
	if want := []string{"worker slow: only on worker-0", "master slow: only on master-1"}; !slices.Equal(got, want) || fmt.Sprint(c.Uncompared()) != "[infra-0]" {
		t.Errorf("got %q, without %v", got, c.Uncompared())
	}
	if across := must(rules.CompareAcrossRoles(t.Context(), ix.All(), SharedWindow)); len(across.Differences) != 4 {
		t.Errorf("across roles: %+v", across.Differences)
	}
	if unlike := must(rules.CompareNodes(t.Context(), selectText(t, ix, "node:master-0,infra-0"), SharedWindow)); len(unlike.Differences) != 2 {
		t.Errorf("two nodes that were asked for: %+v", unlike.Differences)
	}
}

func TestDifferencesAmongManyNodesListOnlyThoseThatHaveThem(t *testing.T) {
	rules, script := must(LoadRules()), "30s worker-7 app E main] disk full"
	for n := range 2 * mostListedNodes {
		script += fmt.Sprintf("\n0s..1m/1m worker-%d app I main] tick", n)
	}
	c := must(rules.CompareNodes(t.Context(), openScript(t, rules, script).All(), SharedWindow))
	if c.Differences[0].Summary != "only on worker-7" || len(c.Differences[0].Nodes) != 1 {
		t.Errorf("got %+v", c.Differences)
	}
}
