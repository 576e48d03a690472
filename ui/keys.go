package ui

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index"
	"braid/model"
	"braid/ui/internal/details"
	"braid/ui/internal/differences"
	"braid/ui/internal/filters"
	"braid/ui/internal/help"
	"braid/ui/internal/jobs"
	"braid/ui/internal/marks"
	"braid/ui/internal/pods"
	"braid/ui/internal/prompt"
	"braid/ui/internal/save"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
)

// keymaps lists the bindings in force, the most particular first.
func (a *app) keymaps() []screen.Keymap { return append(a.current().Keys(), a.sharedKeys()...) }

func (a *app) sharedKeys() []screen.Keymap {
	if !a.onRecords() {
		return []screen.Keymap{a.filterKeys(), a.generalKeys()}
	}
	return []screen.Keymap{a.jumpKeys(), a.filterKeys(), a.recordKeys(), marks.Keys(a.s), a.generalKeys()}
}

// onRecords reports whether the screen shows the cursor's record.
func (a *app) onRecords() bool {
	_, inDetails := a.current().(*details.Page)
	return inDetails || a.current() == screen.Screen(a.timeline)
}

func (a *app) jumpKeys() screen.Keymap {
	s := a.s
	return screen.Keymap{Title: "Jump", Bindings: []screen.Binding{
		screen.Pair("e", "E", "next, previous error or fatal", func(step int) { s.Jump(s.View.Errors, step, session.Error) }).Hinted("error"),
		screen.Pair("w", "W", "next, previous warning", func(step int) { s.Jump(s.View.Warnings, step, session.Warning) }),
		screen.Pair("x", "X", "next new kind of error, and back", s.JumpToNewKind),
		screen.Bind("/", "search", func() { filters.Search(s) }).Hinted("search"),
		screen.Pair("n", "N", "next, previous hit", s.JumpToHit),
		screen.Bind("t", "go to a time", func() { filters.GoToTime(s) }),
	}}
}

func (a *app) filterKeys() screen.Keymap {
	s := a.s
	pick := func(facet index.Facet) func() { return func() { filters.Pick(s, facet, nil) } }
	split := "side by side"
	if a.sideBySide() {
		split = "merge"
	}
	return screen.Keymap{Title: "Filter and compare", Bindings: []screen.Binding{
		screen.Bind("f", "edit the query", func() { filters.EditQuery(s) }).Hinted("filter"),
		screen.Bind("v", "nodes side by side, or merged", a.toggleSplit).Hinted(split),
		screen.Bind("o", "pick nodes", pick(index.ByNode)).Hinted("node"),
		screen.Bind("p", "pick pods", pick(index.ByPod)).Hinted("pod"),
		screen.Bind("s", "pick a severity", func() { filters.PickSeverity(s) }).Hinted("severity"),
		screen.Bind("c", "pick components", pick(index.ByComponent)).Hinted("component"),
		screen.Bind("i", "fold known noise, or unfold it", s.ToggleNoise).Hinted("fold noise"),
		screen.Bind("u", "undo the last filter", s.Undo).Hinted("undo"),
		screen.Bind("U", "clear the filter", func() { s.SetQuery(model.Query{}) }),
		screen.Bind("V", "columns by node, pod or component", func() { filters.PickSplit(s) }),
		screen.Bind("D", "differences between the nodes", a.showDifferences).Hinted("differences"),
	}}
}

func (a *app) recordKeys() screen.Keymap {
	s := a.s
	return screen.Keymap{Title: "This record", Bindings: []screen.Binding{
		screen.Bind("enter", "details", s.WithCursor(func(index.Row) { s.Push(details.New(s)) })).Hinted("details"),
		screen.Bind("P", "follow its pod", a.withPod(func(number int) {
			s.Pages = nil
			s.SetQuery(s.View.Index.Pods()[number].Query())
			s.Say("Following %s. L tells its story; u goes back.", s.View.Index.Pods()[number].FullName())
		})),
		screen.Bind("L", "its pod's life story", s.OnceLoaded(a.withPod(func(number int) { s.Push(pods.Story(s, number)) }))).Hinted("pod story"),
		screen.Pair("=", "-", "keep, hide its pattern", a.filterPattern),
		screen.Bind("y", "copy it", a.withRecord(func(r *model.Record) { s.Copy(r.Raw, "the record") })),
	}}
}

func (a *app) generalKeys() screen.Keymap {
	s := a.s
	back := screen.Bind("esc", "cancel, or go back", a.back)
	if len(s.Pages) > 0 || s.Visiting() && s.Tab == 0 {
		back = back.Hinted("back")
	}
	bindings := []screen.Binding{
		back,
		screen.Pair("tab", "shift+tab", "next, previous screen", func(step int) { s.SwitchTab((s.Tab + step + len(a.tabs)) % len(a.tabs)) }).
			Hinted(strings.ToLower(a.tabs[(s.Tab+1)%len(a.tabs)].name)),
		screen.Choice(len(a.tabs), "a screen by its number", s.SwitchTab),
		screen.Bind("S", "save a slice, or case notes", s.OnceLoaded(a.openSave)).Hinted("save"),
		screen.Bind("Y", "copy the command for this view", a.copyCommand),
		screen.Bind("T", "times in a zone, or relative", func() { filters.PickClock(s) }),
		screen.Bind("!", "warnings", func() { s.Push(help.Warnings(s.Warnings)) }),
		screen.Bind("?", "help", a.showHelp),
		screen.Bind("ctrl+z", "suspend", func() { a.next = tea.Suspend }),
		screen.Bind("q", "close a page, or quit", a.quit),
	}
	return screen.Keymap{Title: "Everywhere", Bindings: bindings}
}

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
	case s.DropContext(), s.DropRange(), s.DropSearch(), s.Return():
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
	a.s.Push(differences.New(a.s))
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
	return a.s.WithCursor(func(row index.Row) {
		if number := a.s.View.Index.Header(row).Pod; number >= 0 {
			do(number)
		} else {
			a.s.Say("This record is not tied to a pod.")
		}
	})
}

// withRecord reads the cursor's record in the background, since it can be huge.
func (a *app) withRecord(do func(*model.Record)) func() {
	return a.s.WithCursor(func(row index.Row) {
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
		a.s.Narrow(term)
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
	command := a.s.Origin().Command()
	a.s.Copy(command, "the command")
	a.s.Say("Copied: %s", command)
}
