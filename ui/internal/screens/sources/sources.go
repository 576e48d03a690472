// Package sources is the screen that accounts for every file of the bundle.
package sources

import (
	"cmp"
	"context"
	"slices"

	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/table"
)

type source = model.Source

// statuses is in the order of the list: what needs attention comes first.
var statuses = []model.SourceStatus{model.SourceDamaged, model.SourceRead, model.SourceDuplicate, model.SourceSkipped}

var styles = map[model.SourceStatus]paint.Style{
	model.SourceDamaged: paint.Trouble, model.SourceRead: paint.Green, model.SourceDuplicate: paint.Blue, model.SourceSkipped: paint.Faint,
}

// New returns the screen.
func New(s *session.Session) screen.Screen {
	return table.New(s, table.Spec[source]{
		Title: "Sources", Noun: "file", Unfiltered: true, Empty: "There is no file.",
		Load: func(_ context.Context, v *session.View) (table.Content[source], error) {
			all := v.Index.Sources()
			tally := tally(all)
			return table.Content[source]{Items: all, Heading: func(width int) []string { return heading(s, tally, width) }}, nil
		},
		Name:    func(f source) string { return f.Path + " " + string(f.Status) + " " + f.Reason },
		Columns: columns,
		Orders: []table.Order[source]{
			{Name: "status", Compare: func(a, b source) int { return slices.Index(statuses, a.Status) - slices.Index(statuses, b.Status) }},
			{Name: "records", Compare: func(a, b source) int { return b.Records - a.Records }},
			{Name: "size", Compare: func(a, b source) int { return cmp.Compare(b.Bytes, a.Bytes) }},
			{Name: "path", Compare: func(a, b source) int { return cmp.Compare(a.Path, b.Path) }},
		},
		Detail: func(f source, width int) []string {
			return append(paint.Paragraph(width, styles[f.Status]&^paint.Faint, figure.Join(string(f.Status), f.Format, f.Reason)),
				paint.Paragraph(width, paint.Plain, f.Path)...)
		}, DetailLines: 4,
		OpenHint: "records",
		Open: func(f source) {
			if f.Records == 0 {
				s.Say("This file has no record on the timeline.")
				return
			}
			s.DrillDown(model.Term(model.KeySource, f.Path), 0)
		},
	})
}

func tally(all []source) string {
	counts := map[model.SourceStatus]int{}
	for _, f := range all {
		counts[f.Status]++
	}
	var parts []string
	for _, status := range statuses {
		if counts[status] > 0 {
			parts = append(parts, figure.Count(counts[status])+" "+string(status))
		}
	}
	return figure.Join(parts...)
}

func heading(s *session.Session, tally string, width int) []string {
	const mostWarnings = 3
	lines, warnings := []string{paint.Say(width, paint.Plain, tally)}, s.Warnings()
	for _, warning := range warnings[:min(len(warnings), mostWarnings)] {
		lines = append(lines, paint.Say(width, paint.Red, "! "+warning))
	}
	return lines
}

func columns(width int) []table.Column[source] {
	columns := []table.Column[source]{
		{Title: "status", Width: 9, Draw: func(l *paint.Line, f source) { l.Add(styles[f.Status], string(f.Status)) }},
		table.Count("records", 9, paint.Plain, func(f source) int { return f.Records }),
		{Title: "size", Width: 8, Right: true, Draw: func(l *paint.Line, f source) { l.Right(paint.Plain, figure.Bytes(f.Bytes), l.Left()) }},
		{Title: "file", Draw: func(l *paint.Line, f source) {
			l.Add(paint.Plain, termtext.TruncateLeft(termtext.Clean(f.Path), l.Left()))
		}},
	}
	if width < 120 {
		return columns
	}
	return append(columns, table.Text("why", width/4, func(f source) string { return f.Reason }))
}
