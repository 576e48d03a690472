// Package screen says what the explorer needs of a screen or a dialog, and keeps track of which are open.
package screen

import tea "github.com/charmbracelet/bubbletea"

// Screen fills the space between the tabs and the status line.
type Screen interface {
	// Draw returns at most height lines. It may start the jobs whose results it lacks.
	Draw(width, height int) []string
	// Keys lists the bindings in force. The first that has a key gets it.
	Keys() []Keymap
	// Scroll moves by so many lines for the mouse wheel; up is negative.
	Scroll(lines int)
	// Click selects what Draw put at that place.
	Click(x, y int)
}

// Preloader can work out what it will show before the user asks for it.
type Preloader interface {
	// Preload starts a speculative job for the current view, unless the result is at hand.
	Preload()
}

// Dialog takes every key while it is open, and is drawn over the foot of the frame.
type Dialog interface {
	Draw(width, height int) []string
	Key(tea.KeyMsg)
}

// Waiter is a Dialog that is not always ready for keys. They are kept for it, but for Esc.
type Waiter interface{ Waiting() bool }

// The tabs that other screens lead to.
const (
	TimelineTab = 0
	FindingsTab = 1
	SourcesTab  = 4
	OverviewTab = 6
	ChangesTab  = 7 // only with a baseline
)

// Place is where the user is.
type Place struct {
	Tab    int
	Pages  []Screen // opened over the tab; the last is shown
	Dialog Dialog
}

// Push opens a page.
func (p *Place) Push(page Screen) { p.Pages = append(p.Pages[:len(p.Pages):len(p.Pages)], page) }

// Pop closes the page that is shown, and reports whether there was one.
func (p *Place) Pop() bool {
	open := len(p.Pages) > 0
	if open {
		p.Pages = p.Pages[:len(p.Pages)-1]
	}
	return open
}

// Window is the cursor of a list, and the part of the list that is in view.
type Window struct {
	Cursor              int
	top, height, length int
}

// Show fits the window to a list and a height, and returns the items in view; end is exclusive.
func (w *Window) Show(length, height int) (start, end int) {
	w.length, w.height = length, max(1, height)
	w.Move(0)
	w.top = max(0, min(w.top, w.Cursor, length-w.height), w.Cursor-w.height+1)
	return w.top, min(length, w.top+max(0, height))
}

// Move moves the cursor by n items, stopping at either end.
func (w *Window) Move(n int) { w.Cursor = max(0, min(w.Cursor+n, w.length-1)) }

// Scroll moves the view and the cursor together.
func (w *Window) Scroll(n int) {
	w.top = max(0, w.top+n)
	w.Move(n)
}

// Centre puts the cursor on an item, and that in the middle of the view unless it is already in it.
func (w *Window) Centre(item int) {
	if item < w.top || item >= w.top+w.height {
		w.top = max(0, item-w.height/2)
	}
	w.Cursor = item
}

// Point puts the cursor on line y of the view, if an item is there.
func (w *Window) Point(y int) {
	if y >= 0 && y < w.height && w.top+y < w.length {
		w.Cursor = w.top + y
	}
}

// Keys move the cursor.
func (w *Window) Keys() Keymap {
	return Movement(w.Move, func(pages int) { w.Scroll(pages * w.height) })
}
