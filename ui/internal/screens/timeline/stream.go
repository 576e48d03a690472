package timeline

import (
	"slices"

	"braid/index"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
)

// stream is the merged timeline: a record on each line.
type stream struct {
	s       *session.Session
	painter *rows.Painter
	layout  *layout
}

func (st stream) Step(row index.Row, step int) (index.Row, bool) {
	if step < 0 {
		return st.s.Repeats.Drawn().Prev(row)
	}
	return st.s.Repeats.Drawn().Next(row)
}

func (st stream) End(step int) (index.Row, bool) {
	if step < 0 {
		return st.Step(-1, 1)
	}
	return st.Step(index.Row(st.s.View.Index.Len()), -1)
}

func (st stream) Lines(row index.Row, width int) (lead, own []string) {
	if before, ok := st.Step(row, -1); ok {
		lead = rows.DayRule(st.s, width, before, row)
	}
	header := st.s.View.Index.Header(row)
	first := rows.Begin(st.s, width, row, st.s.Clock.Stamp(header.Time))
	st.layout.drawCells(first, width, row)
	first.Add(paint.Marker, rows.Badge(st.s, row, first.Left()))
	message, room := st.painter.Message(row), first.Left()
	for i, text := range st.painter.Lines(message, room) {
		l := first
		if i > 0 {
			l = rows.Continue(st.s, width, row)
			l.Space(l.Left() - room)
		}
		st.painter.Draw(l, message, text)
		own = append(own, l.String())
	}
	return lead, slices.Concat(own, rows.Notes(st.s, width, row))
}
