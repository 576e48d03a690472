package paint

import (
	"strings"

	"braid/model/termtext"
)

// Tone overrides the styles of what is added to a Line.
type Tone uint8

// The tones. Search hits show through all of them.
const (
	Normal   Tone = iota
	Selected      // the cursor's bar
	Dimmed
)

// maxCellBytes bounds the bytes that are looked at for each cell, so that long text costs no more than short.
const maxCellBytes = 16

// Line builds one line of the screen from left to right. What does not fit is cut.
type Line struct {
	Tone  Tone
	buf   []byte
	left  int
	style Style
}

// NewLine starts a line of so many cells.
func NewLine(width int) *Line {
	width = max(0, width)
	return &Line{buf: make([]byte, 0, 2*width), left: width}
}

// Row starts a line of a list with its one-cell pointer, as the cursor's bar if it is selected.
func Row(width int, selected bool) *Line {
	l := NewLine(width)
	if selected {
		l.Tone = Selected
		return l.Add(Plain, "▶")
	}
	return l.Space(1)
}

// Say is a whole line of one style, set in by a cell.
func Say(width int, style Style, text string) string {
	return NewLine(width).Space(1).Add(style, text).String()
}

// Left is the number of cells still free.
func (l *Line) Left() int { return l.left }

// Add appends text, with "…" where it is cut.
func (l *Line) Add(style Style, text string) *Line {
	text = termtext.Clean(text[:min(len(text), (l.left+1)*maxCellBytes)])
	text = termtext.Truncate(text, l.left)
	return l.put(style, text, termtext.Width(text))
}

// Cell appends text in exactly width cells.
func (l *Line) Cell(style Style, text string, width int) *Line {
	return l.Within(width, func() { l.Add(style, text) })
}

// Right is Cell with the text at the right.
func (l *Line) Right(style Style, text string, width int) *Line {
	return l.Within(width, func() { l.Space(l.left-termtext.Width(text)).Add(style, text) })
}

// Within gives draw the next width cells as if they were the rest of the line, and fills what it leaves.
func (l *Line) Within(width int, draw func()) *Line {
	width = max(0, min(width, l.left))
	after := l.left - width
	l.left = width
	draw()
	l.Space(l.left)
	l.left = after
	return l
}

// Space appends n blank cells.
func (l *Line) Space(n int) *Line { return l.Repeat(Plain, " ", n) }

// Repeat appends a one-cell glyph n times.
func (l *Line) Repeat(style Style, glyph string, n int) *Line {
	n = max(0, min(n, l.left))
	return l.put(style, strings.Repeat(glyph, n), n)
}

// Rule fills the rest of the line with a rule that carries the label, if there is one.
func (l *Line) Rule(style Style, label string) *Line {
	if label != "" {
		l.Repeat(Faint, "─", 1).Space(1).Add(style, label).Space(1)
	}
	return l.Repeat(Faint, "─", l.left)
}

// Text appends styled text, with "…" where it is cut.
func (l *Line) Text(t Text) *Line {
	head, _ := termtext.Fit(t.chars, l.left)
	cut := len(head) < len(t.chars)
	if cut {
		head, _ = termtext.Fit(head, l.left-1)
	}
	for start, end := 0, 0; start < len(head); start = end {
		for end < len(head) && t.styles[end] == t.styles[start] {
			end++
		}
		run, cells := termtext.Fit(head[start:end], l.left)
		l.put(t.styles[start], run, cells)
	}
	if cut {
		l.Repeat(Faint, "…", 1)
	}
	return l
}

func (l *Line) put(style Style, clean string, cells int) *Line {
	if clean == "" {
		return l
	}
	switch {
	case style == Hit:
	case l.Tone == Selected:
		style = Reverse | style&(Bold|Underline)
	case l.Tone == Dimmed:
		style = Faint
	}
	if style != l.style {
		l.buf, l.style = style.appendSGR(l.buf), style
	}
	l.buf = append(l.buf, clean...)
	l.left = max(0, l.left-cells)
	return l
}

// String ends the line.
func (l *Line) String() string {
	if l.Tone == Selected {
		l.Space(l.left)
	}
	if l.style != Plain {
		return string(Plain.appendSGR(l.buf))
	}
	return string(l.buf)
}
