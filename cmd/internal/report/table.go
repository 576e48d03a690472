package report

import (
	"slices"
	"strings"

	"braid/model/termtext"
)

type column struct {
	title    string
	right    bool // aligned as a number
	optional bool // left out, the last first, where the screen is narrow
	// shorten marks a column that gives up width to fit the screen, the widest first.
	shorten func(text string, width int) string
}

const (
	columnGap = 2
	// A column that can be shortened keeps roomyColumn while there is an optional one to drop, and narrowestColumn always.
	roomyColumn     = 38
	narrowestColumn = 16
)

func (p *page) table(columns []column, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	titles := make([]string, len(columns))
	for i, c := range columns {
		titles[i] = c.title
	}
	rows = slices.Insert(rows, 0, titles)
	widths := make([]int, len(columns))
	for _, row := range rows {
		for i := range row {
			row[i] = p.clean(row[i])
			widths[i] = max(widths[i], termtext.Width(row[i]))
		}
	}
	if p.width > 0 {
		fit(columns, widths, p.width)
	}
	s := bold
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] == 0 {
				continue
			}
			if shorten := columns[i].shorten; shorten != nil {
				cell = shorten(cell, widths[i])
			}
			padding := strings.Repeat(" ", max(0, widths[i]-termtext.Width(cell)))
			if columns[i].right {
				cell, padding = padding+cell, ""
			}
			line.WriteString(cell + padding + strings.Repeat(" ", columnGap))
		}
		p.cleanLine(s, strings.TrimRight(line.String(), " "))
		s = normal
	}
}

// fit narrows the widths to the screen. A width of 0 drops the column.
func fit(columns []column, widths []int, screen int) {
	excess, spare := -columnGap-screen, 0
	for i, width := range widths {
		if excess += width + columnGap; columns[i].shorten != nil {
			spare += max(0, width-roomyColumn)
		}
	}
	for i := len(columns) - 1; i >= 0 && excess > spare; i-- {
		if columns[i].optional {
			excess, widths[i] = excess-widths[i]-columnGap, 0
		}
	}
	for ; excess > 0; excess-- {
		widest := -1
		for i, width := range widths {
			if columns[i].shorten != nil && width > narrowestColumn && (widest < 0 || width > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		widths[widest]--
	}
}
