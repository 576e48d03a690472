package figure

import (
	"math"
	"strings"
)

// Sparkline is a Bar for each bin, on a scale that ends at most, or at the highest bin if that is more.
func Sparkline(bins []float32, most float32) string {
	const steps = 1 << 20
	for _, bin := range bins {
		most = max(most, bin)
	}
	var line strings.Builder
	for _, bin := range bins {
		height := 0
		if bin > 0 {
			height = max(1, int(bin/most*steps))
		}
		line.WriteString(Bar(height, steps))
	}
	return line.String()
}

var eighths = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

// Length is a bar that lies flat, and takes so many cells when the value is the most.
func Length(value, most float64, cells int) string {
	if !(value > 0 && most > 0) {
		return ""
	}
	n := int(math.Ceil(min(1, value/most) * float64(cells*len(eighths))))
	return strings.Repeat("█", n/len(eighths)) + eighths[n%len(eighths)]
}
