package prompt

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
)

// lineBreak stands for a newline in the editor's one line of text. Wrap ends a line after it.
const lineBreak = "↵"

// editor is a box for a few paragraphs.
type editor struct {
	place         *screen.Place
	title, before string
	input         *Input
	submit        func(text string)
	width         int // of a line, as last drawn
}

// Edit shows text in a box, wrapped, and gives submit what the user makes of it.
func Edit(place *screen.Place, title, text string, submit func(text string)) {
	text = strings.ReplaceAll(text, "\n", lineBreak)
	place.Dialog = &editor{place: place, title: title, before: text, input: NewInput(text), submit: submit}
}

func (e *editor) Key(key tea.KeyMsg) {
	switch {
	case key.Type == tea.KeyEsc && e.input.Text() == e.before:
		e.place.Dialog = nil
	case key.Type == tea.KeyEsc:
		Confirm(e.place, "Throw away what you have typed?", func() { e.place.Dialog = nil })
	case key.Type == tea.KeyCtrlO:
		e.input.Key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(lineBreak)})
	case key.Type == tea.KeyEnter:
		e.place.Dialog = nil
		e.submit(strings.TrimSpace(strings.ReplaceAll(e.input.Text(), lineBreak, "\n")))
	case key.Type == tea.KeyUp:
		e.input.field.SetCursor(e.input.field.Position() - e.width)
	case key.Type == tea.KeyDown:
		e.input.field.SetCursor(e.input.field.Position() + e.width)
	default:
		key.Runes = []rune(pastedBreaks.Replace(string(key.Runes)))
		e.input.Key(key)
	}
}

var pastedBreaks = strings.NewReplacer("\r\n", lineBreak, "\r", lineBreak, "\n", lineBreak)

func (e *editor) Draw(width, height int) []string {
	const fewestLines, frame = 3, 2
	e.width = width - paint.BoxMargin
	text, caret := e.input.styled()
	var lines []string
	caretLine := 0
	for paragraph := range strings.SplitAfterSeq(text.String(), lineBreak) {
		for _, line := range text.Slice(0, len(paragraph)).Wrap(e.width, len(paragraph)+1) {
			if caret >= 0 {
				caretLine = len(lines)
			}
			lines, caret = append(lines, paint.NewLine(e.width).Text(line).String()), caret-len(line.String())
		}
		text = text.Slice(len(paragraph), len(text.String()))
	}
	room := max(1, min(max(len(lines), fewestLines), height-frame))
	first := max(0, caretLine+1-room)
	shown := paint.Fill(slices.Clone(lines[first:min(len(lines), first+room)]), room)
	return paint.Box(width, e.title, "Enter keeps it · Ctrl-O starts a line · Esc cancels", shown)
}
