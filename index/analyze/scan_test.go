package analyze

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"braid/index"
	"braid/index/demo"
	"braid/model"
)

// A rule's match must mean what the same query means to the index, for all the shortcuts of a scan.
func TestScanAgreesWithSelect(t *testing.T) {
	ix := openDemo(t, must(LoadRules()), demo.Options{Size: 1})
	leaf := rapid.Custom(func(t *rapid.T) model.Query {
		r := must(ix.Record(index.Row(rapid.IntRange(0, ix.Len()-1).Draw(t, "row"))))
		from := rapid.IntRange(0, len(r.Message)).Draw(t, "from")
		to := min(len(r.Message), from+rapid.IntRange(3, 40).Draw(t, "length"))
		if to > len(r.Text) { // see plainPart
			to += strings.IndexByte(r.Message[to:], '=') + 1
		}
		text := strings.ToValidUTF8(r.Message[from:to], "")
		switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
		case kind == 0 || text == "":
			return model.Term(model.KeyComponent, r.Component)
		case kind == 1 && len(r.Fields) > 0:
			return model.Term(model.FieldKey(r.Fields[0].Key), r.Fields[0].Value)
		case kind == 2:
			return model.Text(strings.ToLower(text))
		}
		return model.Text(text)
	})
	rapid.Check(t, func(rt *rapid.T) {
		a, b, c := leaf.Draw(rt, "a"), leaf.Draw(rt, "b"), leaf.Draw(rt, "c")
		conditions := []*condition{compile(a), compile(model.Or(a, model.And(b, c))), compile(model.And(model.Or(b, c), model.Not(a)))}
		hits := must(newSession(t.Context(), ix).scan(ix.All(), conditions))
		for _, c := range conditions {
			want := slices.Collect(must(ix.Select(t.Context(), c.query)).Rows())
			if got := appendRows(nil, hits[c]); !slices.Equal(got, want) {
				rt.Fatalf("%s: the scan finds %d records, the index %d", c.query, len(got), len(want))
			}
		}
	})
}

func TestResultsDoNotDependOnTheCores(t *testing.T) {
	dir := t.TempDir()
	must(demo.Write(t.Context(), dir, demo.Options{Size: 12 << 20}))
	results := func(cores int) ([]Finding, []Pattern) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		rules := must(LoadRules())
		all := open(t, rules, dir).All()
		return must(rules.Findings(t.Context(), all)), must(rules.Patterns(t.Context(), all, 10))
	}
	findings, patterns := results(1)
	if moreFindings, morePatterns := results(5); !reflect.DeepEqual(findings, moreFindings) || !reflect.DeepEqual(patterns, morePatterns) {
		t.Error("one core and five disagree")
	}
}

func TestFindingsFollowTheFilter(t *testing.T) {
	rules := must(LoadRules())
	ix := openDemo(t, rules, demo.Options{Size: 1})
	findings := findingsOf(t, rules, selectText(t, ix, "node:master-1"))
	among(t, findings, "crash-loop", "")
	for _, f := range findings {
		if len(f.Nodes) != 1 || ix.ShortNode(f.Nodes[0]) != "master-1" {
			t.Errorf("%s is on %v", f.Title, f.Nodes)
		}
	}
}

func TestPodsCountWhatTheirQueriesSelect(t *testing.T) {
	rules := must(LoadRules())
	ix := openScript(t, rules, `
		0s n1 kubelet I kubelet] "SyncLoop (PLEG): event for pod" pod="shop/cart-0" event={"ID":"@old","Type":"ContainerStarted","Data":"#a"}
		9s n1 kubelet E status_manager] "Pod was recreated" pod="shop/cart-0" oldPodUID="@old" podUID="@new"`)
	pods := must(rules.Pods(t.Context(), ix.All()))
	for _, p := range pods {
		if selected := must(ix.Select(t.Context(), p.Query())).Len(); len(pods) != 2 || selected != p.Records || p.Errors != 1 {
			t.Errorf("%d records for %+v", selected, p)
		}
	}
	if _, err := rules.Story(t.Context(), ix, len(pods)); err == nil {
		t.Error("a pod that does not exist has a story")
	}
}

func TestCancelledWorkCanBeRepeated(t *testing.T) {
	rules := must(LoadRules())
	ix := openDemo(t, rules, demo.Options{Size: 1})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, work := range map[string]func(context.Context) (int, error){
		"findings": func(ctx context.Context) (int, error) { return count(rules.Findings(ctx, ix.All())) },
		"patterns": func(ctx context.Context) (int, error) { return count(rules.Patterns(ctx, ix.All(), 0)) },
		"pods":     func(ctx context.Context) (int, error) { return count(rules.Pods(ctx, ix.All())) },
		"story":    func(ctx context.Context) (int, error) { return count(rules.Story(ctx, ix, 0)) },
	} {
		if _, err := work(cancelled); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
		if n, err := work(t.Context()); n == 0 || err != nil {
			t.Errorf("%s, again: %d, %v", name, n, err)
		}
	}
}

