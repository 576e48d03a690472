package session

import (
	"slices"
	"time"

	"braid/index"
	"braid/model"
)

// Divide parts a query into its top-level terms that only ask for values of the keys, and the rest.
func Divide(q model.Query, keys ...model.Key) (on, rest model.Query) {
	var isOn func(model.Query) bool
	isOn = func(t model.Query) bool {
		if t.Op == model.OpOr {
			return !slices.ContainsFunc(t.Args, func(arg model.Query) bool { return !isOn(arg) })
		}
		return t.Op == model.OpTerm && slices.Contains(keys, t.Key)
	}
	for _, term := range q.Terms() {
		if isOn(term) {
			on = model.And(on, term)
		} else {
			rest = model.And(rest, term)
		}
	}
	return on, rest
}

// KeysOf lists the keys by which a query names values of a facet.
func KeysOf(facet index.Facet) []model.Key {
	switch facet {
	case index.ByNode:
		return []model.Key{model.KeyNode}
	case index.ByPod:
		return []model.Key{model.KeyPod, model.KeyUID}
	}
	return []model.Key{model.KeyComponent}
}

// PatternTerm selects the records that have the pattern of one record.
func PatternTerm(r *model.Record) model.Query {
	return model.Term(model.KeyPattern, index.PatternID(r))
}

// Errors counts a group's errors and fatals.
func Errors(g index.Group) int { return g.Severities[model.Error] + g.Severities[model.Fatal] }

// ShortUID is the start of a pod's UID, as much as uid: needs.
func ShortUID(pod model.Pod) string { return pod.UID[:min(len(pod.UID), 8)] }

// Spell writes a time for since: and until:, without its date where the bundle leaves no doubt of it.
func (b *Bundle) Spell(t time.Time) string {
	short := t.UTC().Format("15:04:05.999999999")
	if resolved, err := b.Index.ResolveTime(short); err == nil && resolved.Equal(t) && !b.Index.Provisional() {
		return short
	}
	return t.UTC().Format(time.RFC3339Nano)
}
