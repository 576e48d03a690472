package analyze

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"braid/index/analyze/internal/matching"
	"braid/index/demo"
)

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
	err := matching.NewSession(t.Context(), ix).Each(4, func(*matching.Cursor, int) { panic("broken") })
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
	if rest := findings[len(findings)-1]; len(findings) != 21 || rest.Records != 30 || !strings.HasPrefix(rest.Title, "30 more") {
		t.Error(summarize(findings))
	}
}

func TestAQuotedLogLineIsNotTheQuotersFault(t *testing.T) {
	rules := must(LoadRules())
	root := t.TempDir()
	writePodLog(t, root, "operator-0", `2031-05-06T12:05:00.000000000Z stderr F F0506 12:03:00.000000       1 cmd.go:1] the installer gave up
2031-05-06T12:06:00.000000000Z stderr F I0506 12:06:00.000000       1 sync.go:1] another installer said:
2031-05-06T12:06:00.000000000Z stderr F F0506 12:05:58.000000       1 cmd.go:1] the installer gave up
2031-05-06T12:09:00.000100000Z stderr F F0506 17:39:00.000000       1 main.go:1] a fatal of its own, in another zone
`)
	findings := findingsOf(t, rules, open(t, rules, root).All())
	if among(t, findings, "fatal", "of its own"); len(findings) != 1 {
		t.Error(summarize(findings))
	}
}

// The quoter's burst is judged within its own log, whatever other pods write in between.
func TestAnotherPodsLineDoesNotBreakAQuotation(t *testing.T) {
	root := t.TempDir()
	writePodLog(t, root, "keeper-0", `2031-05-06T12:06:00.000100000Z stderr F I0506 12:06:00.000100       1 sync.go:1] the helper's last words:
2031-05-06T12:06:00.000300000Z stderr F F0506 12:05:56.000000       1 cmd.go:1] no more retries
`)
	writePodLog(t, root, "chatter-0", "2031-05-06T12:06:00.000200000Z stdout F tick\n")
	rules := must(LoadRules())
	if findings := findingsOf(t, rules, open(t, rules, root).All()); len(findings) > 0 {
		t.Error(summarize(findings))
	}
}

func writePodLog(t *testing.T, root, pod, text string) {
	t.Helper()
	writeFile(t, filepath.Join(root, "var/log/pods/shop_"+pod+"_"+expandIDs("@"+pod), "main/0.log"), text)
}

func TestAContainerNamedEventsIsALog(t *testing.T) {
	rules := must(LoadRules())
	path := writeFile(t, filepath.Join(t.TempDir(), "events.log"), "F0506 12:00:00.000000       1 main.go:1] out of stamps\n")
	among(t, findingsOf(t, rules, open(t, rules, path).All()), "fatal", "out of stamps")
}

// An audit record's message is put together from several of its keys, wherever it was logged.
func TestARuleFindsWhatItsQueryFinds(t *testing.T) {
	root := t.TempDir()
	writePodLog(t, root, "api-0", `2031-05-06T12:00:00.000000000Z stdout F {"kind":"Event","auditID":"7","verb":"patch","requestURI":"/api/v1/nodes/n1","responseStatus":{"code":409}}`+"\n")
	rules := must(loadText(t, "version: 1\nfindings: {id: patched, match: '\"patch /api/v1/nodes/n1 409\"', title: Patched}"))
	among(t, findingsOf(t, rules, open(t, rules, root).All()), "patched", "")
}
