package analyze

import (
	"fmt"
	"slices"
	"strings"

	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/model/figure"
)

// summarize says in a few sentences what the rest of the status lists.
func (s *Status) summarize(c *cluster.Cluster) string {
	objects := len(c.All())
	switch {
	case objects == 0:
		return "The bundle holds no Kubernetes objects, so the state of the cluster is not known."
	case s.Verdict == "unknown":
		return "The bundle holds " + figure.Plural(objects, "object") + ", but none with a status to judge the cluster by."
	}
	sentences := []string{s.problemSentence(), s.phaseSentence(), s.countSentence(c)}
	return strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
}

func (s *Status) problemSentence() string {
	const named = 3
	if len(s.Problems) == 0 {
		return "Nothing that was collected was unhealthy."
	}
	var parts []string
	for _, p := range s.Problems[:min(len(s.Problems), named)] {
		parts = append(parts, cluster.Title(p.entry)+" ("+p.Reason+")")
	}
	if more := len(s.Problems) - named; more > 0 {
		parts = append(parts, "and "+figure.Count(more)+" more")
	}
	return "Unhealthy: " + strings.Join(parts, ", ") + "."
}

func (s *Status) phaseSentence() string {
	if len(s.Phases) == 0 || !s.Phases[len(s.Phases)-1].Last.IsZero() {
		return ""
	}
	phase := s.Phases[len(s.Phases)-1]
	what := "The install of "
	if phase.Kind == "upgrade" {
		what = "The upgrade to "
	}
	if phase.First.IsZero() {
		return what + phase.Version + " had not finished."
	}
	return what + phase.Version + " had not finished after " + figure.Duration(s.CollectedAt.Sub(phase.First)) + "."
}

func (s *Status) countSentence(c *cluster.Cluster) string {
	is := func(condition *bool) bool { return condition != nil && *condition }
	var parts []string
	if ready := countIf(s.Nodes, func(n NodeStatus) bool { return is(n.Ready) }); len(s.Nodes) > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s Ready", ready, figure.Plural(len(s.Nodes), "node")))
	}
	if well := countIf(s.Operators, func(o OperatorStatus) bool { return is(o.Available) && !is(o.Degraded) }); len(s.Operators) > 0 {
		part := fmt.Sprintf("%d of %s available and not degraded", well, figure.Plural(len(s.Operators), "operator"))
		if busy := countIf(s.Operators, func(o OperatorStatus) bool { return is(o.Progressing) }); busy > 0 {
			part += fmt.Sprintf(" (%d progressing)", busy)
		}
		parts = append(parts, part)
	}
	judged := countIf(c.OfKind("Pod"), func(pod *catalog.Object) bool {
		return pod.Health.Judged && pod.Health.Phase != "Succeeded" && pod.Health.Phase != "Failed"
	})
	if ready := countIf(c.OfKind("Pod"), func(pod *catalog.Object) bool { return pod.Health.Ready }); judged > 0 {
		parts = append(parts, figure.Count(ready)+" of "+figure.Plural(judged, "active pod")+" ready")
	}
	if firing := countIf(s.Alerts, func(a Alert) bool {
		return a.State == "firing" && (a.Severity == "critical" || a.Severity == "warning")
	}); firing > 0 {
		parts = append(parts, figure.Plural(firing, "alert")+" firing at warning or critical")
	}
	if len(parts) == 0 {
		return ""
	}
	return strings.Join(parts, "; ") + "."
}

func countIf[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
