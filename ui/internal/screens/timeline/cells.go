package timeline

import (
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/widgets/rows"
)

// fieldBytes is how much of a record is read for the fields in its columns.
const fieldBytes = 64 << 10

// drawCells draws a record's columns, each with a space after it.
func (ly *layout) drawCells(l *paint.Line, screen int, row index.Row) {
	v := ly.s.View
	h := v.Index.Header(row)
	var record *model.Record
	for _, c := range ly.columns {
		switch c.key.String() {
		case "severity":
			rows.DrawSeverity(l, h.Severity)
			continue
		case "node":
			l.Cell(v.NodeStyle(h.Node), paint.FitName(v.Index.ShortNode(h.Node), c.width), c.width)
		case "component":
			l.Cell(paint.Blue, ly.writer(h, screen, c.width), c.width)
		case "pod":
			name := ""
			if h.Pod >= 0 {
				name = v.Index.Pods()[h.Pod].Name
			}
			l.Cell(paint.Faint, paint.FitName(name, c.width), c.width)
		default:
			if record == nil {
				record, _, _ = v.Index.NewReader().ReadStart(row, fieldBytes) // the message says so if the record is lost
			}
			ly.drawValue(l, c, v.Index.Value(c.key, row, record))
		}
		l.Space(1)
	}
}

// writer names the program and its part, less the program where that says little.
func (ly *layout) writer(h index.Header, screen, room int) string {
	only := ly.survey != nil && ly.survey.of == ly.asked && h.Component == ly.survey.program
	if h.Subsystem == "" || !only && (h.Component != ly.s.View.MainProgram || screen >= podColumnFrom) {
		return rows.Writer(h)
	}
	if strings.Contains(h.Subsystem, ".") { // a logger's name ends with its most telling part
		return termtext.TruncateLeft(termtext.Clean(h.Subsystem), room)
	}
	return h.Subsystem
}

// drawValue sets a number to the right, and a duration or a size to three figures.
func (ly *layout) drawValue(l *paint.Line, c column, value string) {
	const longest = 256
	n, isNumber := model.ParseNumber(value)
	if isNumber && n.Unit != model.NoUnit {
		value = n.String()
	}
	value = termtext.Clean(value[:min(len(value), longest)])
	if name, width := c.key.String(), termtext.Width(value); width > ly.widths[name] {
		ly.widths[name], ly.grown = width, true
	}
	if isNumber {
		l.Right(paint.Key, value, c.width)
	} else {
		l.Cell(paint.Key, paint.FitName(value, c.width), c.width)
	}
}
