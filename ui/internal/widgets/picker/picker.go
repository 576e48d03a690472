// Package picker chooses one or several items from a list that narrows as the user types.
package picker

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/model/termtext"
	"braid/ui/internal/jobs"
	"braid/ui/internal/match"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

const (
	slot      = "picker"
	mostLines = 16
)

// Item is one choice.
type Item[T any] struct {
	Value   T
	Label   string
	Style   paint.Style
	Detail  string // shown after the label
	Also    string // not shown, but found by typing
	Figures string // shown at the right
	Ticked  bool
}

// identity outlasts the reading of more records, which can change a short name.
func (item Item[T]) identity() string { return cmp.Or(strings.TrimSpace(item.Also), item.Label) }

// Spec describes a picker.
type Spec[T any] struct {
	Title string
	Multi bool
	// Load lists the items, in the background. For a Multi picker, it runs again when the rest of the bundle has been read.
	Load func(context.Context, *session.View) ([]Item[T], error)
	// Pick takes the ticked items, or, if the user has ticked or unticked none, the one under the cursor.
	Pick func(values []T, ticked bool)
}

type picker[T any] struct {
	Spec[T]
	s      *session.Session
	input  *prompt.Input
	window screen.Window

	items   []Item[T]
	texts   []string
	found   []int
	loaded  bool
	touched bool
	partial bool // the items are of a bundle that was still being read
}

// Open shows a picker.
func Open[T any](s *session.Session, spec Spec[T]) {
	p := &picker[T]{Spec: spec, s: s, input: prompt.NewInput("")}
	s.Dialog = p
	p.load()
}

func (p *picker[T]) load() {
	v := p.s.View
	p.partial = p.Multi && !p.s.Loaded()
	jobs.Start(p.s.Jobs, jobs.Job{Slot: slot},
		func(ctx context.Context) ([]Item[T], error) { return p.Load(ctx, v) },
		func(items []Item[T], err error) {
			if p.s.Fail(err) {
				p.close()
				return
			}
			p.adopt(items)
		})
}

// adopt takes the items, and keeps what the user has ticked among the earlier ones.
func (p *picker[T]) adopt(items []Item[T]) {
	ticked := map[string]bool{}
	for _, item := range p.items {
		ticked[item.identity()] = item.Ticked
	}
	p.items, p.texts, p.found, p.loaded = items, nil, nil, true
	for i, item := range items {
		p.texts = append(p.texts, item.Label+" "+item.Detail+" "+item.Also)
		if p.touched {
			items[i].Ticked = ticked[item.identity()]
		}
	}
	p.narrow()
}

func (p *picker[T]) close() {
	p.s.Dialog = nil
	p.s.Jobs.Drop(slot)
}

func (p *picker[T]) narrow() {
	typed, items, texts := p.input.Text(), p.items, p.texts
	jobs.Start(p.s.Jobs, jobs.Job{Slot: slot}, func(context.Context) ([]int, error) {
		return match.Find(typed, texts), nil
	}, func(found []int, _ error) {
		p.found = found
		p.window.Cursor = max(0, slices.IndexFunc(found, func(i int) bool {
			return typed == "" && items[i].Ticked || strings.EqualFold(items[i].Label, typed)
		}))
		p.window.Show(len(found), mostLines)
	})
}

// Waiting implements screen.Waiter.
func (p *picker[T]) Waiting() bool { return p.s.Jobs.Running(slot) }

func (p *picker[T]) Key(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyEsc:
		p.close()
	case tea.KeyEnter:
		p.pick()
	case tea.KeyUp, tea.KeyCtrlP, tea.KeyShiftTab:
		p.window.Move(-1)
	case tea.KeyDown, tea.KeyCtrlN:
		p.window.Move(1)
	case tea.KeyPgUp, tea.KeyPgDown:
		screen.Press(key.String(), p.window.Keys())
	case tea.KeyTab, tea.KeySpace:
		if len(p.found) > 0 {
			p.tick(p.found[p.window.Cursor : p.window.Cursor+1])
			p.window.Move(1)
		}
	case tea.KeyCtrlA:
		p.tick(p.found)
	default:
		if p.input.Key(key) {
			p.narrow()
		}
	}
}

// tick ticks the items, or unticks them if all are ticked.
func (p *picker[T]) tick(which []int) {
	if !p.Multi {
		return
	}
	on := slices.ContainsFunc(which, func(i int) bool { return !p.items[i].Ticked })
	for _, i := range which {
		p.items[i].Ticked = on
	}
	p.touched = true
}

func (p *picker[T]) pick() {
	var values []T
	for _, item := range p.items {
		if item.Ticked {
			values = append(values, item.Value)
		}
	}
	if !p.touched {
		if len(p.found) == 0 {
			return
		}
		values = []T{p.items[p.found[p.window.Cursor]].Value}
	}
	p.close()
	p.Pick(values, p.touched)
}

func (p *picker[T]) Draw(width, height int) []string {
	const frame = paint.BoxMargin + 1
	if p.partial && p.s.Loaded() {
		p.load()
	}
	inner := width - paint.BoxMargin
	typed := paint.NewLine(inner).Add(paint.Bold, " > ")
	p.input.Draw(typed)
	lines := []string{typed.String()}
	room := min(mostLines, height-frame, max(1, len(p.items)))
	start, end := p.window.Show(len(p.found), room)
	labelWidth, detailWidth := 0, 0
	for _, i := range p.found[start:end] {
		labelWidth = max(labelWidth, termtext.Width(p.items[i].Label))
		detailWidth = max(detailWidth, termtext.Width(p.items[i].Detail))
	}
	for at := start; at < end; at++ {
		lines = append(lines, p.drawItem(paint.Row(inner, at == p.window.Cursor), p.items[p.found[at]], labelWidth, detailWidth))
	}
	switch {
	case !p.loaded:
		lines = append(lines, paint.Say(inner, paint.Faint, "Counting…"))
	case len(p.found) == 0:
		lines = append(lines, paint.Say(inner, paint.Faint, "Nothing matches."))
	}
	title := p.Title
	if p.partial {
		title += " (of what is read so far)"
	}
	footer := "type to narrow · Enter picks · Esc"
	if p.Multi {
		footer = "type to narrow · Enter picks · Space ticks several · Ctrl-A ticks all · Esc"
	}
	return paint.Box(width, title, footer, paint.Fill(lines, room+1))
}

func (p *picker[T]) drawItem(l *paint.Line, item Item[T], labelWidth, detailWidth int) string {
	const widest = 150 // beyond it, figures are too far from their labels
	tick := "  "
	if item.Ticked {
		tick = "✓ "
	}
	l.Add(paint.Green|paint.Bold, tick)
	room := min(l.Left(), widest) - termtext.Width(item.Figures) - 1
	labelWidth = min(labelWidth, max(room/2, room-detailWidth-3))
	l.Within(room-1, func() {
		l.Cell(item.Style, termtext.TruncateLeft(termtext.Clean(item.Label), labelWidth), labelWidth).Space(2).Add(paint.Faint, item.Detail)
	})
	return l.Space(1).Add(paint.Plain, item.Figures).String()
}

// Fixed is a Load for items that are known already.
func Fixed[T any](items ...Item[T]) func(context.Context, *session.View) ([]Item[T], error) {
	return func(context.Context, *session.View) ([]Item[T], error) { return items, nil }
}
