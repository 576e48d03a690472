package interval

import (
	"maps"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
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
	*finder
	logs        *index.Selection
	first, last time.Time
	width       time.Duration
	bins        map[string][]index.Bin
	anyNode     []index.Bin
}

func (f *finder) detect(at *matching.Cursor, rule *rules.Finding) (intervals []*Interval) {
	if rule.Detect == "" || len(f.Index.Nodes()) < 2 {
		return nil
	}
	act := f.activity()
	for _, node := range slices.Sorted(maps.Keys(act.bins)) {
		for _, v := range act.gaps(rule, node) {
			if v.Last.Sub(v.First) >= rule.Lasts {
				v.Group = at.At(v.FirstRow()).Key(&rule.Entry, rule.Group)
				f.judgeSilence(at, v)
				intervals = append(intervals, v)
			}
		}
	}
	sortByStart(intervals)
	return intervals
}

// judgeSilence asks the node's object. A node that has been ready since before its silence was only idle, or not collected.
func (f *finder) judgeSilence(at *matching.Cursor, v *Interval) {
	node := f.SubjectNamed(matching.KindNode, "", v.Node)
	since, known := readySince(node.Object)
	v.Subjects, v.Well = []*matching.Subject{node}, node.IsWell()
	if v.History = known && since.Before(v.First); node.IsUnhealthy() && v.Recovery != Recovered && v.Rule.Detect == rules.DetectSilence {
		v.Recovery = NotRecovered
	}
	f.expect(at.At(v.FirstRow()), v)
}

func (f *finder) measureActivity() *activity {
	act := &activity{finder: f, logs: f.Logs()}
	onNodes := act.logs.And(f.Select(model.Term(model.KeyNode, f.Index.Nodes()...)))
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
func (act *activity) gaps(rule *rules.Finding, node string) (intervals []*Interval) {
	bins := act.bins[node]
	lookBack := int(rule.Lasts/act.width) + 1
	for from := 0; from < len(bins); from++ {
		to := from
		for to < len(bins) && bins[to].Records == 0 {
			to++
		}
		isLateStart := from == 0
		if to > from && to-from+2 >= lookBack && isLateStart == (rule.Detect == rules.DetectLateStart) && act.othersGoOn(from, to) &&
			(isLateStart || breaksHabit(bins, from, to, lookBack)) {
			middle := act.first.Add(act.width * time.Duration(from+to) / 2)
			if v := act.gapAround(rule, node, middle); v != nil {
				intervals = append(intervals, v)
			}
		}
		from = to
	}
	return intervals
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

// gapAround makes an interval of the node's records on either side of a time at which it was silent.
func (act *activity) gapAround(rule *rules.Finding, node string, middle time.Time) *Interval {
	rows := act.logs.And(act.Select(model.Term(model.KeyNode, node)))
	v := &Interval{Rule: rule, First: act.first, Last: act.last, Pod: -1, Node: node, Per: node, Times: 1}
	row := act.Index.RowAt(middle)
	if before, ok := rows.Prev(row); ok && rule.Detect == rules.DetectSilence {
		v.First, v.Matches = act.Index.Header(before).Time, append(v.Matches, matching.MatchAt(act.Index, before))
	}
	if after, ok := rows.Next(row - 1); ok && !act.Index.Header(after).Time.IsZero() {
		v.Last, v.Matches = act.Index.Header(after).Time, append(v.Matches, matching.MatchAt(act.Index, after))
		if rule.Detect == rules.DetectSilence {
			v.Recovery, v.RecoveredAt = Recovered, v.Last
		}
	}
	if len(v.Matches) == 0 {
		return nil
	}
	return v
}
