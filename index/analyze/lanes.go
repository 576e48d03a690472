package analyze

import (
	"cmp"
	"context"
	"slices"
	"time"

	"braid/index"
	"braid/model"
)

// Lane is the history of one part of the cluster, as far as the bundle tells it.
type Lane struct {
	Topic LaneTopic
	Name  string      // of the node or operator, or "install", "upgrade" or "etcd"
	Query model.Query // selects the records that it was drawn from
	Spans []Span      // in time order. Nothing is known of the time between two
}

// LaneTopic says what a Lane follows.
type LaneTopic string

// The topics, in the order of Lanes. An operator's lane holds only its troubles.
const (
	LanePhase    LaneTopic = "phase"
	LaneNode     LaneTopic = "node"
	LaneOperator LaneTopic = "operator"
	LaneLeader   LaneTopic = "leader"
)

// Span is a stretch of time in one state.
type Span struct {
	First, Last time.Time
	// State is a phase's version, "Ready", "NotReady", StateBoot, "Degraded", "Unavailable", or the node that leads etcd.
	State   string
	Trouble bool
	Open    bool // nothing in the bundle ends it
}

// StateBoot is the State of the Span, of no length, at which a node booted again.
const StateBoot = "rebooted"

// Lanes gives the install and upgrades, each node's readiness and boots, each operator that had trouble, and etcd's leader.
// status and findings are those of the whole of ix.
func Lanes(ctx context.Context, ix *index.Index, status *Status, findings []Finding) ([]Lane, error) {
	_, end := ix.All().UsualSpan()
	if status.CollectedAt.After(end) {
		end = status.CollectedAt
	}
	h := history{ctx: ctx, ix: ix, end: end}
	lanes := slices.Concat(h.phases(status.Phases), h.nodes(findings), h.operators(), h.leader())
	return lanes, h.err
}

// history reads the changes of state that a bundle records.
type history struct {
	ctx context.Context
	ix  *index.Index
	end time.Time
	err error // the first
}

// read calls visit on each dated record that q selects, in time order.
func (h *history) read(q model.Query, visit func(*model.Record)) {
	sel, err := h.ix.Select(h.ctx, q)
	if err != nil {
		h.err = cmp.Or(h.err, err)
		return
	}
	for row := range sel.Rows() {
		// A file that has shrunk is among the index's warnings.
		if r, err := h.ix.Record(row); err == nil && !r.Time.IsZero() {
			visit(&r)
		}
	}
}

func (h *history) phases(phases []Phase) (lanes []Lane) {
	for _, p := range phases {
		if len(lanes) == 0 || lanes[len(lanes)-1].Name != p.Kind {
			lanes = append(lanes, Lane{Topic: LanePhase, Name: p.Kind, Query: stateOf("ClusterVersion")})
		}
		lane := &lanes[len(lanes)-1]
		lane.Spans = append(lane.Spans, Span{First: p.First, Last: cmp.Or(p.Last, h.end), State: p.Version, Open: p.Last.IsZero()})
	}
	return lanes
}

// transition says that a state held from a time on.
type transition struct {
	at      time.Time
	state   string
	trouble bool
	final   bool // an object says so: it held until the bundle was collected
}

// spansOf joins transitions into spans. The last runs to the end if it is final, and else to when its subject was last heard of.
//
//	Ready at 1, Ready at 2, NotReady at 5, last heard of at 9   gives   Ready 1-5, NotReady 5-9 (open)
func (h *history) spansOf(transitions []transition, lastHeard time.Time) (spans []Span) {
	slices.SortStableFunc(transitions, func(a, b transition) int { return a.at.Compare(b.at) })
	for i, t := range slices.Backward(transitions) {
		if t.final { // a later event tells of a change that never reached the object
			transitions, lastHeard = transitions[:i+1], h.end
			break
		}
	}
	for _, t := range transitions {
		if last := len(spans) - 1; last >= 0 {
			if spans[last].State == t.state {
				continue
			}
			spans[last].Last, spans[last].Open = t.at, false
		}
		span := Span{First: t.at, Last: lastHeard, State: t.state, Trouble: t.trouble, Open: true}
		if lastHeard.Before(t.at) {
			span.Last = t.at
		}
		spans = append(spans, span)
	}
	return spans
}

// transitionsOf is what a record says: that a state began at its time, and for an event that has repeated, at its first time too.
func transitionsOf(r *model.Record, state string, trouble bool) []transition {
	all := []transition{{r.Time, state, trouble, r.Kind == model.KindState}}
	if first, err := time.Parse(time.RFC3339, laneField(r, "firstTimestamp")); err == nil && first.Before(r.Time) {
		all = append(all, transition{first, state, trouble, false})
	}
	return all
}

func sortSpans(spans []Span) {
	slices.SortStableFunc(spans, func(a, b Span) int { return a.First.Compare(b.First) })
}

func stateOf(kind string) model.Query {
	return model.And(model.Term(model.KeyIs, "state"), model.Term(model.KeyComponent, "state/"+kind))
}

func laneField(r *model.Record, key string) string {
	value, _ := r.Field(key)
	return value
}
