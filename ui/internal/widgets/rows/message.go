// Package rows draws records as lines, and scrolls through them. Only the rows in view are ever read.
package rows

import (
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/match"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

const (
	// rowBytes is how much of a record a row shows, however far it is scrolled. Details has the rest.
	rowBytes = 12 << 10
	// cachedRows is enough for many screens.
	cachedRows = 1024
	// roomyCells is the width from which a message can spare room to count its lines, or to show a distant hit.
	roomyCells = 32
	// shiftCells is how far one key scrolls sideways.
	shiftCells = 16
	// wrappedLines is the most that one record takes when rows are wrapped.
	wrappedLines = 12
)

// Message is what a row shows of a record's text.
type Message struct {
	text      paint.Text
	gist      gist
	moreLines int
	cut       bool  // the record goes on beyond rowBytes
	hit       []int // the bounds of the first
}

// Painter draws messages, wrapped or scrolled sideways.
type Painter struct {
	wrap       bool
	shift      int  // cells scrolled off to the left
	overflowed bool // a message of this frame goes on beyond its right edge

	s         *session.Session
	index     *index.Index
	highlight *match.Highlighter
	reader    *index.Reader
	cache     map[index.Row]*Message
	builder   paint.TextBuilder
}

// NewPainter returns a Painter for the session's records.
func NewPainter(s *session.Session) *Painter { return &Painter{s: s} }

// BeginFrame forgets what the last frame held.
func (p *Painter) BeginFrame() { p.overflowed = false }

// ToggleWrap wraps the rows, or cuts them again.
func (p *Painter) ToggleWrap() { p.wrap, p.shift = !p.wrap, 0 }

// ScrollSideways moves right (1) while there is more to see, or left (-1).
func (p *Painter) ScrollSideways(step int) {
	if step < 0 || p.overflowed {
		p.shift = max(0, p.shift+step*shiftCells)
	}
	p.wrap = false
}

// Message reads a record's message, or takes it from the cache.
func (p *Painter) Message(row index.Row) *Message {
	if ix := p.s.View.Index; ix != p.index || p.s.Search.Highlight() != p.highlight || len(p.cache) > cachedRows {
		p.index, p.reader, p.highlight, p.cache = ix, ix.NewReader(), p.s.Search.Highlight(), map[index.Row]*Message{}
	}
	m := p.cache[row]
	if m == nil {
		m = p.read(row)
		p.cache[row] = m
	}
	return m
}

func (p *Painter) read(row index.Row) *Message {
	r, cut, err := p.reader.ReadStart(row, rowBytes)
	if err != nil {
		return &Message{text: paint.NewText(paint.Red|paint.Faint, "("+err.Error()+")")}
	}
	m, started := &Message{cut: cut, gist: gistOf(r)}, false
	add := func(style paint.Style, text string) {
		started = started || text != ""
		m.moreLines += strings.Count(text, "\n")
		p.builder.Add(style, text)
	}
	addField := func(f model.Field, style paint.Style) {
		if started {
			add(paint.Plain, "  ")
		}
		add(paint.Key, f.Key)
		add(paint.Key, "=")
		add(style, f.Value)
	}
	add(textStyle(r.Severity), r.Text)
	for _, f := range r.Fields {
		if f.IsError() {
			addField(f, paint.Red)
		}
	}
	for _, f := range r.Fields {
		if !f.IsError() {
			addField(f, paint.Plain)
		}
	}
	if cut {
		add(paint.Faint, "… (Enter shows the rest)")
	}
	m.text = p.builder.Text()
	m.text.HighlightIDs()
	m.hit = m.text.Highlight(p.highlight.Find(m.text.String()))
	return m
}

func textStyle(severity model.Severity) paint.Style {
	switch {
	case severity >= model.Error:
		return paint.Trouble
	case severity == model.Warning:
		return paint.Bold
	}
	return paint.Plain
}

// Lines returns the lines that a message takes in a space of the width: one, unless rows are wrapped.
func (p *Painter) Lines(m *Message, width int) []paint.Text {
	if p.wrap {
		return m.text.Wrap(width, wrappedLines)
	}
	return []paint.Text{m.text.Skip(p.shift)}
}

// Draw fills the rest of l with one of the message's Lines.
func (p *Painter) Draw(l *paint.Line, m *Message, line paint.Text) {
	if p.wrap {
		l.Text(line)
		return
	}
	if p.shift > 0 {
		l.Add(paint.Faint, "…")
	}
	more := ""
	roomy := l.Left() >= roomyCells
	switch {
	case !roomy:
	case m.cut:
		more = " +…"
	case m.moreLines > 0:
		more = " +" + figure.Count(m.moreLines)
	}
	l.Within(l.Left()-termtext.Width(more), func() {
		head, _ := termtext.Fit(line.String(), l.Left()-1)
		if p.overflowed = p.overflowed || len(head) < len(line.String()); roomy && p.shift == 0 && p.s.Search.Hits() != nil && m.hit != nil && m.hit[1] > len(head) {
			line = m.skipToHit(l)
		}
		l.Text(line)
	}).Add(paint.Faint, more)
}

// skipToHit draws the start of a message whose hit is out of sight, and returns the part from just before the hit.
func (m *Message) skipToHit(l *paint.Line) paint.Text {
	const lead = 12
	chars := m.text.String()
	head, _ := termtext.Fit(chars, l.Left()/2)
	from := m.hit[0]
	if space := strings.LastIndexByte(chars[:from], ' '); space >= 0 && from-space <= lead {
		from = space + 1
	}
	if from <= len(head) {
		return m.text
	}
	l.Text(m.text.Slice(0, len(head))).Add(paint.Faint, "… ")
	return m.text.Slice(from, len(chars))
}

// Text is the message as one line.
func (m *Message) Text() paint.Text { return m.text }
