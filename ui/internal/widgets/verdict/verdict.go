// Package verdict words and colours health and impact alike on every screen.
package verdict

import (
	"braid/index/analyze"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// Known reports whether the bundle has objects to judge the cluster by.
func Known(status *analyze.Status) bool { return status != nil && status.Verdict != "unknown" }

// Draw appends the verdict on the cluster.
func Draw(l *paint.Line, status *analyze.Status) {
	switch {
	case !Known(status):
		l.Add(paint.Bold, "State unknown")
	case status.Verdict == "healthy":
		l.Add(paint.Green|paint.Bold, "Healthy").Add(paint.Plain, " when collected")
	default:
		l.Add(paint.Trouble, "Degraded").Add(paint.Plain, " when collected")
	}
}

// DrawFindings appends the number of causes that are alarms.
func DrawFindings(l *paint.Line, d *session.Diagnosis) {
	switch {
	case !d.Done:
		l.Add(paint.Faint, "looking for findings…")
	case d.Err != nil:
		l.Add(paint.Trouble, "The findings are not known: "+d.Err.Error())
	case len(d.Alarms) > 0:
		l.Add(paint.Bold, figure.Plural(len(d.Alarms), "finding"))
	case len(d.Findings) > 0:
		l.Add(paint.Bold, "No alarm")
	default:
		l.Add(paint.Bold, "No findings")
	}
}

// Health is the style of an object's status. healthy is nil where there is nothing to judge by.
func Health(healthy *bool) paint.Style {
	if healthy != nil && !*healthy {
		return paint.Trouble
	}
	return paint.Plain
}

// Impact is the sign and the style of a finding's impact.
func Impact(impact analyze.Impact) (string, paint.Style) {
	switch impact {
	case analyze.Cluster:
		return "!!!", paint.Trouble
	case analyze.ControlPlane:
		return "!!", paint.Red
	case analyze.Workload:
		return "!", paint.Yellow
	}
	return "", paint.Faint
}
