package timeline

import (
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/verdict"
)

// bannerFrom is the height of screen that can spare the lines.
const bannerFrom = 12

// drawVerdict is the line above the histogram. It has its place from the start, so that the records keep still.
func drawVerdict(s *session.Session, width int) string {
	const way = "  0 overview "
	l := paint.NewLine(width).Space(1)
	l.Within(l.Left()-len(way), func() {
		d := &s.Diagnosis
		if verdict.Known(d.Status) {
			verdict.Draw(l, d.Status)
			l.Add(paint.Faint, " · ")
		}
		verdict.DrawFindings(l, d)
		if len(d.Alarms) > 0 {
			l.Add(paint.Faint, " · "+d.Alarms[0].Title)
		}
	})
	return l.Add(paint.Bold, way[:3]).Add(paint.Faint, way[3:]).String()
}

// drawCoverage says what part of the logs that the filter names was not collected, if any.
func drawCoverage(v *session.View, width int) []string {
	if v.Coverage == nil || v.Coverage.Note == "" {
		return nil
	}
	return []string{paint.NewLine(width).Space(1).Add(paint.Faint, paint.NotCollected).Add(paint.Yellow, " not collected: "+v.Coverage.Note).String()}
}
