package index

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"

	"braid/index/internal/format"
	"braid/index/internal/parallel"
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

// tally counts the records that share one value of a column.
type tally struct {
	severities  [severityMask + 1]uint32
	first, last int64
}

var emptyTally = tally{first: math.MaxInt64, last: math.MinInt64}

func (t *tally) count(s state, nanos int64) {
	t.severities[s&severityMask]++
	if nanos != format.Undated {
		t.first, t.last = min(t.first, nanos), max(t.last, nanos)
	}
}

func (t *tally) merge(o *tally) {
	for i, n := range o.severities {
		t.severities[i] += n
	}
	t.first, t.last = min(t.first, o.first), max(t.last, o.last)
}

func (t *tally) records() (n int) {
	for _, count := range t.severities {
		n += int(count)
	}
	return n
}

func (t *tally) group(name string, pod int) Group {
	g := Group{Name: name, Pod: pod, Records: t.records()}
	for i := range g.Severities {
		g.Severities[i] = int(t.severities[i])
	}
	if t.first <= t.last {
		g.First, g.Last = toTime(t.first), toTime(t.last)
	}
	return g
}

// mostCounters bounds the memory of a count, since each worker has counters of its own.
const mostCounters = 4

// inParts calls count, on several cores, for runs of chunks that together make the table.
func inParts[T any](s *Selection, count func(from, to int) T) []T {
	chunks := len(s.ix.chunks)
	parts := make([]T, max(1, min(parallel.Workers(), mostCounters, chunks)))
	parallel.Each(context.Background(), len(parts), func(_, n int) {
		parts[n] = count(chunks*n/len(parts), chunks*(n+1)/len(parts))
	})
	return parts
}

// wordsOf returns the part of s.ids that covers the n-th chunk.
func (s *Selection) wordsOf(n int) []uint64 {
	const words = chunkRows / 64
	return s.ids[n*words : min(len(s.ids), (n+1)*words)]
}

func (s *Selection) tallyBy(values int, column func(*chunk) *[chunkRows]uint32) []tally {
	parts := inParts(s, func(from, to int) []tally {
		tallies := slices.Repeat([]tally{emptyTally}, values)
		for n := from; n < to; n++ {
			c := s.ix.chunks[n]
			keys := column(c)
			for w, word := range s.wordsOf(n) {
				for ; word != 0; word &= word - 1 {
					i := uint(w*64+bits.TrailingZeros64(word)) % chunkRows
					tallies[keys[i]].count(c.state[i], c.time[i])
				}
			}
		}
		return tallies
	})
	for _, part := range parts[1:] {
		for i := range part {
			parts[0][i].merge(&part[i])
		}
	}
	return parts[0]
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
	for _, m := range s.ix.mentions {
		if s.ids.Has(int(m.id)) && s.ix.pods[m.pod-1].UID != "" {
			c, i := s.ix.locate(m.id)
			tallies[m.pod].count(c.state[i], c.time[i])
		}
	}
	for i := range tallies {
		present += min(1, tallies[i].records())
	}
	groups := make([]Group, 0, present)
	for _, pod := range s.ix.podsByName() {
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

func (ix *Index) sortPodsByName() []namedPod {
	named := make([]namedPod, len(ix.pods)+1)
	for id := range named {
		named[id] = namedPod{ix.pod(uint32(id)).FullName(), id}
	}
	slices.SortFunc(named, func(a, b namedPod) int { return cmp.Or(strings.Compare(a.name, b.name), a.id-b.id) })
	return named
}

func (s *Selection) podTallies() []tally {
	return s.tallyBy(len(s.ix.pods)+1, func(c *chunk) *[chunkRows]uint32 { return &c.pod })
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
			add(s.ix.pods[id].Namespace, &t)
		}
		ids, _ := s.ix.matchPods(context.Background(), s.ids, func(id uint32) bool { return id == 0 })
		s = s.ix.newSelection(ids, nil)
	}
	for i, t := range s.originTallies() {
		add(s.ix.origins[i].name(by), &t)
	}
	return named
}

func (o *origin) name(by Facet) string {
	switch by {
	case ByNode:
		return o.node
	case BySubsystem:
		if o.subsystem != "" {
			return o.component + "/" + o.subsystem
		}
		return o.component
	case ByComponent:
		return o.component
	case ByNamespace:
		return o.namespace
	case ByContainer:
		return o.container
	case BySource:
		return o.path
	}
	return ""
}

// pod returns the pod for a value of the pod column.
func (ix *Index) pod(id uint32) model.Pod {
	if id == 0 {
		return model.Pod{}
	}
	return ix.pods[id-1]
}
