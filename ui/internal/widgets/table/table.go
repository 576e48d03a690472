// Package table is a screen that lists what was worked out from the view: loaded in the
// background, sorted, and narrowed by typing.
package table

import (
	"context"

	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// Column is one column of a table.
type Column[T any] struct {
	Title string
	Width int // 0 takes what the others leave
	Right bool
	Draw  func(l *paint.Line, item T)
	// More, if any column has it, gives each item a second line.
	More func(l *paint.Line, item T)
}

// Order is a way to sort a table.
type Order[T any] struct {
	Name    string
	Compare func(a, b T) int // nil keeps the order of Load
}

// Content is what a table shows.
type Content[T any] struct {
	Items   []T
	Heading func(width int) []string // drawn above the items; may be nil
}

// Spec describes a table. Orders, Detail and Keys may be left out.
type Spec[T any] struct {
	Title string
	Noun  string // for one item
	Empty string // what to say when there is none
	// Unfiltered is set where the items do not depend on the filter.
	Unfiltered bool
	// Load runs in the background, once the whole bundle is read.
	Load func(context.Context, *session.View) (Content[T], error)
	// Name is what typing finds an item by. The cursor also follows it when the items change.
	Name    func(T) string
	Columns func(width int) []Column[T]
	Orders  []Order[T]
	// Folded, if set, hides an item unless typing finds it. Call Refold when its answer changes.
	Folded func(T) bool
	// Position, if set, replaces "3 of 20" under the list.
	Position func(T) string
	// Detail says more of the item under the cursor, in DetailLines lines unless the user asks for all.
	Detail      func(item T, width int) []string
	DetailLines int

	Open     func(T)
	OpenHint string
	Keys     []screen.Binding
}

// Table is the screen.
type Table[T any] struct {
	spec   Spec[T]
	s      *session.Session
	window screen.Window

	asked, loading       loadKey
	content              *loaded[T]
	earlier              *loaded[T] // kept, since a drill-down comes back to it
	preloaded            *loaded[T]
	shown                []int // indexes into content.Items
	typed                string
	order                int
	wholeDetail          bool
	firstLine, itemLines int // as last drawn
}

// New returns a table. It loads when it is first drawn.
func New[T any](s *session.Session, spec Spec[T]) *Table[T] { return &Table[T]{spec: spec, s: s} }

// Current returns the item under the cursor.
func (t *Table[T]) Current() (item T, ok bool) {
	if !t.ready() || t.window.Cursor >= len(t.shown) {
		return item, false
	}
	return t.content.Items[t.shown[t.window.Cursor]], true
}

// Items returns what was loaded, in the order of Load. Columns may call it, to fit them.
func (t *Table[T]) Items() []T { return t.content.Items }

// With makes a key's action from one that needs the item under the cursor.
func (t *Table[T]) With(do func(T)) func() {
	return func() {
		if item, ok := t.Current(); ok {
			do(item)
		}
	}
}

// Bind adds keys.
func (t *Table[T]) Bind(bindings ...screen.Binding) { t.spec.Keys = append(t.spec.Keys, bindings...) }

func (t *Table[T]) rearrange() {
	if t.window.Cursor = 0; t.content != nil {
		t.arrange("")
	}
}

func (t *Table[T]) narrow(typed string) {
	t.typed = typed
	t.rearrange()
}

// Keys implements screen.Screen.
func (t *Table[T]) Keys() []screen.Keymap {
	var own []screen.Binding
	if t.ready() && t.content.err != nil {
		own = append(own, screen.Bind("enter", "try again", t.Reload).Hinted("try again"))
	} else {
		own = append(own, screen.Bind("enter", "open: "+t.spec.OpenHint, t.With(t.spec.Open)).Hinted(t.spec.OpenHint))
	}
	own = append(append(own, t.spec.Keys...), screen.Bind("/", "narrow the list by typing", func() {
		prompt.Open(&t.s.Place, prompt.Spec{Label: "narrow", Text: t.typed, Hint: "Enter keeps it · Esc shows all",
			Change: t.narrow, Submit: func(string) error { return nil }, Cancel: func() { t.narrow("") }})
	}).Hinted("narrow"))
	if t.typed != "" {
		own = append(own, screen.Bind("esc", "show the whole list", func() { t.narrow("") }).Hinted("all"))
	}
	if len(t.spec.Orders) > 1 {
		own = append(own, screen.Bind("O", "sort another way", func() {
			t.order = (t.order + 1) % len(t.spec.Orders)
			t.rearrange()
		}).Hinted("sort"))
	}
	if t.spec.Detail != nil {
		own = append(own, screen.Bind("z", "all that is said below the list, or less", func() { t.wholeDetail = !t.wholeDetail }))
	}
	return []screen.Keymap{{Title: t.spec.Title, Bindings: own}, t.window.Keys()}
}

// Scroll implements screen.Screen.
func (t *Table[T]) Scroll(lines int) { t.window.Scroll(lines) }

// Click implements screen.Screen.
func (t *Table[T]) Click(_, y int) {
	if y >= t.firstLine {
		t.window.Point((y - t.firstLine) / max(1, t.itemLines))
	}
}
