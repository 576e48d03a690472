// Package state keeps what the explorer remembers of a bundle: marks, notes, history and the last view.
package state

import (
	"slices"
	"strings"

	"braid/index"
)

// version is the format of the file. A file with a greater one is left alone.
const version = 1

// maxHistory is how many entries a history keeps.
const maxHistory = 100

// State is the content of one bundle's file.
type State struct {
	Version  int      `json:"braid_state"`
	Query    string   `json:"query,omitempty"`
	Position *Place   `json:"position,omitempty"`
	Marks    []Mark   `json:"marks,omitempty"`
	Queries  []string `json:"query_history,omitempty"`
	Searches []string `json:"search_history,omitempty"`
}

// Place is an index.Anchor as it is stored.
type Place struct {
	Source  string `json:"source"`
	Content uint64 `json:"content,string"`
	Offset  int64  `json:"offset"`
}

// PlaceOf converts an anchor. JSON cannot hold a name that is not UTF-8; the content then finds the source.
func PlaceOf(a index.Anchor) Place {
	return Place{strings.ToValidUTF8(a.Source, "\uFFFD"), a.Content, a.Offset}
}

// Anchor converts p back.
func (p Place) Anchor() index.Anchor { return index.Anchor(p) }

// Mark is a marked record.
type Mark struct {
	Place
	Note string `json:"note,omitempty"`
}

func (s *State) find(p Place) int {
	return slices.IndexFunc(s.Marks, func(m Mark) bool { return m.Place == p })
}

// Annotate marks a record, and changes its note from seen to note. If another explorer has
// written a note that this one has not seen, both are kept.
func (s *State) Annotate(p Place, seen, note string) {
	i := s.find(p)
	if i < 0 {
		s.Marks = append(s.Marks, Mark{p, note})
		return
	}
	switch theirs := s.Marks[i].Note; {
	case theirs == seen || theirs == note || theirs == "":
		s.Marks[i].Note = note
	case note != "":
		s.Marks[i].Note = theirs + " | " + note
	}
}

// Unmark removes a mark, unless it has a note other than the one that was seen.
func (s *State) Unmark(p Place, seen string) {
	if i := s.find(p); i >= 0 && (s.Marks[i].Note == seen || s.Marks[i].Note == "") {
		s.Marks = slices.Delete(s.Marks, i, i+1)
	}
}

// Remember returns the history with the entry as its newest, and last.
func Remember(history []string, entry string) []string {
	history = append(slices.DeleteFunc(slices.Clone(history), func(e string) bool { return e == entry }), entry)
	return history[max(0, len(history)-maxHistory):]
}
