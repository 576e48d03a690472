// Package session is what all screens share: the index, the filter, the cursor, the search and the marks.
//
// It belongs to the screen's goroutine. Jobs get a View, which never changes, and nothing else of it.
package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"braid/index"
	"braid/index/analyze"
	"braid/index/export"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
)

// Session is one visit to a bundle.
type Session struct {
	screen.Place
	Jobs  *jobs.Runner
	Rules *analyze.Rules
	Clock Clock
	// Split is what the timeline's columns stand for. ByNothing is the merged timeline.
	Split index.Facet
	// Clipboard puts text on the user's clipboard.
	Clipboard func(text string)

	// View is what the filter selects. It is nil until the first records are in.
	View *View
	// Landmarks is empty until the background work on the whole bundle has ended.
	Landmarks Landmarks
	// Notice is shown until the next key.
	Notice Notice

	origin   export.View // the paths and flags
	newest   *index.Index
	settled  bool
	warnings []string // the session's own
	reported int      // how many of the index's warnings the user has been told of

	filter        filter
	cursor        cursor
	search        search
	context       surroundings
	memory        memory
	wholeFindings wholeFindings
	kinds         errorKinds
}

// New starts a session on the paths, flags and query of the command line.
func New(origin export.View, rules *analyze.Rules) *Session {
	return &Session{Jobs: jobs.NewRunner(), Rules: rules, origin: origin, filter: filter{query: origin.Query},
		wholeFindings: wholeFindings{done: make(chan struct{})}}
}

// Origin is what a command needs to show the same records.
func (s *Session) Origin() export.View {
	origin := s.origin
	origin.Query = s.View.Query
	return origin
}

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

// Settle makes do with the newest snapshot, when the user has stopped the reading.
func (s *Session) Settle() {
	s.settled = true
	s.Warn("reading was cancelled: only part of the bundle is shown, and marks will not be kept")
	if s.Loaded() {
		s.findLandmarks()
	}
	s.refilter()
}

// Loaded reports whether the view is of all that will be read.
func (s *Session) Loaded() bool {
	return s.View != nil && s.View.Index == s.newest && (s.settled || !s.newest.Provisional())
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

// Notice is a message to the user.
type Notice struct {
	Text    string
	Trouble bool
}

// Say tells the user what happened.
func (s *Session) Say(format string, args ...any) {
	s.Notice = Notice{Text: fmt.Sprintf(format, args...)}
}

// Fail tells the user of an error, if there is one, and reports whether there was.
func (s *Session) Fail(err error) bool {
	if errors.Is(err, context.Canceled) {
		s.Say("Cancelled.")
	} else if err != nil {
		s.Notice = Notice{Text: err.Error(), Trouble: true}
	}
	return err != nil
}

// Warn adds to the warnings that stay for the session.
func (s *Session) Warn(warning string) {
	if !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
		s.Notice = Notice{Text: warning, Trouble: true}
	}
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
	if !s.Loaded() {
		return
	}
	fresh := s.View.Index.Warnings()[s.reported:]
	if len(fresh) == 0 || s.Notice.Text != "" { // they wait their turn
		return
	}
	s.reported += len(fresh)
	if s.Notice = (Notice{Text: fresh[0], Trouble: true}); len(fresh) > 1 {
		s.Notice.Text += fmt.Sprintf(" (and %d more; ! lists them)", len(fresh)-1)
	}
}

// Copy puts text on the clipboard and says so. It is cleaned, since it may be pasted into a terminal.
func (s *Session) Copy(text, what string) {
	const most = 64 << 10 // terminals drop longer OSC 52 sequences without a word
	if len(text) > most {
		text, what = text[:most], "the first "+figure.Bytes(most)+" of "+what
	}
	s.Clipboard(termtext.CleanLines(text))
	s.Say("Copied %s.", what)
}
