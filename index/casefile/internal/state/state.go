// Package state is the stored form of the work on a bundle, and the changes that can be made to it.
//
// A change is applied twice: at once to the state in memory, and later to the state as it is then on disk.
// So one that replaces text says what text it saw, and does not overwrite another explorer's.
package state

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// version is the format of the file. A file with a greater one is left alone.
// Version 1 lacks Mark.Record and all that follows Searches, so it is read as it stands.
const version = 2

// maxHistory is how many entries a history keeps.
const maxHistory = 100

// State is the content of one bundle's file.
type State struct {
	Version  int      `json:"braid_state"`
	Query    string   `json:"query,omitempty"`
	Columns  string   `json:"columns,omitempty"`
	Position *Place   `json:"position,omitempty"`
	Marks    []Mark   `json:"marks,omitempty"`
	Queries  []string `json:"query_history,omitempty"`
	Searches []string `json:"search_history,omitempty"`

	Summary   string    `json:"summary,omitempty"`
	Pinned    []Finding `json:"pinned,omitempty"`
	Dismissed []Finding `json:"dismissed,omitempty"`
	// Superseded has the digests of the marks and summaries in slices that the user has removed or rewritten.
	Superseded []string `json:"superseded,omitempty"`
	Sources    Sources  `json:"sources,omitempty"`
}

// Finding names a finding.
type Finding struct {
	ID    string `json:"id"`
	Rule  string `json:"rule"`
	Title string `json:"title"`
}

// Is allows for an ID that has changed with the rules or the files, and for a title that has changed with the filter.
func (f Finding) Is(other Finding) bool {
	return f.Rule == other.Rule && (f.ID != "" && f.ID == other.ID || f.Title == other.Title)
}

// Undecide takes a finding off both lists.
func (s *State) Undecide(f Finding) {
	s.Pinned, s.Dismissed = slices.DeleteFunc(s.Pinned, f.Is), slices.DeleteFunc(s.Dismissed, f.Is)
}

// SetSummary changes the summary from seen to summary.
func (s *State) SetSummary(seen, summary string) {
	s.Summary = rewrite(s.Summary, seen, summary, SummarySeparator)
}

// Supersede adds to Superseded.
func (s *State) Supersede(digest string) {
	if !slices.Contains(s.Superseded, digest) {
		s.Superseded = append(s.Superseded, digest)
	}
}

// What stands between two texts that were written for one place.
const (
	NoteSeparator    = " | "
	SummarySeparator = "\n\n"
)

// Join keeps both texts, unless one holds the other.
func Join(a, b, separator string) string {
	switch {
	case strings.Contains(a, b):
		return a
	case strings.Contains(b, a):
		return b
	}
	return a + separator + b
}

// rewrite changes a text from seen to wanted. Where it has become something else meanwhile, both are kept.
func rewrite(current, seen, wanted, separator string) string {
	if current == seen {
		return wanted
	}
	return Join(current, wanted, separator)
}

// Digest is stored in place of a text that need only be recognised. It must never change.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Remember returns the history with the entry as its newest, and last.
func Remember(history []string, entry string) []string {
	history = append(slices.DeleteFunc(slices.Clone(history), func(e string) bool { return e == entry }), entry)
	return history[max(0, len(history)-maxHistory):]
}
