package health

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

var noon = time.Date(2024, 5, 14, 12, 0, 0, 0, time.UTC)

// Each file of testdata/cases.txtar is a cluster that was collected at noon. Its "#>" lines are all its warnings and errors.
func TestFacts(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			var want, got []string
			for line := range strings.Lines(string(file.Data)) {
				if fact, found := strings.CutPrefix(line, "#> "); found {
					want = append(want, strings.TrimSpace(fact))
				}
			}
			for _, f := range judgeText(t, strings.ReplaceAll(string(file.Data), "@", "2024-05-14T")) {
				if f.Severity >= model.Warning {
					got = append(got, fmt.Sprintf("%s %s/%s %s", f.Severity, f.Object.Kind, f.Object.Name, f.Reason))
				}
				if f.Severity == model.Error && (!f.Object.Health.Unhealthy || f.Past) {
					t.Errorf("%s is an error, but not a present problem", f.Headline)
				}
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func judgeText(t *testing.T, text string) []Fact {
	t.Helper()
	var file catalog.File
	if err := file.Read(objects.Text{Data: []byte(text)}); err != nil || len(file.Items) == 0 {
		t.Fatal(len(file.Items), "objects:", err)
	}
	facts, err := Judge(t.Context(), catalog.New([]catalog.File{file}), Clock{Start: noon, End: noon, Sure: true, Stated: true})
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

func TestABrokenReferenceSaysWhyAPodIsNotReady(t *testing.T) {
	facts := judgeText(t, `
kind: Pod
metadata: {name: probed}
spec: {containers: [{name: c, ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 8080}}}]}
status: {phase: Running, containerStatuses: [{name: c, state: {running: {}}}]}
`)
	if got := facts[0].Object.Health.Message; !strings.Contains(got, "probe on port 8080") {
		t.Errorf("the pod's message is %q", got)
	}
}

func TestPolarity(t *testing.T) {
	for condition, bad := range map[string]bool{
		"Ready=False": true, "Ready=True": false, "Ready=Unknown": false, "Degraded=True": true, "Degraded=False": false,
		"DiskPressure=True": true, "NetworkUnavailable=False": false, "NoErrors=True": false, "KubeletNotReady=True": true,
		"Progressing=False": false, "ScalingLimited=True": false, "RetryOnFailure=True": false, "=True": false,
	} {
		kind, status, _ := strings.Cut(condition, "=")
		if got := (Condition{Type: kind, Status: status}).isBad(); got != bad {
			t.Errorf("%s is bad: %t", condition, got)
		}
	}
}

func TestGistOfATerminationMessage(t *testing.T) {
	for words, want := range map[string]string{
		"":                      "",
		"starting\nbad flag -x": "bad flag -x",
		"I0514 1 a.go:1] up\nF0514 1 a.go:2] no cert\ngoroutine 1 [running]:\nmain.fatal()\n\ta.go:2": "F0514 1 a.go:2] no cert",
		"Error: unknown command\nRun with --help for usage.":                                          "Error: unknown command",
	} {
		if got := (&Exit{Words: words}).gist(); got != want {
			t.Errorf("%q gives %q", words, got)
		}
	}
}
