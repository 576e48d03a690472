// Package session is what all screens share. Each part has a type and a file of its own:
//
//	Filter      the query, and the way back through earlier ones
//	View        what that query selects; snapshot.go keeps it up to date
//	Cursor      the chosen record, and jumps from it
//	Context, Search, FirstRecords   further rows that are found within a view
//	Repeats     the view with its repeated records folded
//	Marks       the user's marks and notes
//	Diagnosis   the status and findings of the whole bundle
//	Baseline    another bundle, and how this one differs from it
//	Notices     what the user is told
//
// No part knows the Session. All belong to the screen's goroutine: jobs get a View, which never changes.
package session

import (
	"slices"
	"strings"
	"sync/atomic"

	"braid/index"
	"braid/index/analyze"
	"braid/index/casefile"
	"braid/index/export"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
)

// Session is one visit to a bundle.
type Session struct {
	screen.Place
	Notices
	Jobs  *jobs.Runner
	Rules *analyze.Rules
	Clock Clock
	// Split is what the timeline's columns stand for. ByNothing is the merged timeline.
	Split index.Facet
	// RoomForPods says whether the usual columns of the timeline include the pod's name.
	RoomForPods bool
	// Clipboard puts text on the user's clipboard, and says where it has gone.
	Clipboard func(text string) (where string, err error)

	Filter Filter
	// View is what the filter selects. It is nil until the first records are in.
	View        *View
	Cursor      Cursor
	Context     Context
	Search      Search
	ErrorKinds  FirstRecords
	NewPatterns FirstRecords
	Repeats     Repeats
	// Case is the user's work on the bundle, which is kept between visits.
	Case      casefile.Case
	Marks     Marks
	Diagnosis Diagnosis
	Baseline  Baseline

	origin         export.View // the paths and flags
	choices        atomic.Pointer[func(analyze.Finding) export.Choice]
	newest         *index.Index
	columns        []index.Key // nil until the user chooses
	skews          skews
	columnsTouched bool
	stopped        bool // the user has ended the reading early
	drillDown      *drillDown
}

// New starts a session on the paths, flags and query of the command line.
func New(origin export.View, rules *analyze.Rules) *Session {
	s := &Session{Jobs: jobs.NewRunner(), Rules: rules, origin: origin}
	s.Filter = Filter{notices: &s.Notices, query: origin.Query, changed: s.filterChanged}
	s.Cursor = Cursor{notices: &s.Notices}
	s.Context = Context{notices: &s.Notices, jobs: s.Jobs, cursor: &s.Cursor}
	s.Search = Search{notices: &s.Notices, jobs: s.Jobs, cursor: &s.Cursor}
	s.ErrorKinds = FirstRecords{notices: &s.Notices, jobs: s.Jobs, cursor: &s.Cursor, target: NewKind, patterns: s.errorPatterns}
	s.NewPatterns = FirstRecords{notices: &s.Notices, jobs: s.Jobs, cursor: &s.Cursor, target: NewPattern, patterns: s.newPatterns}
	s.Marks = Marks{notices: &s.Notices, saved: &s.Case}
	s.Repeats = Repeats{notices: &s.Notices, jobs: s.Jobs, cursor: &s.Cursor, marks: &s.Marks}
	return s
}

// Shown is what the timeline draws: the view, and any context.
func (s *Session) Shown() *index.Selection { return s.Cursor.shown }

// Origin is what a command needs to show the same records.
func (s *Session) Origin() export.View {
	origin := s.origin
	origin.Query, origin.Flags = s.View.Query, withShifts(origin.Flags, s.View.Index.Shifts())
	return origin
}

// Warnings lists what went wrong in the session, and what is wrong with the bundle.
func (s *Session) Warnings() []string {
	if s.View == nil {
		return s.warnings
	}
	return slices.Concat(s.warnings, s.View.Index.Warnings())
}

// ReportWarnings tells the user of new warnings: those of the reading once it ends, and later ones, as when a file shrinks.
func (s *Session) ReportWarnings() {
	if s.Loaded() {
		s.report(s.View.Index.Warnings())
	}
}

// Copy puts text on the clipboard and says so. It is cleaned, since it may be pasted into a terminal.
func (s *Session) Copy(text, what string) (copied bool) {
	const most = 64 << 10 // terminals drop longer OSC 52 sequences without a word
	if text = termtext.CleanLines(text); len(text) > most {
		text, what = strings.ToValidUTF8(text[:most], ""), "the first "+figure.Bytes(most)+" of "+what
	}
	where, err := s.Clipboard(text)
	if err != nil {
		s.Fail(err)
		return false
	}
	s.Say("Copied %s %s.", what, where)
	return true
}
