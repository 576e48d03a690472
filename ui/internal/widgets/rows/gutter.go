package rows

import (
	"braid/index"
	"braid/model"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// GutterWidth is the cells that Begin takes.
const GutterWidth = 2 + session.StampWidth + 1

// Begin starts a record's first line: the cursor, its mark, and the stamp. Context is dimmed.
func Begin(s *session.Session, width int, row index.Row, stamp string) *paint.Line {
	tone := Tone(s, row)
	l := paint.Row(width, tone == paint.Selected)
	l.Tone = tone
	from, to := s.Cursor.Range()
	switch _, marked := s.Marks.Note(row); {
	case marked:
		l.Add(paint.Marker, "◆")
	case row >= from && row < to:
		l.Add(paint.Marker, "┃")
	case !s.View.Rows.Contains(row):
		l.Add(paint.Plain, "·")
	default:
		l.Space(1)
	}
	return l.Right(paint.Faint, stamp, session.StampWidth).Space(1)
}

// Continue starts a further line of a record.
func Continue(s *session.Session, width int, row index.Row) *paint.Line {
	l := paint.NewLine(width)
	l.Tone = Tone(s, row)
	return l.Space(GutterWidth)
}

// Tone is how a record is drawn: as the cursor, as context, or plainly.
func Tone(s *session.Session, row index.Row) paint.Tone {
	if cursor, _ := s.Cursor.Row(); row == cursor {
		return paint.Selected
	}
	if !s.View.Rows.Contains(row) {
		return paint.Dimmed
	}
	return paint.Normal
}

// Notes returns the lines that show the note on a record, if it has one.
func Notes(s *session.Session, width int, row index.Row) []string {
	note, _ := s.Marks.Note(row)
	if note == "" {
		return nil
	}
	lines := paint.Wrap("└ "+note, width-GutterWidth)
	for i, line := range lines {
		lines[i] = paint.NewLine(width).Space(GutterWidth).Add(paint.Marker, line).String()
	}
	return lines
}

// DayRule returns the line that stands between two records of different days, or none.
func DayRule(s *session.Session, width int, before, row index.Row) []string {
	earlier, t := s.View.Index.Header(before).Time, s.View.Index.Header(row).Time
	if s.Clock.SameDay(earlier, t) {
		return nil
	}
	return []string{paint.NewLine(width).Space(1).Rule(paint.Bold, s.Clock.Format(t, "Monday 2006-01-02")).String()}
}

// DrawSeverity appends a severity's letter and a space.
func DrawSeverity(l *paint.Line, severity model.Severity) {
	l.Add(paint.Severity(severity), string(severity.Letter())).Space(1)
}

// Badge says how many repeats a record stands for, if they are folded, with a space after it. With little room it is only their number.
func Badge(s *session.Session, row index.Row, room int) string {
	switch count, length := s.Repeats.Badge(row); {
	case count == "":
		return ""
	case room < roomyCells+len(length):
		return count + " "
	default:
		return count + length + " "
	}
}

// Writer names the program that wrote a record, and its part.
func Writer(h index.Header) string {
	if h.Subsystem == "" || h.Subsystem == h.Component {
		return h.Component
	}
	return h.Component + "/" + h.Subsystem
}

// Quote is a record on one line, for screens other than the timeline.
func (p *Painter) Quote(row index.Row, width int) string {
	v := p.s.View
	h := v.Index.Header(row)
	l := paint.NewLine(width).Space(1).Add(paint.Faint, p.s.When(h.Time)).Space(1)
	if h.Node != "" {
		l.Add(v.NodeStyle(h.Node), v.NodeName(h.Node)).Space(1)
	}
	DrawSeverity(l, h.Severity)
	return l.Text(p.Message(row).Text()).String()
}
