// Package coverage says what a bundle does not hold, so that the lack of a record is not taken for health.
//
// A log covers the time from its first record to the collection, however quiet its program was, since that is what
// a collector fetches. A run that has ended, or a file that was rotated, covers only the time of its records.
package coverage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/match"
	"braid/model"
)

const (
	// slack is how much a log may lack before it is worth a word. It is over the longest wait between two runs of a container.
	slack   = int64(6 * time.Minute)
	forever = math.MaxInt64
)

// interval is a time that one log covers.
type interval struct {
	node        string
	first, last int64
}

// Logs is the coverage of the logs that a query names.
type Logs struct {
	name        string
	intervals   []interval // in order of their start
	failure     string     // what the collector got instead of a log
	first, last int64      // of the bundle
}

// Of gives the coverage of the logs that a query names, or nil if it names none.
func Of(ctx context.Context, table *columns.Table, q model.Query) (*Logs, error) {
	var terms []model.Query
	l, namesPod := &Logs{}, false
	for _, term := range q.Terms() {
		switch term.Key {
		case model.KeyPod, model.KeyUID, model.KeyContainer, model.KeyComponent:
			if term.Op != model.OpTerm {
				continue
			}
			l.name, namesPod = strings.Join(term.Values, ", "), namesPod || term.Key != model.KeyComponent
			if term.Key == model.KeyUID {
				l.name = "the pod"
			}
			terms = append(terms, withoutSubsystems(term))
		case model.KeyNamespace, model.KeyNode:
			terms = append(terms, term)
		}
	}
	if l.name == "" {
		return nil, nil
	}
	named, err := match.Select(ctx, table.All(), model.And(terms...))
	if err != nil {
		return nil, err
	}
	origins := named.Origins()
	isMade := func(o *columns.Origin) bool {
		return o.Kind == model.KindEvent || o.Kind == model.KindState || o.Exported
	}
	if len(origins) == 0 || !slices.ContainsFunc(origins, func(o *columns.Origin) bool { return !o.Exported && (namesPod || !isMade(o)) }) {
		return nil, nil
	}
	own := slices.DeleteFunc(origins, func(o *columns.Origin) bool { return isMade(o) || namesPod && !o.OwnLog })
	if namesPod && len(own) == 0 && !hasPodLogs(table) && len(table.Cluster.OfKind("Pod")) == 0 {
		return nil, nil // a bundle of journals, in which a pod is only ever spoken of
	}
	l.first, l.last = span(table)
	l.add(table, own, namesPod)
	if namesPod && len(own) == 0 && hasEmptyLog(table, named) {
		l.intervals = []interval{{"", math.MinInt64, forever}}
	}
	return l, nil
}

// withoutSubsystems widens kubelet/prober to kubelet, whose log it is a part of.
func withoutSubsystems(term model.Query) model.Query {
	if term.Key != model.KeyComponent {
		return term
	}
	var programs []string
	for _, value := range term.Values {
		program, _, _ := strings.Cut(value, "/")
		programs = append(programs, program, value)
	}
	return model.Term(term.Key, programs...)
}

func hasPodLogs(table *columns.Table) bool {
	return slices.ContainsFunc(table.Sources, func(src *columns.Source) bool { return src.Pod != "" })
}

// hasEmptyLog reports whether a file in a folder named after the selection's pod is empty: its log was collected, and has nothing.
func hasEmptyLog(table *columns.Table, named *columns.Selection) bool {
	header := table.Header(named.Row(named.Len() - 1))
	return header.Pod >= 0 && emptyLogs(table)[table.Pods[header.Pod].Name]
}

// emptyLogs are the names of the folders above empty files. A pod's is among them where its log is empty.
func emptyLogs(table *columns.Table) map[string]bool {
	folders := map[string]bool{}
	for _, file := range table.Ledger.Sources() {
		if file.Status == model.SourceSkipped && file.Reason == "empty" && !strings.Contains(file.Path, "previous") {
			for part := range strings.FieldsFuncSeq(file.Path, func(r rune) bool { return r == '/' || r == '_' }) {
				folders[part] = true
			}
		}
	}
	return folders
}

// span is the time that the bundle's logs and events are about.
func span(table *columns.Table) (first, last int64) {
	first, last = forever, math.MinInt64
	for i := range table.Origins {
		if o := &table.Origins[i]; o.Kind != model.KindState && o.First <= o.Last {
			first, last = min(first, o.First), max(last, o.Last)
		}
	}
	if from, to := table.All().UsualSpan(); !from.IsZero() {
		first, last = max(first, stamp.Nanos(from)), min(last, stamp.Nanos(to))
	}
	return first, last
}

// writer is a container of a pod, or a node's journal.
type writer struct{ node, namespace, pod, container string }

