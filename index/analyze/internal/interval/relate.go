package interval

import (
	"maps"
	"slices"
	"sort"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
)

const (
	// A crash is noticed, and a lease runs out, a little after the trouble behind it.
	consequenceDelay = time.Minute
	// noticedLate is how long a cause can take to be logged: a server that stops says so after its clients do.
	noticedLate = 15 * time.Second
	// longestAftermath is the kubelet's longest back-off, and then some.
	longestAftermath = 6 * time.Minute
)

// timeline finds an interval by time among many, which must be added in the order of their starts.
type timeline struct {
	starts  []time.Time
	longest []*Interval // of the intervals up to each, the one that ends last
}

func (t *timeline) add(v *Interval) {
	t.starts = append(t.starts, v.First)
	if n := len(t.longest); n > 0 && t.longest[n-1].Last.After(v.Last) {
		v = t.longest[n-1]
	}
	t.longest = append(t.longest, v)
}

func (t *timeline) overlapping(from, to time.Time) *Interval {
	if t == nil {
		return nil
	}
	i := sort.Search(len(t.starts), func(i int) bool { return t.starts[i].After(to) })
	if i == 0 || t.longest[i-1].Last.Before(from) {
		return nil
	}
	return t.longest[i-1]
}

// reach is the things that one rule's trouble can explain: those of one node or object, or with neither, of the whole cluster.
type reach struct {
	rule  *rules.Finding
	node  string
	owner owner
}

// owner is whose trouble an interval is.
type owner struct {
	subject *matching.Subject
	pod     int    // for want of its name
	source  string // for want of a pod
}

// ownerOf is whose trouble v is, as a rule sees it.
func (f *finder) ownerOf(v *Interval, rule *rules.Finding) owner {
	switch {
	case rule.About == matching.KindNode && v.Node != "":
		return owner{subject: f.SubjectNamed(matching.KindNode, "", v.Node)}
	case rule.About != "" && len(v.Subjects) > 0:
		return owner{subject: v.Subjects[0]}
	case v.Pod >= 0:
		return owner{pod: v.Pod}
	case len(v.Subjects) > 0:
		return owner{subject: v.Subjects[0]}
	}
	return owner{source: f.Index.Header(v.FirstRow()).Source}
}

type timelines map[reach]*timeline

func (t timelines) add(key reach, v *Interval) {
	if t[key] == nil {
		t[key] = &timeline{}
	}
	t[key].add(v)
}

// relate folds into another interval of the same pod those that only repeat it, as exits repeat
// a crash loop, and ties each of the others to the trouble that explains it.
func (f *finder) relate(intervals map[*rules.Finding][]*Interval) {
	hosts := f.fold(intervals)
	causes := timelines{}
	for _, rule := range f.Rules.Findings {
		for _, v := range hosts.of[rule] {
			if host := hosts.top(v); host.Suppression != nil || host.Short && (host.IsWeak() || host.IsBrief()) {
				continue
			}
			switch {
			case rule.Scope == rules.ScopeObject:
				causes.add(reach{rule: rule, owner: f.ownerOf(v, rule)}, v)
			case rule.Scope == rules.ScopeNode || v.Witnesses < rule.Witnesses: // what few saw may be the fault of their own node
				causes.add(reach{rule: rule, node: v.Node}, v)
			default:
				causes.add(reach{rule: rule}, v)
			}
		}
	}
	for _, rule := range f.Rules.Findings {
		for _, v := range intervals[rule] {
			if v.Suppression == nil {
				v.Follows = f.causeOf(v, causes, hosts)
			}
		}
	}
}

