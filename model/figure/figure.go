// Package figure writes counts, sizes and lengths of time for people, the same way on every screen and in every table.
package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Count writes a count with commas between its thousands.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural writes a count and its noun, which takes an "s".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Duration writes a length of time in its two largest units.
func Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch d = d.Abs(); {
	case d < time.Second:
		return fmt.Sprintf("%dms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%dm%02ds", d/time.Minute, d%time.Minute/time.Second)
	case d < day:
		return fmt.Sprintf("%dh%02dm", d/time.Hour, d%time.Hour/time.Minute)
	}
	return fmt.Sprintf("%dd%02dh", d/day, d%day/time.Hour)
}

// Bytes writes a size in decimal units.
func Bytes(n int64) string {
	size, units := float64(n), "kMGTP"
	if n < 1000 {
		return fmt.Sprintf("%d B", n)
	}
	for size /= 1000; size >= 999.95 && len(units) > 1; size /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f %cB", size, units[0])
}

// Join sets the parts that are not empty in a row, with dots between them.
func Join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

var bars = []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"} // a full block would touch the line above

// Bar is one cell of a bar chart. Its scale is the square root, so that a burst does not flatten the rest.
func Bar(n, most int) string {
	if n <= 0 {
		return bars[0]
	}
	return bars[int(math.Ceil(math.Sqrt(float64(n)/float64(max(n, most)))*float64(len(bars)-1)))]
}
