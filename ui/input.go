package ui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"braid/ui/internal/screen"
	"braid/ui/internal/screens/save"
	"braid/ui/internal/session"
)

const (
	// typeAhead is how soon after a job starts a key is taken to be meant for its result, and waits for that.
	typeAhead = 300 * time.Millisecond
	// typeAheadRounds is the longest chain of jobs that a key waits for: a filter, a list, its order.
	typeAheadRounds = 3
	wheelLines      = 3
)

// splitKeys undoes Bubble Tea's joining of keys that came fast: "kkk" is three, and "alt+k" is Esc and then k.
func splitKeys(msg tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if msg.Alt && msg.Type != tea.KeyBackspace && msg.Type != tea.KeyLeft && msg.Type != tea.KeyRight {
		keys, msg.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEsc}), false
	}
	if msg.Type == tea.KeyCtrlJ { // Enter, typed before the terminal was in raw mode
		msg.Type = tea.KeyEnter
	}
	if msg.Type != tea.KeyRunes || msg.Paste {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

// pressAll lets each key act on what the one before it has brought about.
func (a *app) pressAll(keys []tea.KeyMsg) {
	for i, key := range keys {
		if i > 0 {
			a.redraw()
		}
		stops := key.Type == tea.KeyEsc || key.Type == tea.KeyCtrlC
		typing := a.s.Dialog != nil && key.Type != tea.KeyTab
		for round := 0; !stops && !typing && round < typeAheadRounds && a.s.Jobs.CatchUp(typeAhead); round++ {
			a.redraw()
		}
		a.press(key)
	}
}

// mustHold reports whether there is nothing yet for a key to act on.
func (a *app) mustHold() bool {
	dialog, canWait := a.s.Dialog.(screen.Waiter)
	return a.s.View == nil || canWait && dialog.Waiting()
}

func (a *app) press(key tea.KeyMsg) {
	s := a.s
	s.Notice = session.Notice{}
	switch {
	case key.Type == tea.KeyCtrlC && s.Jobs.Running(save.Slot):
		s.Jobs.Cancel(save.Slot)
	case key.Type == tea.KeyCtrlC:
		a.next = tea.Quit
	case key.Type == tea.KeyCtrlZ:
		a.next = tea.Suspend
	case s.View == nil && len(a.held) == 0 && (key.String() == "q" || key.Type == tea.KeyEsc):
		a.next = tea.Quit
	case key.Type == tea.KeyEsc && s.Dialog != nil && !slices.ContainsFunc(a.held, isEnter):
		a.held = nil // all of it was for this dialog
		s.Dialog.Key(key)
	case a.mustHold() || len(a.held) > 0:
		a.held = append(a.held, key)
	case s.Dialog != nil:
		s.Dialog.Key(key)
	case !key.Paste: // pasted text is not a run of commands
		screen.Press(key.String(), a.keymaps()...)
	}
}

func isEnter(key tea.KeyMsg) bool { return key.Type == tea.KeyEnter }

func (a *app) point(msg tea.MouseMsg) {
	if a.s.View == nil || a.s.Dialog != nil || msg.Action != tea.MouseActionPress {
		return
	}
	a.s.Notice = session.Notice{}
	switch {
	case msg.Button == tea.MouseButtonWheelDown:
		a.current().Scroll(wheelLines)
	case msg.Button == tea.MouseButtonWheelUp:
		a.current().Scroll(-wheelLines)
	case msg.Button != tea.MouseButtonLeft:
	case msg.Y >= titleLines:
		a.current().Click(msg.X, msg.Y-titleLines)
	default:
		for _, cells := range a.tabCells {
			if msg.X >= cells.from && msg.X < cells.to {
				a.s.SwitchTab(cells.tab)
			}
		}
	}
}
