package session

import (
	"context"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/jobs"
)

// Shift puts these corrections of the nodes' clocks in place of those in force. The cursor stays on its record.
func (s *Session) Shift(shifts []index.Shift) {
	ix := s.View.Index
	s.Cursor.With(s.Cursor.MoveTo)()
	jobs.Start(s.Jobs, jobs.Job{Slot: "shift", Label: "shifting"},
		func(ctx context.Context) (*index.Index, error) { return ix.Shifted(ctx, shifts) },
		func(shifted *index.Index, err error) {
			if s.Fail(err) {
				return
			}
			s.reported = max(0, s.reported+len(shifted.Warnings())-len(ix.Warnings())) // the status line says it from now on
			s.newest, s.drillDown = shifted, nil
			s.refilter()
		})
}

const skewSlot = "skews"

// skews are the signs of skew in one index.
type skews struct {
	of   *index.Index
	list []analyze.Skew
}

// Skews lists the nodes whose clocks are known to be off. It starts looking for them, and lists none until that is done.
func (s *Session) Skews() []analyze.Skew {
	if s.skews.of != s.View.Index && s.Loaded() {
		s.findSkews(jobs.Job{Slot: skewSlot}, func([]analyze.Skew) {})
	}
	return s.skews.list
}

// AfterSkews calls do with the skews, once they are known.
func (s *Session) AfterSkews(do func([]analyze.Skew)) {
	ix := s.View.Index
	if s.skews.of == ix && !s.Jobs.Running(skewSlot) {
		do(s.skews.list)
		return
	}
	s.findSkews(jobs.Job{Slot: skewSlot, Label: "looking for skew"}, do)
}

func (s *Session) findSkews(job jobs.Job, then func([]analyze.Skew)) {
	ix := s.View.Index
	s.skews = skews{of: ix}
	jobs.Start(s.Jobs, job, func(ctx context.Context) ([]analyze.Skew, error) { return analyze.Skews(ctx, ix) },
		func(list []analyze.Skew, err error) {
			if !s.Fail(err) {
				s.skews.list = list
				then(list)
			}
		})
}

// ListShifts writes shifts as --shift takes them.
func ListShifts(shifts []index.Shift) string {
	texts := make([]string, len(shifts))
	for i, shift := range shifts {
		texts[i] = shift.String()
	}
	return strings.Join(texts, ",")
}

// withShifts replaces the shifts that the command line gave.
func withShifts(flags []string, shifts []index.Shift) []string {
	const flag = "--shift="
	flags = slices.DeleteFunc(slices.Clone(flags), func(f string) bool { return strings.HasPrefix(f, flag) })
	if len(shifts) == 0 {
		return flags
	}
	return append(flags, flag+ListShifts(shifts))
}
