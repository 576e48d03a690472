package main

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Sizes in pixels. A monospace glyph is about 0.6 of its font's size wide.
const (
	fontSize   = 15
	cellWidth  = 9
	cellHeight = 20
	baseline   = 15
	margin     = 16
)

// piece is what is placed on its own: a run of ASCII, or one other glyph, whose width in the reader's font is unknown.
var piece = regexp.MustCompile(`[!-~]+( [!-~]+)*|[^ -~]`)

// drawSVG draws a screen with no reference to a file or font that the reader might lack.
func drawSVG(spans []span, columns, rows int) string {
	var shapes, texts strings.Builder
	for _, s := range spans {
		ink, paper := cmp.Or(s.foreground, defaultForeground), cmp.Or(s.background, defaultBackground)
		if s.reverse {
			ink, paper = paper, ink
		}
		left, top := margin+s.column*cellWidth, margin+s.row*cellHeight
		rect := func(x, y, width, height int, paint string) {
			fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%d" height="%d" %s/>`+"\n", x, y, width, height, paint)
		}
		paint := fmt.Sprintf("fill=%q", ink)
		if s.faint {
			paint += ` opacity=".6"`
		}
		if paper != defaultBackground {
			rect(left, top, widthOf(s.text), cellHeight, fmt.Sprintf("fill=%q", paper))
		}
		if s.underline {
			rect(left, top+baseline+2, widthOf(s.text), 1, paint)
		}
		if s.bold {
			paint += ` font-weight="bold"`
		}
		for _, at := range piece.FindAllStringIndex(s.text, -1) {
			x, text := left+widthOf(s.text[:at[0]]), s.text[at[0]:at[1]]
			// Fonts leave gaps between bars and between rules.
			switch glyph := []rune(text)[0]; {
			case '▁' <= glyph && glyph <= '█':
				height := int(glyph-'▁'+1) * (cellHeight - 2) / 8
				rect(x, top+cellHeight-height, cellWidth, height, paint)
			case strings.ContainsRune("│─┼", glyph):
				if glyph != '─' {
					rect(x+cellWidth/2, top, 1, cellHeight, paint)
				}
				if glyph != '│' {
					rect(x, top+cellHeight/2, cellWidth, 1, paint)
				}
			default:
				fmt.Fprintf(&texts, `<text x="%d" y="%d" textLength="%d" %s>%s</text>`+"\n", x, top+baseline, widthOf(text), paint, html.EscapeString(text))
			}
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>braid's explorer on the demo bundle</title>
<rect width="100%%" height="100%%" rx="8" fill=%q/>
<g shape-rendering="crispEdges">
%s</g>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="%d">
%s</g>
</svg>
`, columns*cellWidth+2*margin, rows*cellHeight+2*margin, defaultBackground, &shapes, fontSize, &texts)
}

func widthOf(text string) int { return ansi.StringWidth(text) * cellWidth }
