package session

import (
	"slices"

	"braid/model"
)

// Filter is the query that the user asked for, and those before it. The View follows when its job ends.
type Filter struct {
	notices *Notices
	changed func()

	query   model.Query
	undo    []model.Query
	touched bool // the user has changed it, so the last visit's must not come back
}

// Query is the filter that was last asked for.
func (f *Filter) Query() model.Query { return f.query }

// Set changes the filter. The cursor stays on its record, or the nearest in time.
func (f *Filter) Set(q model.Query) {
	if q.String() != f.query.String() {
		f.undo = append(f.undo, f.query)
		f.apply(q)
	}
}

// Narrow adds a term to the filter.
func (f *Filter) Narrow(term model.Query) {
	if f.termIndex(term) < 0 {
		f.Set(model.And(f.query, term))
	}
}

func (f *Filter) termIndex(term model.Query) int {
	return slices.IndexFunc(f.query.Terms(), func(t model.Query) bool { return t.String() == term.String() })
}

// ToggleNoise folds the records that are known to be harmless, or brings them back.
func (f *Filter) ToggleNoise() {
	term, terms := model.Not(model.Term(model.KeyIs, "noise")), f.query.Terms()
	if i := f.termIndex(term); i >= 0 {
		f.Set(model.And(slices.Concat(terms[:i], terms[i+1:])...))
	} else {
		f.Narrow(term)
	}
}

// Undo goes back to the filter before the last change.
func (f *Filter) Undo() {
	last := len(f.undo) - 1
	if last < 0 {
		f.notices.Say("There is no filter change to undo.")
		return
	}
	q := f.undo[last]
	f.undo = f.undo[:last]
	f.apply(q)
}

func (f *Filter) apply(q model.Query) {
	f.query, f.touched = q, true
	f.changed()
}

// revert takes back a query that failed, and its step of undo.
func (f *Filter) revert(shown model.Query) {
	if last := len(f.undo) - 1; last >= 0 && f.undo[last].String() == shown.String() {
		f.undo = f.undo[:last]
	}
	f.query = shown
}
