package save

import (
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index"
	"braid/index/export"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

const (
	defaultName = "braid-slice"
	caseNotes   = "markdown" // the format that is a report, not a list of records
	labelWidth  = 9
)

var splits = []index.Facet{index.ByNothing, index.ByNode, index.ByPod, index.ByComponent}

// option is a line of the dialog on which one of a few choices is made.
type option struct {
	label   string
	choices []string
	at      int
}

type dialog struct {
	s      *session.Session
	slices []slice
	fault  string

	name                                  *prompt.Input
	suggested                             bool // the name is still the dialog's own, so typing replaces it
	format, records, redact, split, notes option
	focus                                 int // 0 is the name, and the options follow
}

// Open shows the dialog. Picked is the records of a range on the screen, or nil.
func Open(s *session.Session, picked *index.Selection) {
	if s.Jobs.Running(Slot) {
		s.Say("A slice is still being saved; Esc cancels that.")
		return
	}
	d := &dialog{s: s, slices: slicesOf(s, picked), suggested: true,
		name:    prompt.NewInput(defaultName + export.Extension(export.Formats()[0])),
		format:  option{label: "Format", choices: export.Formats()},
		records: option{label: "Records"},
		redact:  option{label: "Redact", choices: []string{"no", "addresses, domains and secrets"}},
		notes:   option{label: "Notes", choices: []string{"with yours, in JSONL and case notes", "without"}},
		split:   option{label: "Split", choices: []string{"one file", "by node", "by pod", "by component"}},
	}
	for _, slice := range d.slices {
		d.records.choices = append(d.records.choices, slice.label)
	}
	if i := slices.Index(d.format.choices, caseNotes); i >= 0 {
		d.format.choices[i] = "case notes"
	}
	s.Dialog = d
}

func (d *dialog) options() []*option {
	options := []*option{&d.format, &d.records, &d.redact}
	if d.s.Marks.Rows().Len() > 0 || d.s.Case.Summary() != "" {
		options = append(options, &d.notes)
	}
	return append(options, &d.split)
}

func (d *dialog) Key(key tea.KeyMsg) {
	lines := 1 + len(d.options())
	d.fault = ""
	switch {
	case key.Type == tea.KeyEsc:
		d.s.Dialog = nil
	case key.Type == tea.KeyEnter:
		d.s.Dialog = nil
		d.write(false)
	case key.Type == tea.KeyDown || key.Type == tea.KeyTab:
		d.focus = (d.focus + 1) % lines
	case key.Type == tea.KeyUp || key.Type == tea.KeyShiftTab:
		d.focus = (d.focus + lines - 1) % lines
	case d.focus == 0:
		d.editName(key)
	case slices.Contains([]string{"right", "l", " "}, key.String()):
		d.choose(1)
	case slices.Contains([]string{"left", "h"}, key.String()):
		d.choose(-1)
	}
}

func (d *dialog) editName(key tea.KeyMsg) {
	if d.suggested && key.Type == tea.KeyRunes {
		d.name.Set("", "")
	}
	d.suggested = false
	d.name.Key(key)
	if format, named := export.FormatOf(d.name.Text()); named {
		d.format.at = max(0, slices.Index(export.Formats(), format))
	}
}

func (d *dialog) choose(step int) {
	o := d.options()[d.focus-1]
	o.at = (o.at + step + len(o.choices)) % len(o.choices)
	if o != &d.format && o != &d.split {
		return
	}
	// The name follows: a folder has no extension, and a file has its format's.
	name := d.name.Text()
	for _, named := export.FormatOf(name); named; _, named = export.FormatOf(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if d.split.at == 0 {
		name += export.Extension(export.Formats()[d.format.at])
	}
	d.name.Set(name, "")
}

func (d *dialog) Draw(width, _ int) []string {
	inner := width - paint.BoxMargin
	begin := func(line int, label string) *paint.Line {
		if line == d.focus {
			return paint.NewLine(inner).Add(paint.Bold, "▶ ").Cell(paint.Bold, label, labelWidth)
		}
		return paint.NewLine(inner).Space(2).Cell(paint.Plain, label, labelWidth)
	}
	name := begin(0, "Save to").Space(1)
	if d.focus == 0 {
		d.name.Draw(name)
	} else {
		name.Add(paint.Plain, d.name.Text())
	}
	lines := []string{name.String()}
	for i, o := range d.options() {
		l := begin(i+1, o.label)
		for at, choice := range o.choices {
			if at == o.at {
				l.Add(paint.Key|paint.Bold, "["+choice+"]")
			} else {
				l.Add(paint.Faint, " "+choice+" ")
			}
		}
		lines = append(lines, l.String())
	}
	if d.fault != "" {
		lines = append(lines, paint.Paragraph(inner, paint.Trouble, d.fault)...)
	}
	return paint.Box(width, "Save a slice", "type a name · ↑ ↓ line · ← → choice · Enter saves · Esc", lines)
}
