package verdict

import (
	"braid/index/analyze"
	"braid/ui/internal/paint"
)

// ChangeStyle is the colour of a change from the baseline.
func ChangeStyle(kind analyze.ChangeKind) paint.Style {
	switch kind {
	case analyze.ChangeNew, analyze.ChangeWorse:
		return paint.Trouble
	case analyze.ChangeResolved:
		return paint.Green
	case analyze.ChangeSame:
		return paint.Faint
	}
	return paint.Yellow
}

// DescribeChange says in words how a finding stands to the baseline, or "" without one.
func DescribeChange(c analyze.FindingChange) string {
	switch {
	case c.Kind == analyze.ChangeNew:
		return "not in the baseline"
	case c.Kind == analyze.ChangeWorse:
		return "worse: " + c.Reason
	case c.Kind == analyze.ChangeSame && c.Reason == "":
		return "also in the baseline"
	}
	return c.Reason
}
