package overview

import (
	"path/filepath"
	"slices"
	"strings"

	"braid/index/analyze"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/marks"
)

// addCase adds the user's summary and the comparison with a baseline, where there are such.
func (o *Screen) addCase() {
	s := o.s
	if summary := s.Case.Summary(); summary != "" {
		o.entries = append(o.entries, entry{key: "summary", hint: "edit", detail: "Enter edits it.", open: func() { marks.EditSummary(s) },
			draw: func(l *paint.Line) { l.Space(1).Add(paint.Marker, "Your summary") }})
		o.addText(strings.Join(strings.Fields(summary), " "))
	}
	if s.Baseline.Path != "" {
		o.entries = append(o.entries, entry{key: "baseline", hint: "changes", detail: "Enter lists the changes.",
			open: func() { s.SwitchTab(screen.ChangesTab) }, draw: o.drawBaseline})
	}
}

func (o *Screen) drawBaseline(l *paint.Line) {
	b := &o.s.Baseline
	l.Space(1).Add(paint.Bold, "Against "+paint.FitName(filepath.Base(b.Path), l.Left()/4)).Space(2)
	if b.Index == nil {
		l.Add(paint.Faint, "not compared yet")
		return
	}
	worse := slices.DeleteFunc(slices.Clone(o.s.Diagnosis.Alarms), func(f analyze.Finding) bool { return b.Findings.ByID[f.ID].Kind == analyze.ChangeSame })
	l.Add(paint.Plain, figure.Join(figure.Plural(len(worse), "finding")+" new or worse", figure.Plural(len(b.Objects), "object")+" changed"))
}
