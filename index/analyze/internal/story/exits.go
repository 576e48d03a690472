package story

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index/analyze/internal/cause"
	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/objects/health"
)

// whyItExited says what is known of the end of the run that an exit closed, given the steps before and after it.
func (t *teller) whyItExited(exit *run, names map[string]string, before, after []*run) string {
	containerOf := func(r *run) (id, name string) {
		id = t.idAt(r.rows[0])
		return id, cmp.Or(names[id], strings.Clone(t.at.Text(t.set.Values[rules.ValueContainer])))
	}
	id, name := containerOf(exit)
	life := cause.Run{Pod: t.pod, Container: name, Exit: t.at.Header().Time}
	isExitOfSame := func(r *run) bool {
		_, other := containerOf(r)
		return r.rule.Kind == kindExited && other == name
	}
	life.Latest = !slices.ContainsFunc(after, isExitOfSame)
	for _, r := range slices.Backward(before) {
		if isExitOfSame(r) {
			life.Started = t.at.Header().Time.Add(startAfterExit)
			break
		}
	}
	var stated health.Exit
	for _, c := range t.status {
		for _, e := range []*health.Exit{c.Exit, c.Last} {
			if e != nil && (id != "" && shortID(e.ID) == id || id == "" && c.Name == name && e.Finished.Equal(life.Exit)) {
				stated, life.Started = *e, e.Started
			}
		}
	}
	switch words := cause.LastWords(t.at, t.set, life); {
	case stated.Reason == "OOMKilled":
		return "it ran out of memory (OOMKilled)"
	case words.IsError:
		return "its last error: " + words.Text
	case stated.Words != "":
		return "its termination message: " + complaint.Clip(stated.Words)
	case words.Collected:
		return "its log ends without an error: " + words.Text
	}
	return "its log was not collected"
}

// startAfterExit keeps the last lines of one run, which the kubelet's report can precede, out of the next.
const startAfterExit = 3 * time.Second
