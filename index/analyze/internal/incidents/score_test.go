package incidents

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"braid/index"
	"braid/index/analyze"
)

// The targets, which each form must meet on its own.
const (
	fewestIncidents = 30
	shareFirst      = 0.7
	shareInTopThree = 0.9
	mostAlarms      = 3 // on a healthy cluster
)

var (
	keep = flag.String("keep", "", "write the bundles under this folder, and leave them there")
	only = flag.String("only", "*", "score only this file of testdata/incidents, without its .yaml")
)

func TestScore(t *testing.T) {
	incidents, distractions := readDescriptions(t, "incidents/"+*only+".yaml"), readDescriptions(t, "distractions.yaml")
	rules := must(analyze.LoadRules())
	for _, f := range []form{asObjects, asText, asLogs} {
		t.Run(string(f), func(t *testing.T) {
			t.Parallel()
			root := filepath.Join(cmp.Or(*keep, t.TempDir()), string(f))
			var scored, first, inTopThree, falseAlarms int
			for _, incident := range incidents {
				if slices.Contains(incident.NotIn, f) {
					continue
				}
				dir := filepath.Join(root, incident.Name)
				alarms := alarmsOf(t, rules, dir, newCluster(t, incident, distractions, true).render(f))
				rank := slices.IndexFunc(alarms, regexp.MustCompile(incident.Cause).MatchString) + 1
				scored++
				if rank == 1 {
					first++
				} else {
					t.Logf("%s: the cause /%s/ has rank %d (0 is absent) in:%s", incident.Name, incident.Cause, rank, alarms)
				}
				if 1 <= rank && rank <= 3 {
					inTopThree++
				}

				alarms = alarmsOf(t, rules, dir+"-healthy", newCluster(t, incident, distractions, false).render(f))
				falseAlarms += len(alarms)
				if len(alarms) > mostAlarms {
					t.Errorf("%s: the healthy twin has too many alarms:%s", incident.Name, alarms)
				} else if len(alarms) > 0 {
					t.Logf("%s: the healthy twin has alarms:%s", incident.Name, alarms)
				}
			}
			t.Logf("SCORE as %s: of %d causes, %d came first and %d in the top three; the healthy twins had %d alarms in all", f, scored, first, inTopThree, falseAlarms)
			if scored < fewestIncidents && *only == "*" || float64(first) < shareFirst*float64(scored) || float64(inTopThree) < shareInTopThree*float64(scored) {
				t.Errorf("the target is %d incidents, %.0f%% first and %.0f%% in the top three", fewestIncidents, 100*shareFirst, 100*shareInTopThree)
			}
		})
	}
}

// alarmsOf writes a bundle and gives a line for each finding that is not context, in order of rank.
func alarmsOf(t *testing.T, rules *analyze.Rules, dir string, files map[string]string) (alarms []string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	ix := must(index.Open(t.Context(), []string{dir}, index.Options{Noise: rules.Noise}))
	defer ix.Close()
	for _, f := range must(rules.Findings(t.Context(), ix.All())) {
		if f.Impact != analyze.Context {
			alarms = append(alarms, fmt.Sprintf("\n  %s [%s]", f.Title, f.Cause))
		}
	}
	return alarms
}
