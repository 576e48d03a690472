// Package help is the pages that are only read: the keys, and the warnings.
package help

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
)

const (
	widestKeys  = 12
	columnWidth = 40
)

type page struct {
	lines       func(width, height int) []string
	top, height int
}

// Keys returns the page that lists the keymaps, in as many columns as fit.
func Keys(keymaps []screen.Keymap) screen.Screen {
	return &page{lines: func(width, height int) []string {
		count := max(1, min(4, width/columnWidth))
		blocks := make([][]string, len(keymaps))
		for i, keymap := range keymaps {
			blocks[i] = block(keymap, width/count)
		}
		blocks = append(blocks, queryBlock(width/count))
		tallest := max(height, len(slices.Concat(blocks...))/count+1)
		columns := [][]string{nil}
		for _, b := range blocks {
			if last := columns[len(columns)-1]; len(last) > 0 && len(last)+len(b) > tallest && len(columns) < count {
				columns = append(columns, nil)
			}
			columns[len(columns)-1] = append(columns[len(columns)-1], b...)
		}
		joined := make([]string, len(columns))
		for i, column := range columns {
			joined[i] = strings.Join(column, "\n")
		}
		return strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, joined...), "\n")
	}}
}

func block(keymap screen.Keymap, width int) []string {
	keys, keysWidth := make([]string, len(keymap.Bindings)), 0
	for i, b := range keymap.Bindings {
		labels := b.Labels()
		if b.IsChoice() {
			labels = []string{slices.Min(labels) + "–" + slices.Max(labels)}
		} else if lipgloss.Width(strings.Join(labels, " ")) > widestKeys {
			labels = labels[:2]
		}
		keys[i] = strings.Join(labels, " ")
		keysWidth = max(keysWidth, lipgloss.Width(keys[i]))
	}
	lines := []string{paint.Say(width, paint.Bold, keymap.Title)}
	for i, b := range keymap.Bindings {
		for _, text := range paint.Wrap(b.Help, width-keysWidth-3) {
			l := paint.NewLine(width).Space(1).Cell(paint.Key, keys[i], keysWidth).Space(2)
			lines, keys[i] = append(lines, l.Cell(paint.Plain, text, l.Left()).String()), ""
		}
	}
	return append(lines, "")
}

func queryBlock(width int) []string {
	lines := []string{paint.Say(width, paint.Bold, "Queries, after f")}
	for _, example := range []string{
		"node:master-0,master-1 sev>=warning",
		"component:kubelet/prober -is:noise",
		"(uid:0a1b2c3d OR pod:etcd-*)",
		"since:10:36 until:10:38",
		`word "a phrase" /exitCode=[1-9]/`,
		`field.reason:BackOff -"not this"`,
	} {
		lines = append(lines, paint.Say(width, paint.Plain, example))
	}
	return lines
}

// Warnings returns the page that lists what is wrong with the bundle or the session.
func Warnings(list func() []string) screen.Screen {
	return &page{lines: func(width, _ int) []string {
		warnings := list()
		if len(warnings) == 0 {
			return []string{"", paint.Say(width, paint.Plain, "There is no warning. Sources says what became of each file.")}
		}
		lines := []string{paint.Say(width, paint.Bold, figure.Plural(len(warnings), "warning"))}
		for _, warning := range warnings {
			lines = append(lines, paint.Paragraph(width, paint.Plain, "! "+warning)...)
		}
		return lines
	}}
}

func (p *page) Draw(width, height int) []string {
	lines := p.lines(width, height)
	p.top, p.height = max(0, min(p.top, len(lines)-height)), height
	lines = lines[p.top:]
	if height > 1 && len(lines) > height {
		lines[height-1] = paint.Say(width, paint.Faint, "↓ "+figure.Plural(len(lines)-height+1, "more line"))
	}
	return lines
}

func (p *page) Keys() []screen.Keymap {
	return []screen.Keymap{screen.Movement(p.Scroll, func(pages int) { p.Scroll(pages * max(1, p.height-2)) })}
}

func (p *page) Scroll(lines int) { p.top += lines }

func (p *page) Click(int, int) {}
