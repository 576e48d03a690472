package cause

import (
	"slices"
	"strings"
	"time"

	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

const (
	// lag is how long after one trouble another that it causes may be noticed, or go on.
	lag = time.Minute
	// sampledSubjects is how many of an incident's objects are followed to what they need.
	sampledSubjects = 50
	// together is how soon after one error another must begin to be taken for its consequence.
	together = 10 * time.Second
	// sampledRecords is how many of an incident's records are read for the names in them.
	sampledRecords = 6
)

// linker finds, for an incident that its rule has tied to no cause, another that the bundle ties it to.
type linker struct {
	at        *matching.Cursor
	set       *rules.Set
	incidents []*incident.Incident // the gravest first
	subjects  map[*incident.Incident][]*matching.Subject
	about     map[*matching.Subject][]*incident.Incident
	names     map[string][]*incident.Incident
}

func link(at *matching.Cursor, set *rules.Set, incidents []*incident.Incident) {
	l := &linker{at: at, set: set, incidents: slices.Clone(incidents),
		subjects: map[*incident.Incident][]*matching.Subject{}, about: map[*matching.Subject][]*incident.Incident{}}
	incident.SortAlone(l.incidents)
	for _, in := range l.incidents {
		l.subjects[in] = in.Subjects()
		for _, s := range l.subjects[in] {
			l.about[s] = append(l.about[s], in)
		}
		// A program that says why it fails is believed before a coincidence in time.
		if in.Cause.Traced && in.Ongoing() && (in.Rule.Trace == rules.TraceCrash || in.Rule.Trace == rules.TraceUnit) && !failedOnceForAnother(in) {
			in.CausedBy = nil
		}
		if in.CausedBy != nil && in.Ongoing() && l.provides(in, in.CausedBy) {
			in.CausedBy = nil
		}
	}
	l.names = l.collectNames()
	// The surest ties come first, for every incident, so that a weaker one cannot take their place.
	for _, candidates := range []func(*incident.Incident) []*incident.Incident{
		l.sameRecords, l.providers, l.lostNode, l.sameObject, l.sameWorkload, l.dependencies, l.named, l.operators, l.namespaces, l.sameLog,
		l.ownerless, l.neighbours,
	} {
		for _, in := range slices.Backward(l.incidents) {
			if in.CausedBy != nil || in.Impact == rules.Context {
				continue
			}
			for _, cause := range candidates(in) {
				if mayCause(cause, in) {
					in.CausedBy = cause
					break
				}
			}
		}
	}
	l.foldUnderPhases()
}

// failedOnceForAnother reports whether a pod failed for good because another program did not answer.
// Its status says so long after the outage is over, which a crash loop's would not.
func failedOnceForAnother(in *incident.Incident) bool {
	return in.Rule.LeavesTrace() && in.Cause.Blames != "" && !in.Cause.Confirmed
}

// mayCause reports whether the times allow it. What is over cannot be why something still fails.
func mayCause(cause, symptom *incident.Incident) bool {
	switch {
	case cause.StemsFrom(symptom) || cause.Impact == rules.Context:
		return false
	case slices.Contains(cause.Rule.CoveredBy.Rules, symptom.Rule) && !cause.Cause.Traced && symptom.Latest().Pod < 0:
		return false // it may only repeat the other
	case cause.Ongoing() && symptom.Ongoing() || cause.First.IsZero() || symptom.First.IsZero():
		return true
	case cause.Rule.Scope == rules.ScopeObject && cause.Rule.IsMomentary() && symptom.Last.Sub(cause.Last).Abs() <= symptom.Rule.Gap:
		return true // the latest kill of a crash loop is as old as its back-off
	case symptom.Ongoing() && !symptom.Rule.Fallback && !cause.Latest().AtEnd:
		return false
	}
	return cause.First.Sub(symptom.First) <= lag && (cause.Ongoing() || symptom.Last.Sub(moment.Later(cause.Last, cause.RecoveredAt)) <= lag)
}

// sameRecords gives the incidents that hold the record which a trace ended at, or that hold all of in's
// records and say more of them: a pull that fails on a certificate is one finding, not two.
func (l *linker) sameRecords(in *incident.Incident) (causes []*incident.Incident) {
	for _, other := range l.incidents {
		switch {
		case other == in || other.Rule.Fallback || other.Rest != nil || other.Rule.Detect != "" || in.Rule.Detect != "":
		case in.Cause.Traced && len(in.Cause.Rows) > 0 && other.Holds(in.Cause.Rows[0]) && !slices.Contains(other.Rule.CoveredBy.Rules, in.Rule):
			causes = append(causes, other)
		case other.Cause.Traced && len(other.Cause.Rows) > 0 && in.Holds(other.Cause.Rows[0]) && slices.Contains(in.Rule.CoveredBy.Rules, other.Rule):
			causes = append(causes, other) // the fatal error of a pasted log, which the crash loop quotes
		case in.All(func(v *interval.Interval) bool { return other.Holds(v.FirstRow()) && other.Holds(v.LastRow()) }):
			// Of two that hold the same, the one that would take any record is the repeat.
			if other.Times > in.Times || in.Rule.Firsthand && (!other.Rule.Firsthand || in.Rule.IsMomentary()) {
				causes = append(causes, other)
			}
		}
	}
	return causes
}

// lostNode gives the findings about the node of in's pods, where that was not ready. Its pods' status is then not to be trusted.
func (l *linker) lostNode(in *incident.Incident) (causes []*incident.Incident) {
	if !in.Ongoing() || in.Cause.Traced {
		return nil
	}
	for _, s := range l.subjects[in] {
		if s.Object == nil || s.Kind != matching.KindPod {
			continue
		}
		node := l.at.SubjectNamed(matching.KindNode, "", s.Object.Node)
		if node.IsUnhealthy() && !node.Object.Health.Ready && (in.Rule.Fallback || in.Latest().First.Sub(node.Object.Health.Since) >= -lag) && in.Rule.Trace != rules.TraceCrash {
			causes = append(causes, l.about[node]...)
		}
	}
	return causes
}

// sameObject gives, for what no rule knows, the findings about the same object that say more.
func (l *linker) sameObject(in *incident.Incident) (causes []*incident.Incident) {
	if !in.Rule.Fallback || in.Rest != nil {
		return nil
	}
	for _, s := range l.subjects[in] {
		for _, other := range l.about[s] {
			if l.detail(other) > l.detail(in) && (s.IsUnhealthy() || len(l.subjects[in]) == 1 && len(l.subjects[other]) == 1) {
				causes = append(causes, other)
			}
		}
	}
	return causes
}

// sameWorkload gives the findings of the rules that in's follows, where they are about another object of the same workload.
func (l *linker) sameWorkload(in *incident.Incident) (causes []*incident.Incident) {
	for _, other := range l.incidents {
		if other.Rule.Scope == rules.ScopeObject && slices.Contains(in.Rule.Follows.Rules, other.Rule) && !in.Cause.Traced && in.Ongoing() && l.shareController(in, other) {
			causes = append(causes, other)
		}
	}
	return causes
}

// ownerless gives the findings that would explain in if they were its pod's, where they name only its node. The kernel names no pod that it kills.
func (l *linker) ownerless(in *incident.Incident) (causes []*incident.Incident) {
	for _, other := range l.incidents {
		would := other.Rule.Scope == rules.ScopeObject && slices.Contains(in.Rule.Follows.Rules, other.Rule) || slices.Contains(in.Rule.CoveredBy.Rules, other.Rule)
		if v := other.Latest(); would && !in.Cause.Traced && v.Pod < 0 && len(v.Subjects) == 0 && v.Node != "" && v.Node == in.Latest().Node {
			causes = append(causes, other)
		}
	}
	return causes
}

// detail ranks how much an incident says of why its object is in trouble.
func (l *linker) detail(in *incident.Incident) int {
	if !in.Rule.Fallback {
		return 3
	}
	switch l.at.Index.Header(in.Latest().LastRow()).Kind {
	case model.KindEvent:
		return 2
	case model.KindState:
		return 1
	}
	return 0
}

// provides reports whether in is trouble of a pod on which other's rule depends. The API's outage is not why etcd crashes.
func (l *linker) provides(in, other *incident.Incident) bool {
	return in.Rule.Trace == rules.TraceCrash && slices.ContainsFunc(l.set.Providers, func(p *rules.Provider) bool {
		return p.For == nil && p.Scope == rules.ScopeCluster && slices.Contains(p.Explains.Rules, other.Rule) && l.at.At(in.Latest().LastRow()).Holds(p.Match)
	})
}

// providers gives the troubles of the pods on which in's rule depends, as a node's network does on its plugin.
func (l *linker) providers(in *incident.Incident) (causes []*incident.Incident) {
	if in.Cause.Traced && in.Rule.Trace == rules.TraceCrash && in.Cause.Blames == "" {
		return nil // it gives a reason of its own
	}
	for _, provider := range l.set.Providers {
		if in.Rest != nil || !slices.Contains(provider.Explains.Rules, in.Rule) || provider.For != nil && !l.at.At(in.Latest().LastRow()).Holds(provider.For) {
			continue
		}
		for _, other := range l.incidents {
			// Where a provider is asked for just one thing, even what its pod only logs is likely to be why.
			isSure := !other.Rule.Guess && (!other.Rule.Fallback || other.Latest().Held)
			isLikely := provider.For != nil && other.Ongoing() && !(other.Rule.Fallback && other.Rule.Guess) && !other.Latest().IsWeak()
			if other.Rule != in.Rule && (in.Ongoing() || other.Ongoing()) && (isSure || isLikely) && slices.ContainsFunc(other.Intervals, func(v *interval.Interval) bool {
				onItsNode := provider.Scope != rules.ScopeNode || v.Node == "" || !in.All(func(own *interval.Interval) bool { return own.Node != v.Node })
				return onItsNode && l.at.At(v.LastRow()).Holds(provider.Match)
			}) {
				causes = append(causes, other)
			}
		}
	}
	return causes
}

// sameLog gives, for an error that no rule knows, the known findings that give the same reason, or that began with it in the same log.
func (l *linker) sameLog(in *incident.Incident) (causes []*incident.Incident) {
	if !in.Rule.Fallback || in.Rest != nil || in.Latest().Held {
		return nil
	}
	reason, first := matching.RootCause(in.Cause.Text), l.at.Index.Header(in.Intervals[0].FirstRow())
	for _, other := range l.incidents {
		beganWith := func(v *interval.Interval) bool {
			if delay := in.First.Sub(v.First); delay < -matching.StampSlack || delay > together || in.First.IsZero() {
				return false
			}
			h := v.Matches[0].Header()
			return h.Source == first.Source && h.Component == first.Component && (h.Pod == first.Pod || h.Pod < 0 || first.Pod < 0)
		}
		if !other.Rule.Fallback && (strings.Contains(reason, " ") && strings.Contains(other.Cause.Text, reason) || slices.ContainsFunc(other.Intervals, beganWith)) {
			causes = append(causes, other)
		}
	}
	return causes
}

// foldUnderPhases makes what was expected during an install or an upgrade a symptom of it.
func (l *linker) foldUnderPhases() {
	for _, phase := range l.incidents {
		if phase.Rule.ID != rules.FindingPhase {
			continue
		}
		for _, in := range l.incidents {
			if during := in.Latest().Phase; in.CausedBy == nil && during != nil && during.First.Equal(phase.First) && !phase.StemsFrom(in) {
				in.CausedBy = phase
			}
		}
	}
}
