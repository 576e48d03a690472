package prompt

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"braid/model/termtext"
	"braid/ui/internal/paint"
)

// Input is one line of editable text.
type Input struct{ field textinput.Model }

// NewInput returns an Input that holds the text, with the caret at its end.
func NewInput(text string) *Input {
	in := &Input{textinput.New()}
	in.field.Cursor.SetMode(cursor.CursorStatic)
	in.field.KeyMap.Paste.SetEnabled(false) // it would run a program; the terminal's own paste works
	in.field.Focus()
	in.Set(text, "")
	return in
}

// Text is what the line holds.
func (in *Input) Text() string { return in.field.Value() }

// Set replaces the text, and puts the caret between its two parts.
func (in *Input) Set(before, after string) {
	in.field.SetValue(before + after)
	in.field.SetCursor(utf8.RuneCountInString(before))
}

func (in *Input) split() (before, after string) {
	runes, caret := []rune(in.Text()), in.field.Position()
	return string(runes[:caret]), string(runes[caret:])
}

// Key edits the line, and reports whether its text changed.
func (in *Input) Key(key tea.KeyMsg) bool {
	old := in.Text()
	in.field, _ = in.field.Update(key)
	return in.Text() != old
}

// Draw fills the rest of l with the text and its caret.
func (in *Input) Draw(l *paint.Line) { in.drawFault(l, -1) }

// drawFault is Draw that picks out the word at a byte offset. It does not use the field's own
// View, which cannot do that and loses the caret under NO_COLOR.
func (in *Input) drawFault(l *paint.Line, fault int) {
	text, caret := in.styled()
	if whole := in.Text() + " "; fault >= 0 && fault < len(whole) {
		end := fault + max(1, strings.IndexByte(whole[fault:], ' '))
		text.Restyle(len(termtext.Clean(whole[:fault])), len(termtext.Clean(whole[:end])), paint.Trouble|paint.Underline)
	}
	const caretAndEllipsis = 3
	l.Text(text.Skip(max(0, termtext.Width(text.String()[:caret])+caretAndEllipsis-l.Left())))
}

// styled returns the text with its caret drawn, and the byte of the result at which that is.
func (in *Input) styled() (text paint.Text, caret int) {
	before, after := in.split()
	_, size := utf8.DecodeRuneInString(after + " ")
	text, caret = paint.NewText(paint.Plain, before+after+" "), len(termtext.Clean(before))
	text.Restyle(caret, len(termtext.Clean(before+(after + " ")[:size])), paint.Reverse)
	return text, caret
}
