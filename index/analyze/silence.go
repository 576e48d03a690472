package analyze

import (
	"maps"
	"slices"
	"time"

	"braid/index"
	"braid/model"
)

// What a rule can detect from the absence of records.
const (
	detectSilence   = "silence"
	detectLateStart = "late-start"
)

const (
	mostActivityBins = 20000
	// A node is busy when it logs in this share of its minutes, and the others go on when some
	// node logs in that share. An idle kubelet alone says nothing for many minutes.
	busyShare    = 0.6
	goingOnShare = 0.3
	// Logs that are sparser than that still count if they are steady: a gap is this many times their longest pause.
	steadyFactor = 4
	// A node with this many pauses of at least half a gap's length is idle by habit.
	habitualPauses = 3
)

// activity is which nodes logged in each minute. Events are left out: others write them about a dead node.
type activity struct {
	*analysis
	logs        *index.Selection
	first, last time.Time
	width       time.Duration
	bins        map[string][]index.Bin
	anyNode     []index.Bin
}

func (a *analysis) detect(rule *findingRule) (streaks []*streak) {
	if rule.detect == "" || len(a.ix.Nodes()) < 2 {
		return nil
	}
	act, at := a.activity(), a.newCursor()
	for _, node := range slices.Sorted(maps.Keys(act.bins)) {
		for _, s := range act.gaps(rule, node) {
			if s.last.Sub(s.first) >= rule.lasts && a.sel.Contains(s.hits[0].row) {
				s.group = rule.key(at.moveTo(s.hits[0].row), rule.group)
				streaks = append(streaks, s)
			}
		}
	}
	slices.SortStableFunc(streaks, func(a, b *streak) int { return a.first.Compare(b.first) })
	return streaks
}

func (a *analysis) measureActivity() *activity {
	act := &activity{analysis: a, logs: a.selection(model.Not(model.Term(model.KeyComponent, eventsComponent)))}
	onNodes := act.logs.And(a.selection(model.Term(model.KeyNode, a.ix.Nodes()...)))
	act.first, act.last = onNodes.UsualSpan()
	count := min(int(act.last.Sub(act.first)/time.Minute), mostActivityBins)
	if count < 2 {
		return act
	}
	act.width, act.bins = act.last.Sub(act.first)/time.Duration(count), onNodes.Histogram(act.first, act.last, count)
	delete(act.bins, "")
	act.anyNode = make([]index.Bin, count)
	for _, bins := range act.bins {
		for i, bin := range bins {
			act.anyNode[i].Records += bin.Records
		}
	}
	return act
}

// gaps finds the stretches in which node logged nothing while others did.
func (act *activity) gaps(rule *findingRule, node string) (streaks []*streak) {
	bins := act.bins[node]
	lookBack := int(rule.lasts/act.width) + 1
	for from := 0; from < len(bins); from++ {
		to := from
		for to < len(bins) && bins[to].Records == 0 {
			to++
		}
		isLateStart := from == 0
		if to > from && to-from+2 >= lookBack && isLateStart == (rule.detect == detectLateStart) && act.othersGoOn(from, to) &&
			(isLateStart || breaksHabit(bins, from, to, lookBack)) {
			middle := act.first.Add(act.width * time.Duration(from+to) / 2)
			if s := act.gapAround(rule, node, middle); s != nil {
				streaks = append(streaks, s)
			}
		}
		from = to
	}
	return streaks
}

func (act *activity) othersGoOn(from, to int) bool {
	return activeShare(act.anyNode[from:to], to-from) >= goingOnShare || isSteady(act.anyNode[from:to], to-from)
}

// breaksHabit reports whether the gap in a node's bins is unlike the node: it was busy or steady
// until then, and does not often pause for so long.
func breaksHabit(bins []index.Bin, from, to, lookBack int) bool {
	toEnd := pauses(append(slices.Clone(bins), index.Bin{Records: 1}))
	long := slices.DeleteFunc(toEnd, func(pause int) bool { return 2*pause < to-from })
	return len(long) < habitualPauses &&
		(activeShare(bins[max(from-lookBack, 0):from], lookBack) >= busyShare || isSteady(bins[:from], to-from))
}

// pauses lists how far each bin with records lies from the one before.
func pauses(bins []index.Bin) (lengths []int) {
	last := -1
	for i, bin := range bins {
		if bin.Records > 0 {
			if last >= 0 {
				lengths = append(lengths, i-last)
			}
			last = i
		}
	}
	return lengths
}

// isSteady reports whether records came often enough, and for long enough, for a gap of that many bins to stand out.
func isSteady(bins []index.Bin, gap int) bool {
	lengths, span := pauses(bins), 0
	for _, length := range lengths {
		span += length
	}
	return len(lengths) > 1 && slices.Max(lengths)*steadyFactor <= gap && span*steadyFactor >= gap
}

func activeShare(bins []index.Bin, of int) float64 {
	active := 0
	for _, bin := range bins {
		active += min(bin.Records, 1)
	}
	return float64(active) / float64(of)
}

// gapAround makes a streak of the node's records on either side of a time at which it was silent.
func (act *activity) gapAround(rule *findingRule, node string, middle time.Time) *streak {
	rows := act.logs.And(act.selection(model.Term(model.KeyNode, node)))
	s := &streak{rule: rule, first: act.first, last: act.last, pod: -1, per: node, times: 1}
	row := act.ix.RowAt(middle)
	if before, ok := rows.Prev(row); ok && rule.detect == detectSilence {
		s.first, s.hits = act.ix.Header(before).Time, append(s.hits, hit{row: before})
	}
	if after, ok := rows.Next(row - 1); ok && !act.ix.Header(after).Time.IsZero() {
		s.last, s.hits = act.ix.Header(after).Time, append(s.hits, hit{row: after})
		if rule.detect == detectSilence {
			s.recovery, s.recoveredAt = Recovered, s.last
		}
	}
	if len(s.hits) == 0 {
		return nil
	}
	return s
}

// queryForEdges selects the records at the edges of an incident's silences.
func (a *analysis) queryForEdges(in *incident) (model.Query, int) {
	var edges []model.Query
	for _, s := range in.streaks {
		first, last := a.ix.Header(s.hits[0].row), a.ix.Header(s.hits[len(s.hits)-1].row)
		edges = append(edges, model.And(model.Term(model.KeyNode, a.ix.ShortNode(first.Node)),
			between(first.Time, justAfter(last.Time))))
	}
	q := model.Or(edges...)
	return q, a.selection(q).Len()
}
