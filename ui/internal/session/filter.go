package session

import (
	"context"
	"errors"
	"slices"
	"strings"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
)

const filterSlot = "filter"

type filter struct {
	query   model.Query // what the user asked for; the view follows when its job ends
	undo    []model.Query
	touched bool
	detour  *detour
}

// detour is a look at the records behind an item of a list, from which there is a way back.
type detour struct {
	from    screen.Place
	split   index.Facet
	query   model.Query
	undos   int
	caption string // shown in place of the query
}

// Query is the filter that was last asked for.
func (s *Session) Query() model.Query { return s.filter.query }

// SetQuery changes the filter. The cursor stays on its record, or the nearest in time.
func (s *Session) SetQuery(q model.Query) {
	if q.String() != s.filter.query.String() {
		s.filter.undo = append(s.filter.undo, s.filter.query)
		s.request(q)
	}
}

// Narrow adds a term to the filter.
func (s *Session) Narrow(term model.Query) {
	if s.termIndex(term) < 0 {
		s.SetQuery(model.And(s.filter.query, term))
	}
}

func (s *Session) termIndex(term model.Query) int {
	return slices.IndexFunc(s.filter.query.Terms(), func(t model.Query) bool { return t.String() == term.String() })
}

// ToggleNoise folds the records that are known to be harmless, or brings them back.
func (s *Session) ToggleNoise() {
	term, terms := model.Not(model.Term(model.KeyIs, "noise")), s.filter.query.Terms()
	if i := s.termIndex(term); i >= 0 {
		s.SetQuery(model.And(slices.Concat(terms[:i], terms[i+1:])...))
	} else {
		s.Narrow(term)
	}
}

// Undo goes back to the filter before the last change.
func (s *Session) Undo() {
	last := len(s.filter.undo) - 1
	if last < 0 {
		s.Say("There is no filter change to undo.")
		return
	}
	q := s.filter.undo[last]
	s.filter.undo = s.filter.undo[:last]
	s.request(q)
}

// Visit shows the records of a list's item on the timeline, with the cursor at row. Return comes back.
func (s *Session) Visit(q model.Query, row index.Row) {
	way := &detour{from: s.Place, split: s.Split, query: s.filter.query, undos: len(s.filter.undo)}
	s.Place = screen.Place{}
	s.SetQuery(q)
	s.aim(row)
	s.filter.detour = way
}

// VisitEvidence is Visit for a query that only a machine would write. The title stands for it on the screen.
func (s *Session) VisitEvidence(title string, q model.Query, row index.Row) {
	s.Visit(q, row)
	s.filter.detour.caption = "Evidence: " + title
}

// Caption says what the filter is.
func (s *Session) Caption() string {
	if way := s.filter.detour; way != nil && way.caption != "" {
		return way.caption
	}
	return s.filter.query.String()
}

// Return goes back to the list and the filter that Visit left, unless the filter has changed since.
func (s *Session) Return() bool {
	way := s.filter.detour
	if way == nil {
		return false
	}
	s.Place, s.Split, s.filter.undo = way.from, way.split, s.filter.undo[:way.undos]
	s.request(way.query)
	return true
}

// Visiting reports whether Return has somewhere to go.
func (s *Session) Visiting() bool { return s.filter.detour != nil }

// SwitchTab shows another screen. The one that a visit began on gets its own filter back,
// or it would list only the item that was visited.
func (s *Session) SwitchTab(tab int) {
	if way := s.filter.detour; way != nil && way.from.Tab == tab && tab != 0 {
		s.Return()
	}
	s.Place = screen.Place{Tab: tab}
}

func (s *Session) request(q model.Query) {
	s.filter.query, s.filter.touched, s.filter.detour = q, true, nil
	s.refilter()
}

func (s *Session) refilter() {
	ix, q, old := s.newest, s.filter.query, s.View
	if ix == nil {
		return
	}
	job := jobs.Job{Slot: filterSlot, Label: "filtering"}
	if old != nil && old.Index != ix && old.Query.String() == q.String() {
		job.Label, job.Slow = "", true // the user asked for nothing: more of the bundle has come in
	}
	jobs.Start(s.Jobs, job, func(ctx context.Context) (*View, error) {
		if old != nil && old.Index == ix {
			return old.view(ctx, q)
		}
		bundle, err := survey(ctx, ix)
		if err != nil {
			return nil, err
		}
		return bundle.view(ctx, q)
	}, func(v *View, err error) {
		var usage *index.UsageError
		switch {
		case err == nil:
			s.show(v)
		case ix.Provisional() && !s.settled && errors.As(err, &usage): // the time may fit once more has been read
		default:
			s.Fail(err)
			s.abandonQuery()
			return
		}
		if s.newest != ix {
			s.refilter()
		}
	})
}

// abandonQuery falls back on the filter that is on the screen, or on none.
func (s *Session) abandonQuery() {
	var shown model.Query
	if s.View != nil && s.View.Query.String() != s.filter.query.String() {
		shown = s.View.Query
	}
	if last := len(s.filter.undo) - 1; last >= 0 && s.filter.undo[last].String() == shown.String() {
		s.filter.undo = s.filter.undo[:last]
	}
	failed := s.filter.query
	s.filter.query, s.filter.detour = shown, nil
	if !failed.IsEmpty() && (s.View == nil || s.View.Index != s.newest) {
		s.refilter()
	}
}

func (s *Session) show(v *View) {
	newIndex := s.View == nil || s.View.Index != v.Index
	s.View = v
	s.context = surroundings{}
	s.Jobs.Drop(contextSlot)
	s.placeCursor()
	s.findHits()
	if newIndex {
		s.placeMarks()
	}
	if newIndex && s.Loaded() {
		s.findLandmarks()
	}
	if warnings := v.Rows.Warnings(); len(warnings) > 0 && v.Rows.Len() > 0 && s.Loaded() {
		s.Notice = Notice{Text: strings.Join(warnings, "; "), Trouble: true}
	}
}
