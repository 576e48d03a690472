package objects

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"braid/index/analyze"
	"braid/model/figure"
	"braid/ui/internal/jobs"
	"braid/ui/internal/match"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// line is a line of the screen. A long line of the object takes several.
type line struct {
	text   paint.Text
	indent int  // of a line that continues another, which must not look like a key
	hit    bool // a match of the search starts on it
}

// pageRequest is what a page's lines are made from.
type pageRequest struct {
	width  int
	search *match.Highlighter
}

// page is the text of one object.
type page struct {
	s      *session.Session
	object analyze.Object
	search *match.Highlighter
	typed  string

	asked  pageRequest
	lines  []line
	seek   bool // go to the first hit when the lines are in
	window screen.Window
	top    int // the line of the screen on which the text starts
}

var yamlKey = regexp.MustCompile(`^[ -]*([\w./-][\w./ -]*):(?: |$)`)

// lay runs in the background: an object can be a megabyte.
func (r pageRequest) lay(o analyze.Object) (lines []line) {
	for raw := range strings.Lines(o.Text(false)) {
		text := paint.NewText(paint.Plain, strings.TrimRight(raw, "\r\n"))
		if key := yamlKey.FindStringSubmatchIndex(text.String()); key != nil {
			text.Restyle(key[2], key[3], paint.Key)
		}
		text.HighlightIDs()
		hits := r.search.Find(text.String())
		text.Highlight(hits)
		start, hanging := 0, min(len(raw)-len(strings.TrimLeft(raw, " -"))+2, r.width/2)
		parts := text.Wrap(r.width, 2)
		if len(parts) > 1 {
			parts = append(parts[:1], parts[1].Wrap(r.width-hanging, math.MaxInt)...)
		}
		for i, part := range parts {
			end := start + len(part.String())
			lines = append(lines, line{part, min(i, 1) * hanging, slices.ContainsFunc(hits, func(hit []int) bool { return hit[0] >= start && hit[0] < end })})
			start = end
		}
	}
	return lines
}

// Draw implements screen.Screen.
func (p *page) Draw(width, height int) []string {
	if want := (pageRequest{max(1, width-2), p.search}); want != p.asked {
		p.asked = want
		jobs.Start(p.s.Jobs, jobs.Job{Slot: fmt.Sprintf("object %p", p)},
			func(context.Context) ([]line, error) { return want.lay(p.object), nil }, p.adopt)
	}
	lines := describe(p.s, p.object, width)
	p.top = len(lines) + 1
	start, end := p.window.Show(len(p.lines), height-p.top)
	lines = append(lines, paint.NewLine(width).Rule(paint.Plain, p.position()).String())
	for at := start; at < end; at++ {
		lines = append(lines, paint.Row(width, at == p.window.Cursor).Space(1+p.lines[at].indent).Text(p.lines[at].text).String())
	}
	return lines
}

func (p *page) adopt(lines []line, _ error) {
	p.lines = lines
	if p.seek && p.window.Cursor < len(lines) && !lines[p.window.Cursor].hit {
		p.jump(1)
	}
	p.seek = false
}

func (p *page) position() string {
	place := "line " + figure.Count(p.window.Cursor+1) + " of " + figure.Count(len(p.lines))
	if p.search == nil {
		return place
	}
	hits := 0
	for _, l := range p.lines {
		if l.hit {
			hits++
		}
	}
	return figure.Join(place, figure.Plural(hits, "line")+" with "+p.typed)
}

// jump moves to the next or previous hit, and round the end.
func (p *page) jump(step int) {
	if p.search == nil {
		p.s.Say("There is no search; / starts one.")
		return
	}
	for i := 1; i <= len(p.lines); i++ {
		if at := (p.window.Cursor + step*i + len(p.lines)) % len(p.lines); p.lines[at].hit {
			p.window.Centre(at)
			return
		}
	}
	p.s.Say("The object does not hold %s.", p.typed)
}

func (p *page) askSearch() {
	prompt.Open(&p.s.Place, prompt.Spec{Label: "search", Hint: "text as it stands, or /regexp/ · a capital makes case matter",
		Submit: func(text string) error {
			q, err := session.ParseSearch(text)
			if err == nil && text != "" {
				p.search, p.typed, p.seek = match.NewHighlighter(q), q.String(), true
			}
			return err
		}})
}

// Keys implements screen.Screen.
func (p *page) Keys() []screen.Keymap {
	own := []screen.Binding{
		screen.Bind("/", "search the object", p.askSearch).Hinted("search"),
		screen.Pair("n", "N", "next, previous hit", p.jump),
	}
	own = append(own, relationKeys(p.s, func(do func(analyze.Object)) func() { return func() { do(p.object) } })...)
	own = append(own, screen.Bind("y", "copy it", func() { p.s.Copy(p.object.Text(false), "the object") }).Hinted("copy"))
	return []screen.Keymap{{Title: "An object", Bindings: own}, p.window.Keys()}
}

// Scroll implements screen.Screen.
func (p *page) Scroll(lines int) { p.window.Scroll(lines) }

// Click implements screen.Screen.
func (p *page) Click(_, y int) { p.window.Point(y - p.top) }
