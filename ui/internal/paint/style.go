// Package paint draws lines of an exact width in the terminal's own colours.
//
// All text reaches the screen through a Line, which cleans it, so no caller can leak a control
// sequence. It writes its own escape codes because a frame has thousands of runs, and a
// lipgloss style costs microseconds for each.
package paint

import (
	"os"
	"strconv"

	"braid/model"
)

// Style is a colour and attributes, combined with |.
type Style uint16

// The colours, as their SGR codes, and the attributes. Black and white are left out, since one of them is the background.
const (
	Plain   Style = 0
	Red     Style = 31
	Green   Style = 32
	Yellow  Style = 33
	Blue    Style = 34
	Magenta Style = 35
	Cyan    Style = 36

	colourMask Style = 0xff

	Bold      Style = 1 << 8
	Faint     Style = 1 << 9
	Underline Style = 1 << 10
	Reverse   Style = 1 << 11
)

// The styles that mean the same on every screen.
const (
	Hit     = Yellow | Reverse | Bold | Underline
	Key     = Cyan
	ID      = Magenta
	Trouble = Red | Bold
	Marker  = Magenta | Bold
)

var nodeColours = []Style{Cyan, Magenta, Green, Blue}

// Node is the colour of the n-th node. Red and yellow are kept for severities.
func Node(n int) Style {
	const toBright = 60
	n %= 2 * len(nodeColours)
	return nodeColours[n%len(nodeColours)] + Style(n/len(nodeColours)*toBright)
}

// Severity is the style of a severity's letter or name.
func Severity(s model.Severity) Style {
	return [model.NumSeverities]Style{Faint, Faint, Faint, Yellow | Bold, Red | Bold, Red | Bold | Reverse}[s]
}

var noColour = os.Getenv("NO_COLOR") != ""

var attributeCodes = []struct {
	style Style
	code  string
}{{Bold, ";1"}, {Faint, ";2"}, {Underline, ";4"}, {Reverse, ";7"}}

func (s Style) appendSGR(dst []byte) []byte {
	dst = append(dst, "\x1b[0"...)
	for _, a := range attributeCodes {
		if s&a.style != 0 {
			dst = append(dst, a.code...)
		}
	}
	if colour := s & colourMask; colour != 0 && !noColour {
		dst = strconv.AppendInt(append(dst, ';'), int64(colour), 10)
	}
	return append(dst, 'm')
}
