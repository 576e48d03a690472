package columns

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"braid/index/internal/pods"
	"braid/model"
)

// Facet is something to group records by.
type Facet uint8

// The facets.
const (
	ByNothing Facet = iota // one group, named ""
	ByNode
	ByComponent // "program"
	BySubsystem // "program/subsystem", or "program" where there is none
	ByNamespace
	ByContainer
	BySource
	// ByPod counts what each Pod.Query selects, so a record that concerns two pods is in both groups.
	// They are named by Pod.FullName, which two can share.
	ByPod
)

// Group is the records of a selection that share one value of a facet.
type Group struct {
	Name        string // "" where the value is unknown
	Pod         int    // for ByPod, the index into Pods; else -1
	Records     int
	Severities  [model.NumSeverities]int
	First, Last time.Time
}

// Groups counts s by a facet in one pass. Groups are sorted by name, and none is empty.
func (s *Selection) Groups(by Facet) []Group {
	if by == ByPod {
		return s.podGroups()
	}
	var groups []Group
	for name, t := range s.namedTallies(by) {
		groups = append(groups, t.group(name, -1))
	}
	slices.SortFunc(groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	return groups
}

func (s *Selection) podGroups() []Group {
	tallies, present := s.podTallies(), 0
	for _, m := range s.table.Mentions {
		if s.ids.Has(int(m.ID)) && s.table.Pods[m.Pod-1].UID != "" {
			tallies[m.Pod].count(s.table.Flags.At(m.ID), s.table.Time.At(m.ID))
		}
	}
	for i := range tallies {
		present += min(1, tallies[i].records())
	}
	groups := make([]Group, 0, present)
	for _, pod := range s.table.podsByName() {
		if t := &tallies[pod.id]; t.records() > 0 {
			groups = append(groups, t.group(pod.name, pod.id-1))
		}
	}
	return groups
}

// namedPod is a value of the pod column with its full name.
type namedPod struct {
	name string
	id   int
}

func (table *Table) sortPodsByName() []namedPod {
	named := make([]namedPod, len(table.Pods)+1)
	for id := range named {
		named[id] = namedPod{table.PodOf(pods.ID(id)).FullName(), id}
	}
	slices.SortFunc(named, func(a, b namedPod) int { return cmp.Or(strings.Compare(a.name, b.name), a.id-b.id) })
	return named
}

func (s *Selection) podTallies() []tally {
	return tallyBy(s, s.table.Pod, len(s.table.Pods)+1)
}

func (s *Selection) namedTallies(by Facet) map[string]*tally {
	named := map[string]*tally{}
	add := func(name string, t *tally) {
		if t.records() == 0 {
			return
		}
		if named[name] == nil {
			named[name] = new(emptyTally)
		}
		named[name].merge(t)
	}
	if by == ByNamespace { // it is the pod's, where there is one
		for id, t := range s.podTallies()[1:] {
			add(s.table.Pods[id].Namespace, &t)
		}
		podless := Verdicts(s.table.Pod, len(s.table.Pods)+1, func(id pods.ID) bool { return id == 0 })
		ids, _ := s.table.Scan(context.Background(), s.ids, podless)
		s = s.table.newSelection(ids, nil)
	}
	for i, t := range s.originTallies() {
		add(s.table.Origins[i].Name(by), &t)
	}
	return named
}

// Name returns the value of a facet that origins hold.
func (o *Origin) Name(by Facet) string {
	switch by {
	case ByNode:
		return o.Node
	case BySubsystem:
		if o.Subsystem != "" {
			return o.Component + "/" + o.Subsystem
		}
		return o.Component
	case ByComponent:
		return o.Component
	case ByNamespace:
		return o.Namespace
	case ByContainer:
		return o.Container
	case BySource:
		return o.Path
	}
	return ""
}

// Origins are those of the selected records.
func (s *Selection) Origins() (origins []*Origin) {
	for i, t := range s.originTallies() {
		if t.records() > 0 {
			origins = append(origins, &s.table.Origins[i])
		}
	}
	return origins
}
