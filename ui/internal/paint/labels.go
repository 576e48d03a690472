package paint

import (
	"fmt"
	"strings"

	"braid/model/termtext"
)

// NotCollected fills the time of which the bundle has no logs, so that it never looks quiet.
const NotCollected = "░"

// Gauge is a progress bar with its percentage.
func Gauge(fraction float64) string {
	const width = 10
	fraction = max(0, min(1, fraction))
	done := int(fraction * width)
	return fmt.Sprintf("%s%s %d%%", strings.Repeat("█", done), strings.Repeat("░", width-done), int(fraction*100))
}

// FitName shortens a name to the width by its middle: the start says what a node or pod is, and the end which one.
func FitName(name string, width int) string {
	if name = termtext.Clean(name); termtext.Width(name) <= width {
		return name
	}
	head, cells := termtext.Fit(name, width/2)
	return head + termtext.TruncateLeft(name, width-cells)
}
