// Package details is the page that shows all of the cursor's record, as a table of its fields.
package details

import (
	"context"
	"slices"

	"braid/index"
	"braid/model"
	"braid/model/termtext"
	"braid/ui/internal/jobs"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/fields"
	"braid/ui/internal/session"
)

const (
	// longestTerm is the longest value that is made into a filter.
	longestTerm = 4 << 10
	// margins is the cells of a line that are neither label nor value.
	margins = 5
)

type request struct {
	view  *session.View
	row   index.Row
	width int
	clock session.Clock
}

type line struct {
	entry int
	text  string
}

type layout struct {
	entries    []entry
	lines      []line
	labelWidth int
	lost       error // the record's file has shrunk
}

// Page is the page. It follows the cursor, so the keys that jump work here too.
type Page struct {
	s      *session.Session
	asked  request
	layout *layout
	window screen.Window
	top    int // the line of the screen on which the table starts
}

// New returns the page.
func New(s *session.Session) *Page { return &Page{s: s} }

// lay runs in the background: a record can be hundreds of megabytes.
func (r request) lay(ctx context.Context) (*layout, error) {
	record, lost := r.view.Index.Record(r.row)
	l := &layout{lost: lost}
	l.entries = entriesOf(&record, r.view, r.clock)
	for _, e := range l.entries {
		l.labelWidth = max(l.labelWidth, min(termtext.Width(termtext.Clean(e.label)), r.width/4))
	}
	for i, e := range l.entries {
		for _, text := range paint.Wrap(e.value, r.width-l.labelWidth-margins) {
			l.lines = append(l.lines, line{i, text})
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return l, nil
}

// Draw implements screen.Screen.
func (p *Page) Draw(width, height int) []string {
	row, ok := p.s.Cursor.Row()
	if !ok {
		return p.s.View.ExplainEmpty(width)
	}
	if want := (request{p.s.View, row, width, p.s.Clock}); want != p.asked {
		p.asked, p.layout = want, nil
		jobs.Start(p.s.Jobs, jobs.Job{Slot: "details"}, want.lay, func(l *layout, _ error) { p.layout = l })
	}
	if p.layout == nil {
		return []string{"", paint.Say(width, paint.Faint, "Reading the record…")}
	}
	lines := []string{paint.NewLine(width).Rule(paint.Bold, "Details").String()}
	if p.layout.lost != nil {
		lines = append(lines, paint.Paragraph(width, paint.Trouble, p.layout.lost.Error())...)
	}
	if note, marked := p.s.Marks.Note(row); marked {
		lines = append(lines, paint.Paragraph(width, paint.Marker, "◆ "+note)...)
	}
	p.top = len(lines)
	start, end := p.window.Show(len(p.layout.lines), height-p.top)
	for at := start; at < end; at++ {
		lines = append(lines, p.drawLine(paint.Row(width, at == p.window.Cursor), at, at == start))
	}
	return lines
}

func (p *Page) drawLine(l *paint.Line, at int, topmost bool) string {
	ln := p.layout.lines[at]
	e := p.layout.entries[ln.entry]
	label, style := "", paint.Faint
	if topmost || p.layout.lines[at-1].entry != ln.entry {
		label = e.label
	}
	if e.payload {
		style = paint.Key
	}
	text := paint.NewText(e.style, ln.text)
	text.HighlightIDs()
	text.Highlight(p.s.Search.Highlight().Find(text.String()))
	return l.Space(1).Cell(style, label, p.layout.labelWidth).Space(2).Text(text).String()
}

func (p *Page) withEntry(do func(entry)) func() {
	return func() {
		if p.layout != nil && p.window.Cursor < len(p.layout.lines) {
			if e := p.layout.entries[p.layout.lines[p.window.Cursor].entry]; e.label != "" || e.payload {
				do(e)
			}
		}
	}
}

func (p *Page) filter(e entry, change func(model.Query) model.Query) {
	if e.term.IsEmpty() || slices.ContainsFunc(e.term.Values, func(v string) bool { return len(v) > longestTerm }) {
		p.s.Say("This line makes no filter.")
		return
	}
	p.s.Pop()
	p.s.Filter.Narrow(change(e.term))
}

func (p *Page) step(step int) { p.s.Cursor.Jump(p.s.Shown(), step, "record") }

// Keys implements screen.Screen.
func (p *Page) Keys() []screen.Keymap {
	return []screen.Keymap{{Title: "Details", Bindings: []screen.Binding{
		screen.Bind("=", "keep records with this value", p.withEntry(func(e entry) { p.filter(e, func(q model.Query) model.Query { return q }) })).Hinted("keep"),
		screen.Bind("-", "hide records with this value", p.withEntry(func(e entry) { p.filter(e, model.Not) })).Hinted("hide"),
		screen.Bind("F", "this field's values or percentiles", p.withEntry(func(e entry) { fields.Open(p.s, e.term) })).Hinted("values"),
		screen.Pair("J", "K", "next, previous record", p.step).Hinted("record"),
		screen.Bind("ctrl+y", "copy this value", p.withEntry(func(e entry) { p.s.Copy(e.value, "the value") })),
		screen.Bind("enter", "back", func() { p.s.Pop() }),
	}}, p.window.Keys()}
}

// Scroll implements screen.Screen.
func (p *Page) Scroll(lines int) { p.window.Scroll(lines) }

// Click implements screen.Screen.
func (p *Page) Click(_, y int) { p.window.Point(y - p.top) }
