package rows

import (
	"strings"

	"braid/model"
	"braid/model/termtext"
	"braid/ui/internal/paint"
)

// gist is what a narrow column shows of a record: what happened, and the chain of errors that says why.
type gist struct {
	what, why string // clean
	style     paint.Style
	troubled  bool
}

// explainers are the fields that say why, where a record has no error: a probe's output, or a condition's message.
var explainers = []string{"output", "message"}

func gistOf(r *model.Record) gist {
	g := gist{what: r.Text, style: textStyle(r.Severity), troubled: r.Severity >= model.Warning}
	for _, f := range r.Fields {
		if f.IsError() && g.why == "" && f.Value != "<nil>" {
			g.why = f.Value
		}
	}
	for _, name := range explainers {
		if value, _ := r.Field(name); g.why == "" && !strings.Contains(g.what, value) {
			g.why = value
		}
	}
	g.what, _, _ = strings.Cut(g.what, "\n")
	if g.what == "" {
		g.what, g.why, g.troubled = g.why, "", true
	}
	if g.why == "" && g.troubled {
		g.what, g.why, _ = strings.Cut(g.what, ": ")
	}
	g.why, _, _ = strings.Cut(strings.Replace(strings.TrimSpace(g.why), ":\n", ": ", 1), "\n") // as after "1 error occurred:"
	g.why = cutTrailingPairs(g.why)
	g.what, g.why = strings.Clone(termtext.Clean(g.what)), strings.Clone(termtext.Clean(strings.TrimRight(g.why, `\ .:`)))
	return g
}

// cutTrailingPairs drops the key=value words that follow a sentence.
func cutTrailingPairs(text string) string {
	for {
		space := strings.LastIndexByte(text, ' ')
		if space <= 0 || !strings.Contains(text[space:], "=") || text[space-1] == ':' {
			return text
		}
		text = text[:space]
	}
}

// rootOf returns the end of a chain of wrapped errors, which is its cause: as many links as fit the width, and at least one.
//
//	rootOf(`Put "https://api:6443/x": dial tcp 10.0.0.1:6443: connect: connection refused`, 30) = "connect: connection refused"
func rootOf(chain string, width int) string {
	for termtext.Width(chain) > width {
		_, rest, found := strings.Cut(chain, ": ")
		if _, described, isRPC := strings.Cut(chain, " desc = "); isRPC && len(described) > len(rest) {
			rest, found = described, true
		}
		if !found || !strings.Contains(rest, " ") && !strings.HasPrefix(rest, "EOF") { // a name or a number alone explains nothing
			break
		}
		chain = strings.TrimSpace(rest)
	}
	if strings.Count(chain, `"`) == 1 { // it belongs to an outer error
		return strings.Trim(chain, `"\]`)
	}
	return chain
}

// Brief is Lines for a narrow column. A message that does not fit gives its room to its cause, on further lines if need be.
// So many cells of the first line are taken already.
func (p *Painter) Brief(m *Message, width, taken int) []paint.Text {
	const mostLines = 2
	if head, _ := termtext.Fit(m.text.String(), width-taken); p.wrap || p.shift > 0 || len(head) == len(m.text.String()) {
		return p.Lines(m, width-taken)
	}
	g := m.gist
	switch {
	case g.why == "" && g.troubled:
		return m.text.Wrap(width-taken, mostLines)
	case g.why == "":
		return p.Lines(m, width)
	}
	what, gap := taken+termtext.Width(g.what), len("  ")
	if root := rootOf(g.why, width-what-gap); what+gap+termtext.Width(root) <= width {
		p.builder.Add(g.style, g.what+"  ")
		p.builder.Add(paint.Red, root)
		return []paint.Text{p.highlighted(p.builder.Text())}
	}
	root := p.highlighted(paint.NewText(paint.Red, rootOf(g.why, width)))
	why := root.Wrap(width, mostLines)
	if word, _, _ := strings.Cut(why[len(why)-1].String(), " "); termtext.Width(word) > width {
		why = []paint.Text{root} // part of an ID is not worth a line
	}
	return append([]paint.Text{p.highlighted(paint.NewText(g.style, g.what))}, why...)
}

func (p *Painter) highlighted(text paint.Text) paint.Text {
	text.Highlight(p.highlight.Find(text.String()))
	return text
}

// DrawBrief fills the rest of l with one of the lines that Brief gave.
func (p *Painter) DrawBrief(l *paint.Line, m *Message, line paint.Text) {
	if p.shift > 0 || len(line.String()) == len(m.text.String()) {
		p.Draw(l, m, line)
		return
	}
	p.overflowed = true
	l.Text(line)
}
