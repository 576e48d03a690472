// Package prompt asks for a line of text, with history, completion and errors shown in place.
package prompt

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/model"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
)

// Spec describes a prompt. Only Label and Submit are needed.
type Spec struct {
	Label, Text, Hint string
	History           []string // oldest first
	// Check finds what is wrong with the text while it is typed.
	Check func(text string) error
	// Complete offers replacements for the text before the caret, from the byte start on.
	Complete func(before string) (start int, options []Option)
	Change   func(text string)
	// Submit takes the text on Enter. An error keeps the prompt open.
	Submit func(text string) error
	Cancel func()
}

// Option is one way to complete the text. Its Note, such as a count, is shown after it.
type Option struct{ Text, Note string }

func (o Option) width() int {
	return termtext.Width(" "+o.Text+" ") + termtext.Width(o.Note) + min(1, len(o.Note))
}

type prompt struct {
	Spec
	place *screen.Place
	input *Input

	recalled int    // place in History; its length for the draft
	draft    string // what was typed before going into History
	refused  error  // from Submit

	cycle *completion // set while Tab goes round the options
}

type completion struct {
	stem    string
	options []Option
	at      int
}

// Open shows a prompt.
func Open(place *screen.Place, spec Spec) {
	place.Dialog = &prompt{Spec: spec, place: place, input: NewInput(spec.Text), recalled: len(spec.History)}
}

func (p *prompt) Key(key tea.KeyMsg) {
	cycle := p.cycle
	p.cycle, p.refused = nil, nil
	switch key.Type {
	case tea.KeyEsc:
		if p.place.Dialog = nil; p.Cancel != nil {
			p.Cancel()
		}
	case tea.KeyEnter:
		p.place.Dialog = nil
		if p.refused = p.Submit(p.input.Text()); p.refused != nil {
			p.place.Dialog = p
		}
	case tea.KeyUp, tea.KeyCtrlP:
		p.recall(-1)
	case tea.KeyDown, tea.KeyCtrlN:
		p.recall(1)
	case tea.KeyTab:
		p.complete(cycle, 1)
	case tea.KeyShiftTab:
		p.complete(cycle, -1)
	default:
		if p.input.Key(key) && p.Change != nil {
			p.Change(p.input.Text())
		}
	}
}

func (p *prompt) recall(step int) {
	if p.recalled == len(p.History) {
		p.draft = p.input.Text()
	}
	p.recalled = max(0, min(p.recalled+step, len(p.History)))
	if p.recalled == len(p.History) {
		p.input.Set(p.draft, "")
	} else {
		p.input.Set(p.History[p.recalled], "")
	}
}

func (p *prompt) offer() *completion {
	if p.Complete == nil {
		return nil
	}
	before, _ := p.input.split()
	start, options := p.Complete(before)
	if len(options) == 0 {
		return nil
	}
	return &completion{before[:start], options, -1}
}

func (p *prompt) complete(c *completion, step int) {
	if c == nil {
		if c = p.offer(); c == nil {
			return
		}
		c.at = min(0, -step)
	}
	c.at = (c.at + step + len(c.options)) % len(c.options)
	_, after := p.input.split()
	p.input.Set(c.stem+c.options[c.at].Text, after)
	if len(c.options) > 1 { // after the only option, the next Tab completes what follows it
		p.cycle = c
	}
}

func (p *prompt) Draw(width, _ int) []string {
	fault, options := p.refused, p.cycle
	if options == nil && fault == nil {
		options = p.offer()
	}
	if fault == nil && options == nil && p.Check != nil {
		fault = p.Check(p.input.Text())
	}
	offset, below := -1, []string{paint.Say(width, paint.Faint, p.Hint)}
	var syntax *model.SyntaxError
	switch {
	case errors.As(fault, &syntax):
		offset, below = syntax.Offset, paint.Paragraph(width, paint.Red, syntax.Reason)
	case fault != nil:
		below = paint.Paragraph(width, paint.Red, fault.Error())
	case options != nil:
		below = []string{options.draw(width)}
	}
	line := paint.NewLine(width).Space(1).Add(paint.Bold, p.Label).Space(1)
	p.input.drawFault(line, offset)
	return append([]string{line.String()}, below...)
}

func (c *completion) draw(width int) string {
	l := paint.NewLine(width).Add(paint.Key, " Tab ")
	first := max(0, c.at)
	for used := c.options[first].width(); first > 0 && used+c.options[first-1].width() < l.Left(); first-- {
		used += c.options[first-1].width()
	}
	for i := first; i < len(c.options) && l.Left() > 0; i++ {
		style := paint.Faint
		if i == c.at {
			style = paint.Reverse
		}
		l.Space(1).Add(style, c.options[i].Text).Space(1)
		if note := c.options[i].Note; note != "" {
			l.Add(paint.Blue, note).Space(1)
		}
	}
	return l.String()
}

type question struct {
	place *screen.Place
	under screen.Dialog
	text  string
	yes   func()
}

// Confirm asks a question over whatever dialog is open. Any key but y goes back to that.
func Confirm(place *screen.Place, text string, yes func()) {
	place.Dialog = &question{place, place.Dialog, text, yes}
}

func (q *question) Key(key tea.KeyMsg) {
	q.place.Dialog = q.under
	if strings.EqualFold(key.String(), "y") {
		q.place.Dialog = nil
		q.yes()
	}
}

func (q *question) Draw(width, _ int) []string {
	return paint.Box(width, "", "y yes · n no", paint.Paragraph(width-paint.BoxMargin, paint.Bold, q.text))
}
