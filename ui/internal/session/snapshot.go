package session

import (
	"context"
	"errors"
	"strings"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
)

const filterSlot = "filter"

// Offer moves the session to a newer snapshot of the bundle.
func (s *Session) Offer(ix *index.Index) {
	s.newest = ix
	if !ix.Provisional() {
		s.recall(ix)
	}
	// Snapshots can come faster than a slow filter runs, so only the last one interrupts it.
	if !ix.Provisional() || !s.Jobs.Running(filterSlot) {
		s.refilter()
	}
}

// StopReading makes do with the newest snapshot, when the user has stopped the reading.
func (s *Session) StopReading() {
	s.stopped = true
	s.Warn("reading was cancelled: only part of the bundle is shown, and marks will not be kept")
	if s.Loaded() {
		s.diagnose()
	}
	s.refilter()
}

// Loaded reports whether the view is of all that will be read.
func (s *Session) Loaded() bool {
	return s.View != nil && s.View.Index == s.newest && (s.stopped || !s.newest.Provisional())
}

// OnceLoaded makes a key's action from one that needs the whole bundle.
func (s *Session) OnceLoaded(do func()) func() {
	return func() {
		if s.Loaded() {
			do()
		} else {
			s.Say("That needs the whole bundle, which is not read yet.")
		}
	}
}

func (s *Session) filterChanged() {
	s.drillDown = nil
	s.refilter()
}

// refilter makes a view of the newest snapshot and the filter, and shows it.
func (s *Session) refilter() {
	ix, q, old := s.newest, s.Filter.query, s.View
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
		bundle, err := newBundle(ctx, ix)
		if err != nil {
			return nil, err
		}
		return bundle.view(ctx, q)
	}, func(v *View, err error) {
		var usage *index.UsageError
		switch {
		case err == nil:
			s.show(v)
		case ix.Provisional() && !s.stopped && errors.As(err, &usage): // the time may fit once more has been read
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
	failed := s.Filter.query
	var shown model.Query
	if s.View != nil && s.View.Query.String() != failed.String() {
		shown = s.View.Query
	}
	s.Filter.revert(shown)
	s.drillDown = nil
	if !failed.IsEmpty() && (s.View == nil || s.View.Index != s.newest) {
		s.refilter()
	}
}

func (s *Session) show(v *View) {
	newIndex := s.View == nil || s.View.Index != v.Index
	s.View = v
	s.Context.forget()
	s.Cursor.show(v, v.Rows)
	s.Search.findHits()
	if newIndex {
		s.Marks.place(v.Index)
	}
	if newIndex && s.Loaded() {
		s.diagnose()
	}
	if warnings := v.Rows.Warnings(); len(warnings) > 0 && v.Rows.Len() > 0 && s.Loaded() {
		s.Notice = Notice{Text: strings.Join(warnings, "; "), Trouble: true}
	}
}