// add works out what the files of some origins cover.
func (l *Logs) add(table *columns.Table, origins []*columns.Origin, namesPod bool) {
	type part struct {
		source *columns.Source
		node   string
	}
	spans := map[part]*interval{}
	for _, o := range origins {
		if failure := failureIn(o.Source); failure != "" {
			l.failure = failure
		} else {
			spans[part{o.Source, o.Node}] = &interval{o.Node, forever, math.MinInt64}
		}
	}
	// A journal covers a program for as long as it has lines of any.
	for i := range table.Origins {
		o := &table.Origins[i]
		if span := spans[part{o.Source, o.Node}]; span != nil {
			span.first, span.last = min(span.first, o.First), max(span.last, o.Last)
		}
	}
	latest := map[writer]*interval{}
	for p, span := range spans {
		w := writer{p.node, p.source.Namespace, p.source.Pod, p.source.Container}
		if span.first > span.last { // it has no stamps, so nothing can be said against it
			span.first, span.last = math.MinInt64, forever
		}
		if namesPod && startsWithItsPod(table, p.source, span.first) {
			span.first = math.MinInt64
		}
		if (latest[w] == nil || span.last > latest[w].last) && !isOfEarlierRun(p.source) {
			latest[w] = span
		}
	}
	for w, span := range latest {
		if w.pod != "" || !table.Cluster.Estimated || l.last-span.last <= slack {
			span.last = forever
		}
	}
	for _, span := range spans {
		l.intervals = append(l.intervals, *span)
	}
	slices.SortFunc(l.intervals, func(a, b interval) int { return cmp.Or(cmp.Compare(a.first, b.first), strings.Compare(a.node, b.node)) })
}

func isOfEarlierRun(src *columns.Source) bool {
	name := src.Path[strings.LastIndexByte(src.Path, '/')+1:]
	return strings.Contains(name, "previous") || strings.Contains(src.Path, "/rotated/")
}

// startsWithItsPod reports whether a log begins when the only pod of its name was made, so that there is nothing before it.
func startsWithItsPod(table *columns.Table, src *columns.Source, first int64) bool {
	pod := table.Cluster.Find("Pod", src.Namespace, src.Pod)
	if pod == nil || pod.Created.IsZero() || first-stamp.Nanos(pod.Created) > slack {
		return false
	}
	n, _ := slices.BinarySearchFunc(table.Pods, src, func(p model.Pod, src *columns.Source) int {
		return cmp.Or(strings.Compare(p.Namespace, src.Namespace), strings.Compare(p.Name, src.Pod))
	})
	return n+1 >= len(table.Pods) || table.Pods[n+1].Name != src.Pod
}

// Covers reports whether a record that a node wrote between two times could be in the bundle. The node "" is any.
func (l *Logs) Covers(node string, from, to time.Time) bool {
	first, last := stamp.Nanos(from), stamp.Nanos(to)
	return slices.ContainsFunc(l.intervals, func(i interval) bool {
		return (node == "" || i.node == "" || i.node == node) && i.first <= last && i.last >= first
	})
}

// holes are the times within the bundle's that no node's log covers.
func (l *Logs) holes() (holes []interval) {
	reached := l.first
	for _, i := range l.intervals {
		if i.first > reached && i.first-reached > slack {
			holes = append(holes, interval{first: reached, last: i.first})
		}
		reached = max(reached, i.last)
	}
	if reached < l.last && l.last-reached > slack {
		holes = append(holes, interval{first: reached, last: l.last})
	}
	return holes
}

// Note says what is lacking, or gives "".
func (l *Logs) Note() string {
	if len(l.intervals) == 0 && l.failure != "" {
		return "instead of the log of " + l.name + ", the collector got: " + l.failure
	}
	if len(l.intervals) == 0 {
		return "the bundle has no log that " + l.name + " wrote"
	}
	var parts []string
	for _, hole := range l.holes() {
		parts = append(parts, l.describe(hole))
	}
	if len(parts) == 0 {
		return ""
	}
	return l.name + "'s logs " + strings.Join(parts[:min(len(parts), 2)], ", and ")
}

func (l *Logs) describe(hole interval) string {
	switch {
	case hole.first == l.first:
		return "begin at " + l.clock(hole.last)
	case hole.last == l.last:
		return "end at " + l.clock(hole.first)
	}
	return "lack " + l.clock(hole.first) + " to " + l.clock(hole.last)
}

func (l *Logs) clock(nanos int64) string {
	if stamp.Time(l.first).Format(time.DateOnly) == stamp.Time(l.last).Format(time.DateOnly) {
		return stamp.Time(nanos).Format(time.TimeOnly) + " UTC"
	}
	return stamp.Time(nanos).Format("Jan 02 15:04:05 UTC")
}
