package health

// A failed pod stays until somebody deletes it, so most are history: a controller has replaced it, a job has tried again,
// or an installer's next revision went through. It is a problem only while nothing has taken its place.

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index/internal/objects/catalog"
	"braid/model"
)

// family is pods that do the same work.
type family struct{ namespace, by, name string }

// families of a pod are its workload; or without one, the pods of its node that have its labels or much its name.
func (s *shared) families(pod *catalog.Object) []family {
	if workload := s.catalog.Workload(pod); workload.Kind != "Pod" {
		return []family{{pod.Namespace, workload.Kind, workload.Name}}
	}
	all := []family{{pod.Namespace, "name on " + pod.Node, stem(pod)}}
	if labels := pod.Labels(); len(labels) > 0 {
		all = append(all, family{pod.Namespace, "labels on " + pod.Node, labels.String()})
	}
	return all
}

// stem is a pod's name without what differs between attempts: installer-7-retry-1-master-0 gives installer-master.
func stem(pod *catalog.Object) string {
	words := strings.Split(pod.Name, "-")
	if last := len(words) - 1; last > 0 && len(words[last]) == len("x7k2p") && !strings.ContainsAny(words[last], "aeiou") {
		words = words[:last]
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "retry" || strings.ContainsAny(word, "0123456789") }), "-")
}

// findSuccessors gives the creation of the latest pod of each family that is at work or has succeeded.
func (s *shared) findSuccessors() map[family]time.Time {
	troubled := map[string]bool{}
	for _, pod := range s.catalog.OfKind("Pod") {
		troubled[pod.Namespace] = troubled[pod.Namespace] || pod.Health.Phase == "Failed"
	}
	latest := map[family]time.Time{}
	for _, pod := range s.catalog.OfKind("Pod") {
		if !troubled[pod.Namespace] || pod.Health.Phase == "Failed" || !pod.Health.Judged || pod.Health.Unhealthy {
			continue
		}
		for _, f := range s.families(pod) {
			if known, found := latest[f]; !found || pod.Created.After(known) {
				latest[f] = pod.Created
			}
		}
	}
	return latest
}

func (p *podJudge) isSuperseded() bool {
	if owner := p.catalog.Owner(p.Object); owner != nil && owner.Kind == "Job" && owner.Health.Judged {
		return !owner.Health.Unhealthy
	}
	return slices.ContainsFunc(p.families(p.Object), func(f family) bool {
		created, found := p.successors()[f]
		return found && !created.Before(p.Created)
	})
}

func (p *podJudge) failed() {
	const longAgo = 24 * time.Hour
	ended := p.unreadySince
	for _, c := range p.containers {
		if c.Exit != nil && c.Exit.Finished.After(ended) {
			ended = c.Exit.Finished
		}
	}
	ended = cmp.Or(ended, p.conditions.Get("DisruptionTarget").Time, p.status.Time("startTime"), p.Created)
	owner := p.catalog.Owner(p.Object)
	severity, past := model.Error, p.isSuperseded()
	switch {
	case past && p.status.Str("reason") != "Evicted":
		severity = model.Info
	case past, !p.Deleted.IsZero(), !ended.IsZero() && p.clock.Start.Sub(ended) > longAgo:
		severity = model.Warning
	case owner != nil && owner.Kind != "Job" && owner.Kind != "ConfigMap" && owner.Kind != "Node" && p.status.Str("reason") != "Evicted":
		severity = model.Warning // its controller says whether anything is lacking
	}
	exits := slices.DeleteFunc(slices.Clone(p.containers), func(c Container) bool { return c.Exit == nil || c.Exit.isClean() })
	if p.status.Str("reason") != "" || len(exits) == 0 {
		p.phase(p.status, "Failed", severity, ended)
		p.facts[len(p.facts)-1].Past = past
	}
	for _, c := range exits {
		p.exit(&c, c.Exit, severity, past)
	}
}