// causeOf returns the first trouble that v's rule follows, and that was going on when v began.
func (f *finder) causeOf(v *Interval, causes timelines, hosts folding) *Interval {
	last := v.Last
	if v.Rule.LeavesTrace() {
		last = v.Matches[len(v.Matches)-1].Time()
	}
	for _, wider := range v.Rule.Follows.Rules {
		if wider.Scope == rules.ScopeObject && v.IsContext() {
			continue
		}
		for _, key := range []reach{{rule: wider, owner: f.ownerOf(v, wider)}, {rule: wider, node: v.Node}, {rule: wider}} {
			found := causes[key].overlapping(window(v, wider, key))
			if found == nil {
				continue
			}
			cause := hosts.top(found)
			outlasts := last.Sub(cause.Last) > longestAftermath && cause.Recovery != NotRecovered && !leavesDamage(wider)
			if !outlasts && !cause.stemsFrom(v) && (!cause.IsContext() || v.IsContext() || cause.Phase != nil && v.Recovery != NotRecovered) {
				return cause
			}
		}
	}
	return nil
}

// window is when a cause must have been going on, to explain v. One that is near, or is only of its own
// kind, may be noticed after its symptom; an outage of the whole cluster must come first.
func window(v *Interval, wider *rules.Finding, key reach) (from, to time.Time) {
	from, to = v.First.Add(-consequenceDelay), moment.Earlier(v.First.Add(noticedLate), v.Last.Add(matching.StampSlack))
	if leavesDamage(wider) {
		from = v.First.Add(-wider.Gap)
	}
	isNear := key != (reach{rule: wider}) || wider.Impact != rules.Cluster
	if isNear && v.Recovery == NotRecovered || wider.Scope == rules.ScopeObject {
		to = v.Last.Add(consequenceDelay)
	}
	return from, to
}

// leavesDamage reports whether a rule is for something that happens to a node in a moment and is not undone, as a failed disk.
func leavesDamage(rule *rules.Finding) bool {
	return rule.IsMomentary() && rule.Unexpected && rule.Scope == rules.ScopeNode
}

func (v *Interval) stemsFrom(other *Interval) bool {
	for v != nil && v != other {
		v = v.Follows
	}
	return v != nil
}

// folding records which intervals were folded into which.
type folding struct {
	of   map[*rules.Finding][]*Interval // every interval, folded or not
	into map[*Interval]*Interval
}

func (f folding) top(v *Interval) *Interval {
	for f.into[v] != nil {
		v = f.into[v]
	}
	return v
}

// fold takes the intervals that another covers out of their lists.
func (f *finder) fold(intervals map[*rules.Finding][]*Interval) folding {
	hosts, owned, weak := folding{maps.Clone(intervals), map[*Interval]*Interval{}}, timelines{}, timelines{}
	for rule, list := range intervals {
		for _, v := range list {
			if !v.IsWeak() {
				owned.add(reach{rule: rule, owner: f.ownerOf(v, rule)}, v)
			} else if rule.ByPod && v.Pod >= 0 && v.Expected == "" && v.Suppression == nil {
				weak.add(reach{rule: rule, owner: f.ownerOf(v, rule)}, v)
			}
		}
	}
	for _, rule := range f.Rules.Findings {
		intervals[rule] = slices.DeleteFunc(slices.Clone(intervals[rule]), func(v *Interval) bool {
			for _, wider := range rule.CoveredBy.Rules {
				key, from, to := reach{rule: wider, owner: f.ownerOf(v, wider)}, v.First.Add(-consequenceDelay), v.Last.Add(consequenceDelay)
				host := owned[key].overlapping(from, to)
				if host == nil && !v.Short && !v.IsContext() { // a few failed probes do matter once they end in a kill, and say why
					host = weak[key].overlapping(from, to)
				}
				if host == nil || host == v || hosts.into[host] != nil || v.Held && host.Recovery != NotRecovered {
					continue
				}
				if hosts.into[v] = host; !v.IsWeak() {
					host.Covers = append(host.Covers, v)
					host.Short, host.History = host.Short && !host.IsWeak(), host.History && (v.History || v.Rule.Remember == 0)
				}
				return true
			}
			return false
		})
	}
	return hosts
}
