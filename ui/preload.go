package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"braid/ui/internal/screen"
)

// idleAfter is how long without a key or a click means that the user is reading.
const idleAfter = 200 * time.Millisecond

// idleMsg says that idleAfter has passed since the input of that number.
type idleMsg struct{ input int }

// noteInput ends the idle time, and returns the command that says when the next begins.
func (a *app) noteInput() tea.Cmd {
	a.inputs++
	a.idle = false
	msg := idleMsg{a.inputs}
	return tea.Tick(idleAfter, func(time.Time) tea.Msg { return msg })
}

// preload uses idle time for what x, the lists and D would show, one job at a time.
func (a *app) preload() {
	s := a.s
	if !a.idle || !s.Loaded() || s.InDrillDown() {
		return
	}
	preloaders := []screen.Preloader{&s.ErrorKinds}
	for _, t := range a.tabs {
		if p, ok := t.screen.(screen.Preloader); ok {
			preloaders = append(preloaders, p)
		}
	}
	if p, ok := a.differences.(screen.Preloader); ok && len(s.View.Index.Nodes()) > 1 {
		preloaders = append(preloaders, p)
	}
	for _, p := range preloaders {
		if s.Jobs.Idle() {
			p.Preload()
		}
	}
}
