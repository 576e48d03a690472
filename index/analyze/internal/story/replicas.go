package story

import (
	"cmp"
	"slices"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/names"
	"braid/index/internal/objects/health"
)

// containersOf reads the containers of a pod from its object, if that was collected.
func containersOf(s *matching.Session, pod int) []health.Container {
	if subject := s.PodSubject(pod); subject != nil && subject.Object != nil {
		return health.ContainersOf(subject.Object.StatusValue())
	}
	return nil
}

// replicaContainers stands in for the object of a pod that is gone. It returns the containers of another
// pod of its workload, provided that they include every one that the pod's own records name.
func (t *teller) replicaContainers(s *matching.Session, seen []mention) []health.Container {
	pods := s.Index.Pods()
	namespace, workload := pods[t.pod].Namespace, names.Workload(pods[t.pod])
	for i, other := range pods {
		if other.Namespace != namespace || names.Workload(other) != workload {
			continue
		}
		containers := containersOf(s, i)
		if len(containers) == 0 {
			continue
		}
		namesAnother := func(row index.Row) bool {
			name := t.at.At(row).Text(t.set.Values[rules.ValueContainer])
			return name != "" && !slices.ContainsFunc(containers, func(c health.Container) bool { return c.Name == name })
		}
		starts := matching.Rows(t.signals.Matches(t.set.Signal(rules.SignalStartReported)))
		if slices.ContainsFunc(starts, namesAnother) || slices.ContainsFunc(seen, func(m mention) bool { return namesAnother(m.row) }) {
			return nil
		}
		return containers
	}
	return nil
}

// nameByOrder follows a pod from its beginning. The kubelet runs the init containers one at a time, each until
// it succeeds, and then the others. Naming stops at the first run that does not fit.
//
//	containers: init a, init b, main     runs: exit 0, exit 1, exit 0, exit 2, running     names: a, b, b, main, main
func nameByOrder(names map[string]string, lives []*life, containers []health.Container) {
	lives = slices.DeleteFunc(slices.Clone(lives), func(l *life) bool { return names[l.id] == sandboxName })
	for i, l := range lives {
		if l.added != 1 || len(containers) == 0 || !containers[0].Init && len(containers) > 1 {
			return
		}
		next := containers[0]
		// A kubelet that restarts reports all the old runs at once, and a sidecar or a new sandbox does not exit.
		runsAlone := i+1 == len(lives) || !l.exited.IsZero() && lives[i+1].seen.Sub(l.exited) > sameLook
		if !runsAlone || cmp.Or(names[l.id], next.Name) != next.Name {
			return
		}
		names[l.id] = next.Name
		if next.Init && !l.failed {
			containers = containers[1:]
		}
	}
}
