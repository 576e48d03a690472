package main

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// pen is the state that SGR sequences set. A colour is "" for the default.
type pen struct {
	foreground, background          string
	bold, faint, underline, reverse bool
}

// span is text in one pen, at a cell of the screen.
type span struct {
	pen
	column, row int
	text        string
}

// The explorer uses only the terminal's own 16 colours. These are a dark theme's.
const (
	defaultForeground = "#d4d8de"
	defaultBackground = "#14171c"
)

var palette = [16]string{
	"#22262d", "#f0706a", "#7cc47f", "#e2b75a", "#6aa8f5", "#c78fe8", "#56bfc9", "#c3c8cf",
	"#6b7380", "#ff8f88", "#9adf9c", "#f5d282", "#8fc1ff", "#dcaef7", "#7fdbe3", "#ffffff",
}

var sgr = regexp.MustCompile("\x1b\\[([0-9;:]*)m")

// parseScreen reads the output of tmux's capture-pane -e, in which a pen lasts from one row to the next.
func parseScreen(screen string) (spans []span) {
	var p pen
	for row, line := range strings.Split(screen, "\n") {
		column, codes := 0, sgr.FindAllStringSubmatch(line, -1)
		for i, text := range sgr.Split(line, -1) {
			if text != "" {
				spans = append(spans, span{p, column, row, text})
				column += ansi.StringWidth(text)
			}
			if i < len(codes) {
				for code := range strings.SplitSeq(codes[i][1], ";") {
					p.apply(code)
				}
			}
		}
	}
	return spans
}

func (p *pen) apply(code string) {
	n, _ := strconv.Atoi(code) // an empty code means 0
	switch {
	case n == 0:
		*p = pen{}
	case n == 1:
		p.bold = true
	case n == 2:
		p.faint = true
	case n == 22:
		p.bold, p.faint = false, false
	case n == 4 || n == 24:
		p.underline = n == 4
	case n == 7 || n == 27:
		p.reverse = n == 7
	case n == 39:
		p.foreground = ""
	case n == 49:
		p.background = ""
	case 30 <= n && n <= 37, 90 <= n && n <= 97:
		p.foreground = palette[n/90*8+n%10]
	case 40 <= n && n <= 47, 100 <= n && n <= 107:
		p.background = palette[n/100*8+n%10]
	}
}
