package analyze

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"braid/index"
)

func TestRolesComeFromObjectsThenNamesThenPods(t *testing.T) {
	dir, objects, log := t.TempDir(), "", ""
	for node, roles := range map[string][]string{"a": {"worker", "control-plane"}, "b": {"worker", "infra"}, "master-c": {"worker"}, "d": {}} {
		objects += "---\napiVersion: v1\nkind: Node\nmetadata:\n  name: " + node + "\n  labels:\n    zone: z\n"
		for _, role := range roles {
			objects += "    node-role.kubernetes.io/" + role + ": \"\"\n"
		}
	}
	for _, node := range []string{"a", "b", "master-c", "d", "e", "cp-f", "g"} {
		log += "2031-05-06T12:00:00.000000+00:00 " + node + " app[1]: up\n"
	}
	log += `2031-05-06T12:00:01.000000+00:00 g kubelet[1]: I0506 12:00:01.000000 1 kubelet.go:1] "SyncLoop ADD" source="file" pods=["kube-system/etcd-g"]` + "\n"
	for name, text := range map[string]string{"nodes.yaml": objects, "journal.log": log} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ix := must(index.Open(t.Context(), []string{dir}, index.Options{}))
	defer ix.Close()
	if got := fmt.Sprint(Roles(ix)); got != "map[a:master b:infra cp-f:master d:worker e:unknown g:master master-c:worker]" {
		t.Errorf("got %s", got)
	}
}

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

func TestAmongManyNodesOnlyTheExceptionsAreNamed(t *testing.T) {
	rules, script := must(LoadRules()), "30s worker-7 app E main] disk full"
	for n := range 2 * mostListedNodes {
		script += fmt.Sprintf("\n0s..1m/20s worker-%d app I main] tick", n)
		if n != 3 {
			script += fmt.Sprintf("\n10s..50s/5s worker-%d app W main] synced", n)
		}
		if n%4 != 0 {
			script += fmt.Sprintf("\n30s worker-%d app W main] now and then", n)
		}
	}
	var got []string
	for _, d := range must(rules.CompareNodes(t.Context(), openScript(t, rules, script).All(), WholeSpan)).Differences {
		got = append(got, fmt.Sprint(d.Template, ": ", d.Summary, ", listing ", len(d.Nodes)))
	}
	if want := []string{"disk full: only on worker-7, listing 1", "synced: not on worker-3, listing 63"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