func count[T any](list []T, err error) (int, error) { return len(list), err }

func TestAWorkersPanicIsAnError(t *testing.T) {
	ix := openScript(t, must(LoadRules()), "0s n1 app I main] hello")
	err := newSession(t.Context(), ix).inParallel(4, func(*cursor, int) { panic("broken") })
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatShrinksIsNamed(t *testing.T) {
	rules := must(LoadRules())
	dir := t.TempDir()
	line := "F0506 12:00:00.000000       1 main.go:1] out of stamps\n"
	shrinking := writeFile(t, filepath.Join(dir, "shrinking.log"), strings.Repeat(line, 20000))
	writeFile(t, filepath.Join(dir, "whole.log"), strings.Replace(line, "stamps", "paper", 1))
	ix := open(t, rules, dir)
	if err := os.Truncate(shrinking, 0); err != nil {
		t.Fatal(err)
	}
	among(t, must(rules.Findings(t.Context(), ix.All())), "fatal", "out of paper")
	must(rules.Patterns(t.Context(), ix.All(), 0))
	if warnings := strings.Join(ix.Warnings(), "\n"); !strings.Contains(warnings, "shrinking.log: the file shrank") {
		t.Errorf("warnings: %s", warnings)
	}
}

func TestFindingsPastARulesLimitAreGathered(t *testing.T) {
	var script strings.Builder
	for i := range 50 {
		fmt.Fprintf(&script, "%ds n1 app%c%c F main] out of stamps\n", i, 'a'+i/26, 'a'+i%26)
	}
	rules := must(LoadRules())
	findings := findingsOf(t, rules, openScript(t, rules, script.String()).All())
	if rest := findings[len(findings)-1]; len(findings) != defaultMost+1 || rest.Records != 30 || !strings.HasPrefix(rest.Title, "30 more") {
		t.Error(summarize(findings))
	}
}

func TestAQuotedLogLineIsNotTheQuotersFault(t *testing.T) {
	rules := must(LoadRules())
	logs := filepath.Join(t.TempDir(), "var/log/pods/shop_operator-0_"+expandIDs("@a"), "main")
	if err := os.MkdirAll(logs, 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(logs, "0.log"), `2031-05-06T12:05:00.000000000Z stderr F F0506 12:03:00.000000       1 cmd.go:1] the installer gave up
2031-05-06T12:06:00.000000000Z stderr F I0506 12:06:00.000000       1 sync.go:1] another installer said:
2031-05-06T12:06:00.000000000Z stderr F F0506 12:05:58.000000       1 cmd.go:1] the installer gave up
2031-05-06T12:09:00.000100000Z stderr F F0506 17:39:00.000000       1 main.go:1] a fatal of its own, in another zone
`)
	findings := findingsOf(t, rules, open(t, rules, filepath.Join(logs, "../../../../..")).All())
	if among(t, findings, "fatal", "of its own"); len(findings) != 1 {
		t.Error(summarize(findings))
	}
}

func TestWorkload(t *testing.T) {
	for name, want := range map[string]string{
		"cart-7d9f8b6c54-x2x9z": "cart", "agent-x2x9z": "agent", "db-12": "db", "report-29123456-x2x9z": "report",
		"etcd-n1": "etcd", "etcd-n1.example.com": "etcd", "installer-7-n1": "installer", "web-proxy": "web-proxy", "-1": "-1",
	} {
		if got := workload(model.Pod{Name: name, Node: "n1.example.com"}); got != want {
			t.Errorf("%s is of %s", name, got)
		}
	}
}

func TestRootCause(t *testing.T) {
	for text, want := range map[string]string{
		"":        "",
		"refused": "refused",
		`sync: Get "https://api.example/x": dial tcp 192.0.2.1:443: i/o timeout`: "dial tcp 192.0.2.1:443: i/o timeout",
		"start: rpc error: code = Unknown desc = no such user\nstack":            "no such user",
		`[a: "b: the disk under the database is full"]`:                          "the disk under the database is full",
		": : a": ": : a",
	} {
		if got := rootCause(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

// Each of these would be a search of the whole bundle.
func TestBuiltInRulesHavePhrasesToSiftBy(t *testing.T) {
	rules := must(LoadRules())
	conditions := slices.Concat(conditionsOf(rules.signals), conditionsOf(rules.noise))
	for _, rule := range rules.findings {
		if !rule.fallback {
			conditions = append(conditions, rule.match, rule.ends)
		}
	}
	for _, c := range slices.Concat(newScanner(slices.DeleteFunc(conditions, func(c *condition) bool { return c == nil })).bare...) {
		if c.bound().IsEmpty() {
			t.Errorf("%s has no phrase of %d plain characters, and no term on a header", c.query, shortestLiteral)
		}
	}
}
