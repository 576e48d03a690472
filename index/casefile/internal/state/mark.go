package state

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
)

// Mark is a marked record.
type Mark struct {
	Place
	Note   string `json:"note,omitempty"`
	Record Record `json:"record,omitzero"`
}

// Digest identifies a mark by its record and its note, wherever the record stands.
func (m Mark) Digest() string {
	return Digest(strings.Join([]string{m.Record.Time.Format(model.TimeLayout), m.Record.Digest, m.Note}, " "))
}

// Place is an index.Anchor as it is stored.
type Place struct {
	Source  string `json:"source"`
	Content uint64 `json:"content,string"`
	Offset  int64  `json:"offset"`
}

// PlaceOf converts an anchor. JSON cannot hold a name that is not UTF-8; the content then finds the source.
func PlaceOf(a index.Anchor) Place { return Place{storable(a.Source), a.Content, a.Offset} }

// Anchor converts p back.
func (p Place) Anchor() index.Anchor { return index.Anchor(p) }

// Record is what a marked record is known by in another file. It holds none of the record's text.
type Record struct {
	Time   time.Time `json:"time,omitzero"` // before any shift
	Node   string    `json:"node,omitempty"`
	Pod    string    `json:"pod,omitempty"`
	Line   int       `json:"line"`
	Digest string    `json:"message_digest"`
}

// RecordOf shares no memory with r.
func RecordOf(r *model.Record) Record {
	return Record{r.Time.Add(-r.Shift), storable(r.Node), storable(r.Pod), r.Line, Digest(storable(r.Message))}
}

// storable is a copy of text as it comes back from JSON, and so from a slice.
func storable(text string) string { return string([]rune(text)) }

func (s *State) find(p Place) int {
	return slices.IndexFunc(s.Marks, func(m Mark) bool { return m.Place == p })
}

// Annotate marks a record, and changes its note from the one that was seen.
func (s *State) Annotate(seen Mark, note string) {
	if i := s.find(seen.Place); i >= 0 {
		s.Marks[i].Note = rewrite(s.Marks[i].Note, seen.Note, note, NoteSeparator)
	} else {
		s.Marks = append(s.Marks, Mark{seen.Place, note, seen.Record})
	}
}

// Unmark removes a mark, unless it has a note other than the one that was seen.
func (s *State) Unmark(seen Mark) {
	if i := s.find(seen.Place); i >= 0 && (s.Marks[i].Note == seen.Note || s.Marks[i].Note == "") {
		s.Marks = slices.Delete(s.Marks, i, i+1)
	}
}

// Describe gives a stored mark the Record of m.
func (s *State) Describe(m Mark) {
	if i := s.find(m.Place); i >= 0 {
		s.Marks[i].Record = m.Record
	}
}
