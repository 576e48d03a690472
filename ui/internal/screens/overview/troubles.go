package overview

import (
	"strings"
	"time"

	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/objects"
)

func (o *Screen) since(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return "since " + o.s.When(t)
}

// trouble is an entry that names a thing, says in a word what is wrong with it, and goes on in its own words.
// The entries of a section share nameWidth, which is known once all have been made.
func (o *Screen) trouble(nameWidth *int, name string, style paint.Style, reason, message string, since time.Time) entry {
	*nameWidth = max(*nameWidth, min(termtext.Width(termtext.Clean(name)), max(o.width*2/5, 44)))
	message = strings.Join(strings.Fields(message), " ")
	return entry{detail: figure.Join(name, reason, o.since(since), message), draw: func(l *paint.Line) {
		spare := l.Left() - termtext.Width(reason+figure.Join(o.since(since), message)) - len(" "+"  "+"  ")
		width := max(*nameWidth, min(termtext.Width(termtext.Clean(name)), spare)) // a long name takes what the rest leaves
		l.Space(1).Cell(paint.Plain, paint.FitName(name, width), width).Space(2)
		if reason != "" {
			l.Add(style, reason).Space(2)
		}
		l.Add(paint.Faint, figure.Join(o.since(since), message))
	}}
}

func (o *Screen) addProblems() {
	problems := o.s.Diagnosis.Status.Problems
	if len(problems) == 0 {
		return
	}
	o.addHeading(figure.Plural(len(problems), "unhealthy object"))
	nameWidth := new(0)
	o.addSome("problems", "object", len(problems), func(i int) entry {
		p := &problems[i]
		e := o.trouble(nameWidth, objects.Title(p.Object), paint.Trouble, p.Reason, p.Message, p.Since)
		e.object = func() { objects.Open(o.s, p.Object) }
		e.open = func() { objects.ShowRecords(o.s, p.Object, p.Since) }
		return e
	})
}

func (o *Screen) addAlerts() {
	alerts := o.s.Diagnosis.Status.Alerts
	if len(alerts) == 0 {
		return
	}
	styles := map[string]paint.Style{"critical": paint.Trouble, "warning": paint.Yellow}
	o.addHeading(figure.Plural(len(alerts), "alert"))
	nameWidth := new(0)
	o.addSome("alerts", "alert", len(alerts), func(i int) entry {
		a := alerts[i]
		state := a.State
		if a.Severity != "" && a.Severity != "none" {
			state += ", " + a.Severity
		}
		e := o.trouble(nameWidth, a.Name, styles[a.Severity], state, a.Message, a.Since)
		e.open = o.records("Alert "+a.Name, a.Query, a.Since)
		return e
	})
}

func (o *Screen) addGaps() {
	gaps := o.s.Diagnosis.Status.Gaps
	if len(gaps) == 0 {
		return
	}
	o.addHeading("What the bundle does not cover")
	nameWidth := new(0)
	o.addSome("gaps", "gap", len(gaps), func(i int) entry {
		gap := gaps[i]
		when := ""
		if !gap.First.IsZero() && !gap.Last.IsZero() {
			when = o.s.Between(gap.First, gap.Last)
		}
		e := o.trouble(nameWidth, gap.What, paint.Yellow, when, gap.Reason, time.Time{})
		e.open = o.records("What there is of "+gap.What, gap.Query, gap.Last)
		if gap.Query.IsEmpty() {
			e.open, e.hint = func() { o.s.SwitchTab(screen.SourcesTab) }, "sources"
		}
		return e
	})
}
