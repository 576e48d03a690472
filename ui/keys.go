package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index"
	"braid/model"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/details"
	"braid/ui/internal/screens/fields"
	"braid/ui/internal/screens/filters"
	"braid/ui/internal/screens/help"
	"braid/ui/internal/screens/marks"
	"braid/ui/internal/screens/objects"
	"braid/ui/internal/screens/pods"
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
		screen.Pair("e", "E", "next, previous error or fatal", func(step int) { s.Cursor.Jump(a.timeline.Reachable(s.View.Errors), step, session.Error) }).Hinted("error"),
		screen.Pair("w", "W", "next, previous warning", func(step int) { s.Cursor.Jump(a.timeline.Reachable(s.View.Warnings), step, session.Warning) }),
		screen.Pair("x", "X", "next new kind of error, and back", s.ErrorKinds.Jump),
		screen.Pair("b", "B", "next pattern new since the baseline, and back", a.jumpToNewPattern),
		screen.Bind("/", "search", func() { filters.Search(s) }).Hinted("search"),
		screen.Pair("n", "N", "next, previous hit", s.Search.Jump),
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
		screen.Bind("F", "fields: values, counts, percentiles", func() { s.Push(fields.New(s)) }).Hinted("fields"),
		screen.Bind("i", "fold known noise, or unfold it", s.Filter.ToggleNoise).Hinted("fold noise"),
		screen.Bind("u", "undo the last filter", s.Filter.Undo).Hinted("undo"),
		screen.Bind("U", "clear the filter", func() { s.Filter.Set(model.Query{}) }),
		screen.Bind("V", "columns by node, pod or component", func() { filters.PickSplit(s) }),
		screen.Bind("D", "differences between the nodes", a.showDifferences).Hinted("differences"),
	}}
}

func (a *app) recordKeys() screen.Keymap {
	s := a.s
	return screen.Keymap{Title: "This record", Bindings: []screen.Binding{
		screen.Bind("enter", "details", s.Cursor.With(func(index.Row) { s.Push(details.New(s)) })).Hinted("details"),
		screen.Bind("P", "follow its pod", a.withPod(func(number int) {
			s.Pages = nil
			s.Filter.Set(s.View.Index.Pods()[number].Query())
			s.Say("Following %s. L tells its story; u goes back.", s.View.Index.Pods()[number].FullName())
		})),
		screen.Bind("L", "its pod's life story", s.OnceLoaded(a.withPod(func(number int) { s.Push(pods.Story(s, number)) }))).Hinted("pod story"),
		screen.Bind("O", "its object", s.OnceLoaded(a.withRecord(func(r *model.Record) { objects.OpenOf(s, r) }))),
		screen.Pair("=", "-", "keep, hide its pattern", a.filterPattern),
		screen.Bind("y", "copy it", a.withRecord(func(r *model.Record) { s.Copy(r.Raw, "the record") })),
	}}
}

func (a *app) generalKeys() screen.Keymap {
	s := a.s
	back := screen.Bind("esc", "cancel, or go back", a.back)
	if len(s.Pages) > 0 || s.InDrillDown() && s.Tab == 0 {
		back = back.Hinted("back")
	}
	var numbers []string
	for _, t := range a.tabs {
		numbers = append(numbers, t.key)
	}
	bindings := []screen.Binding{
		back,
		screen.Pair("tab", "shift+tab", "next, previous screen", func(step int) { s.SwitchTab((s.Tab + step + len(a.tabs)) % len(a.tabs)) }).
			Hinted(strings.ToLower(a.tabs[(s.Tab+1)%len(a.tabs)].name)),
		screen.Choice(numbers, "a screen by its number", s.SwitchTab),
		marks.ListKey(s),
		marks.SummaryKey(s),
		screen.Bind("S", "save a slice, or case notes", s.OnceLoaded(a.openSave)).Hinted("save"),
		screen.Bind("Y", "copy the command for this view", a.copyCommand),
		screen.Bind("T", "times in a zone, or relative", func() { filters.PickClock(s) }),
		screen.Bind("~", "shift a node's clock", s.OnceLoaded(func() { filters.ShiftClock(s) })),
		screen.Bind("!", "warnings", func() { s.Push(help.Warnings(s.Warnings)) }),
		screen.Bind("?", "help", a.showHelp),
		screen.Bind("ctrl+z", "suspend", func() { a.next = tea.Suspend }),
		screen.Bind("q", "close a page, or quit", a.quit),
	}
	return screen.Keymap{Title: "Everywhere", Bindings: bindings}
}
