package report

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/export"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

// style is the parameters of a colour code.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	yellow style = "33"
)

var severityStyles = [model.NumSeverities]style{model.Warning: yellow, model.Error: red, model.Fatal: red}

// page prints for a person. All text goes through it, and it makes all text safe.
type page struct {
	*bufio.Writer
	ix          *index.Index
	redactor    *export.Redactor
	width       int // 0 is unbounded
	color       bool
	records     int // of the selection, as are first and last
	first, last time.Time
}

func newPage(out Output, sel *index.Selection) *page {
	p := &page{Writer: bufio.NewWriter(out.To), redactor: out.Redactor, width: out.Width, color: out.Color}
	if sel != nil {
		p.ix, p.records = sel.Index(), sel.Len()
		p.first, p.last = sel.Span()
	}
	return p
}

func (p *page) styled(s style, clean string) string {
	if !p.color || s == normal {
		return clean
	}
	return "\x1b[" + string(s) + "m" + clean + "\x1b[0m"
}

// clean makes text fit to print. It comes before any wrapping or shortening, which would break up a secret.
func (p *page) clean(text string) string { return termtext.Clean(p.redactor.Text(text)) }

func (p *page) cleanLine(s style, clean string) { fmt.Fprintln(p, p.styled(s, clean)) }

// line prints text that must stay whole, such as a query.
func (p *page) line(s style, text string) { p.cleanLine(s, p.clean(text)) }

// paragraph wraps text after a prefix, and indents its further lines as far.
func (p *page) paragraph(s style, prefix, text string) { p.excerpt(s, prefix, text, math.MaxInt) }

// excerpt is a paragraph of at most so many lines. It breaks only at spaces, so that a name can be copied whole.
func (p *page) excerpt(s style, prefix, text string, mostLines int) {
	const narrowest = 20
	prefix, text = p.clean(prefix), p.clean(text)
	room := max(p.width-termtext.Width(prefix), narrowest)
	for ; p.width > 0 && termtext.Width(text) > room; mostLines-- {
		head, _ := termtext.Fit(text, room+1)
		end := strings.LastIndexByte(head, ' ')
		if end <= 0 {
			end = strings.IndexByte(text[1:], ' ') + 1
		}
		if mostLines == 1 {
			text = termtext.Truncate(text, room)
		}
		if mostLines == 1 || end == 0 {
			break
		}
		p.cleanLine(s, prefix+text[:end])
		prefix, text = strings.Repeat(" ", termtext.Width(prefix)), text[end+1:]
	}
	p.cleanLine(s, prefix+text)
}

// footer ends a list with its length, and with what the times in it leave out.
func (p *page) footer(shown, total int, noun string) {
	text := figure.Plural(total, noun)
	if total == 0 {
		text = "No " + noun + "s in " + figure.Plural(p.records, "record") + "."
	} else if shown < total {
		text = fmt.Sprintf("%s of %s (--limit 0 lists all)", figure.Count(shown), text)
	}
	if total > 0 {
		p.line(normal, "")
		if !p.first.IsZero() {
			text += "; times are UTC, " + p.first.Format(time.DateOnly)
		}
		if !p.inOneDay() {
			text += " to " + p.last.Format(time.DateOnly)
		}
	}
	p.paragraph(faint, "", text)
}

func (p *page) inOneDay() bool { return p.first.Format(time.DateOnly) == p.last.Format(time.DateOnly) }

// clock has the day and the year only where they could be others than the page's.
func (p *page) clock(t time.Time) string {
	switch {
	case t.IsZero():
		return "-"
	case p.inOneDay() && t.Format(time.DateOnly) == p.first.Format(time.DateOnly):
		return t.Format(time.TimeOnly)
	case p.first.Year() != p.last.Year() || t.Year() != p.first.Year():
		return t.Format(time.DateTime)
	}
	return t.Format("Jan 02 15:04:05")
}

func (p *page) between(s span) string {
	first, last := p.clock(s.First.Time), p.clock(s.Last.Time)
	switch {
	case s.First.IsZero():
		return "undated"
	case first == last:
		return first
	case s.First.Format(time.DateOnly) == s.Last.Format(time.DateOnly):
		last = s.Last.Format(time.TimeOnly)
	}
	return first + " to " + last
}

func (p *page) node(name string) string { return cmp.Or(p.ix.ShortNode(name), "-") }

// nodeCounts is "master-0 12, master-1 3".
func (p *page) nodeCounts(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if name != "" {
			parts = append(parts, p.node(name)+" "+figure.Count(counts[name]))
		}
	}
	return strings.Join(parts, ", ")
}
