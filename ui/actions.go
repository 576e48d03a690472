package ui

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/help"
	"braid/ui/internal/screens/save"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// back undoes the most recent of the things that Esc can undo.
func (a *app) back() {
	s := a.s
	if job, busy := s.Jobs.Current(); busy {
		s.Jobs.Cancel(job.Slot)
		return
	}
	switch {
	case s.Pop():
	case s.Tab != 0:
		s.SwitchTab(0)
	case s.Context.Drop(), s.Cursor.DropRange(), s.Search.Drop(), s.Return():
	case s.Split != index.ByNothing:
		s.Split = index.ByNothing
	case !a.loader.done:
		prompt.Confirm(&s.Place, "Stop reading the bundle, and keep what has been read?", a.loader.cancel)
	}
}

func (a *app) quit() {
	leave := func() { a.next = tea.Quit }
	switch {
	case a.s.Pop():
	case a.s.Jobs.Running(save.Slot):
		prompt.Confirm(&a.s.Place, "A slice is still being saved. Quit, and write nothing?", leave)
	default:
		leave()
	}
}

func (a *app) showHelp() {
	if a.current() == a.help {
		a.s.Pop()
		return
	}
	own := a.current().Keys()
	if a.current() == screen.Screen(a.timeline) {
		own = a.timeline.AllKeys()
	}
	// The most used come first: on a short screen the rest needs scrolling.
	a.help = help.Keys(slices.Concat(own[:1], a.sharedKeys(), own[1:]))
	a.s.Push(a.help)
}

func (a *app) sideBySide() bool {
	return a.s.Split != index.ByNothing && a.current() == screen.Screen(a.timeline)
}

func (a *app) showDifferences() {
	if len(a.s.View.Index.Nodes()) < 2 && a.s.Loaded() {
		a.s.Say("Differences need two nodes or more. To compare with a healthy bundle, run braid compare --baseline.")
		return
	}
	if a.current() != a.differences {
		a.s.Push(a.differences)
	}
}

func (a *app) toggleSplit() {
	s := a.s
	switch {
	case a.sideBySide():
		s.Split = index.ByNothing
	case len(s.View.Index.Nodes()) == 0:
		s.Say("These logs name no node; V makes columns of pods or components.")
	default:
		s.Split, s.Place = index.ByNode, screen.Place{}
	}
}

func (a *app) withPod(do func(number int)) func() {
	return a.s.Cursor.With(func(row index.Row) {
		if number := a.s.View.Index.Header(row).Pod; number >= 0 {
			do(number)
		} else {
			a.s.Say("This record is not tied to a pod.")
		}
	})
}

// withRecord reads the cursor's record in the background, since it can be huge.
func (a *app) withRecord(do func(*model.Record)) func() {
	return a.s.Cursor.With(func(row index.Row) {
		ix := a.s.View.Index
		jobs.Start(a.s.Jobs, jobs.Job{Slot: "record", Label: "reading the record"},
			func(context.Context) (model.Record, error) { return ix.Record(row) },
			func(r model.Record, err error) {
				if !a.s.Fail(err) {
					do(&r)
				}
			})
	})
}

func (a *app) filterPattern(step int) {
	a.withRecord(func(r *model.Record) {
		term := session.PatternTerm(r)
		if step < 0 {
			term = model.Not(term)
		}
		a.s.Filter.Narrow(term)
	})()
}

func (a *app) openSave() {
	var picked *index.Selection
	if from, to, ok := a.timeline.Range(); ok {
		picked = a.s.Shown().And(a.s.View.Index.SelectRange(from, to))
	}
	save.Open(a.s, picked)
}

func (a *app) copyCommand() {
	command := a.s.Command()
	copied := a.s.Copy(command, "the command")
	if copied {
		a.s.Say("%s: %s", strings.TrimSuffix(a.s.Notice.Text, "."), command)
	}
}

func (a *app) jumpToNewPattern(step int) {
	if a.s.Baseline.Path == "" {
		a.s.Say("That needs another bundle to compare with: start braid with --baseline PATH.")
		return
	}
	a.s.OnceLoaded(func() { a.s.NewPatterns.Jump(step) })()
}
