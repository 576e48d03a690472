package timeline

import (
	"slices"
	"strings"

	"braid/index"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
)

// podColumnFrom is the width of screen from which the message can spare room for the pod's name.
const podColumnFrom = 170

// stream is the merged timeline: a record on each line.
type stream struct {
	s       *session.Session
	painter *rows.Painter
}

func (st stream) Step(row index.Row, step int) (index.Row, bool) {
	if step < 0 {
		return st.s.Shown().Prev(row)
	}
	return st.s.Shown().Next(row)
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
	st.drawHeader(first, width, header)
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

func (st stream) drawHeader(l *paint.Line, width int, h index.Header) {
	v := st.s.View
	if nodeWidth := min(v.NodeWidth, width/8); nodeWidth > 0 {
		l.Cell(v.NodeStyle(h.Node), paint.FitName(v.Index.ShortNode(h.Node), nodeWidth), nodeWidth).Space(1)
	}
	rows.DrawSeverity(l, h.Severity)

	room := min(width/7, 26)
	writer := rows.Writer(h)
	if h.Component == v.MainProgram && h.Subsystem != "" && width < podColumnFrom {
		writer = h.Subsystem
	}
	if strings.Contains(h.Subsystem, ".") && writer == h.Subsystem { // a logger's name ends with its most telling part
		writer = termtext.TruncateLeft(termtext.Clean(writer), room)
	}
	l.Cell(paint.Blue, writer, room).Space(1)

	// One program's log names its pods in its messages.
	if pods := v.Index.Pods(); width >= podColumnFrom && len(pods) > 0 && v.MainProgram == "" {
		name := ""
		if h.Pod >= 0 {
			name = pods[h.Pod].Name
		}
		l.Cell(paint.Faint, paint.FitName(name, room), room).Space(1)
	}
}
