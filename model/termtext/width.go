package termtext

import (
	"github.com/charmbracelet/x/ansi"
)

const ellipsis = "…"

// Width is the number of cells that clean text takes.
func Width(s string) int {
	if plainPrefix(s) == len(s) {
		return len(s)
	}
	return ansi.StringWidth(s)
}

// Fit returns the longest start of clean text that takes at most width cells, and the cells that it takes.
// It never parts a character from its combining marks, and its cost depends on width, not on len(s).
func Fit(s string, width int) (head string, cells int) {
	end := 0
	for end < len(s) && cells <= width {
		// The last plain byte may carry a combining mark, so it is left to the grapheme reader.
		window := s[end:min(len(s), end+width-cells+1)]
		if n := plainPrefix(window); n == len(window) {
			n = min(n, width-cells)
			return s[:end+n], cells + n
		} else if n > 1 {
			end, cells = end+n-1, cells+n-1
		}
		cluster, w := ansi.FirstGraphemeCluster(s[end:], ansi.GraphemeWidth)
		if cells+w > width {
			break
		}
		end, cells = end+len(cluster), cells+w
	}
	return s[:end], cells
}

// Truncate cuts clean text to at most width cells, ending it with "…" where it was cut.
func Truncate(s string, width int) string {
	if head, _ := Fit(s, width); len(head) == len(s) || width <= 0 {
		return head
	}
	head, _ := Fit(s, width-1)
	return head + ellipsis
}

// TruncateLeft is Truncate that keeps the end, for paths.
func TruncateLeft(s string, width int) string {
	excess := Width(s) - width
	if excess <= 0 {
		return s
	}
	if width <= 0 {
		return ""
	}
	head, cells := Fit(s, excess+1)
	if cells <= excess { // a wide character straddles the cut
		head, _ = Fit(s, excess+2)
	}
	return ellipsis + s[len(head):]
}
