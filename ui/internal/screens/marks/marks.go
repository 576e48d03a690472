// Package marks is the keys that mark records and write notes, and the page that lists them.
package marks

import (
	"context"
	"strconv"
	"strings"
	"time"

	"braid/index"
	"braid/index/export"
	"braid/model"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

// Keys act on the cursor's record.
func Keys(s *session.Session) screen.Keymap {
	return screen.Keymap{Title: "Marks", Bindings: []screen.Binding{
		screen.Bind("m", "mark this record, or unmark it", s.Cursor.With(func(row index.Row) { toggle(s, row) })),
		screen.Bind("a", "write a note on it", s.Cursor.With(func(row index.Row) { annotate(s, row) })),
		screen.Pair("'", `"`, "next, previous mark", func(step int) { s.Cursor.Jump(s.Marks.Rows().And(s.Shown()), step, "mark") }),
	}}
}

// ListKey lists the marks, from any screen.
func ListKey(s *session.Session) screen.Binding {
	return screen.Bind("M", "list the marks and notes", s.OnceLoaded(func() { s.Push(list(s)) }))
}

func toggle(s *session.Session, row index.Row) {
	switch note, marked := s.Marks.Note(row); {
	case !marked:
		s.Marks.Annotator(row)("")
	case note == "":
		s.Marks.Unmarker(row)()
	default:
		prompt.Confirm(&s.Place, "Remove this mark and its note?", s.Marks.Unmarker(row))
	}
}

func annotate(s *session.Session, row index.Row) {
	note, _ := s.Marks.Note(row)
	write := s.Marks.Annotator(row)
	prompt.Open(&s.Place, prompt.Spec{Label: "note", Text: note, Hint: "Enter keeps it, and marks the record · Esc cancels",
		Submit: func(text string) error {
			write(strings.TrimSpace(text))
			return nil
		}})
}

func list(s *session.Session) screen.Screen {
	saved, painter := s.Marks.List(), rows.NewPainter(s)
	return table.New(s, table.Spec[export.Mark]{
		Title: "Marks", Noun: "mark", Unfiltered: true, Empty: "Nothing is marked. On the timeline, m marks a record and a writes a note.",
		Load: func(context.Context, *session.View) (table.Content[export.Mark], error) {
			return table.Content[export.Mark]{Items: saved}, nil
		},
		Name: func(m export.Mark) string { return m.Note + " " + strconv.Itoa(int(m.Row)) },
		Columns: func(width int) []table.Column[export.Mark] {
			return []table.Column[export.Mark]{
				table.Time(s, "time", func(m export.Mark) time.Time { return s.View.Index.Header(m.Row).Time }),
				{Title: "note", Width: width / 3, Draw: func(l *paint.Line, m export.Mark) { l.Add(paint.Marker, m.Note) }},
				{Title: "record", Draw: func(l *paint.Line, m export.Mark) { l.Text(painter.Message(m.Row).Text()) }},
			}
		},
		Detail: func(m export.Mark, width int) []string {
			return append([]string{painter.Quote(m.Row, width)}, paint.Paragraph(width, paint.Marker, m.Note)...)
		}, DetailLines: 4,
		OpenHint: "its record",
		Open: func(m export.Mark) {
			q := s.Filter.Query()
			if !s.View.Rows.Contains(m.Row) {
				q = model.Query{}
			}
			s.DrillDown(q, m.Row)
		},
	})
}
