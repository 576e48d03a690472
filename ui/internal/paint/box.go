package paint

import "github.com/charmbracelet/lipgloss"

// BoxMargin is how many columns, and how many lines, a box adds to its content.
const BoxMargin = 2

// Box frames lines that were drawn for width-BoxMargin cells, with a title above and a footer below.
func Box(width int, title, footer string, content []string) []string {
	if width < BoxMargin {
		return nil
	}
	border := lipgloss.RoundedBorder()
	edge := func(left, right string, style Style, label string) string {
		l := NewLine(width).Add(Faint, left)
		return l.Within(width-BoxMargin, func() { l.Rule(style, label) }).Add(Faint, right).String()
	}
	side := NewLine(1).Add(Faint, border.Left).String()
	lines := []string{edge(border.TopLeft, border.TopRight, Bold, title)}
	for _, line := range content {
		lines = append(lines, side+line+NewLine(width).Space(width-BoxMargin-lipgloss.Width(line)).String()+side)
	}
	return append(lines, edge(border.BottomLeft, border.BottomRight, Plain, footer))
}

// Fill cuts or extends lines to the height.
func Fill(lines []string, height int) []string {
	height = max(0, height)
	return append(lines[:min(len(lines), height)], make([]string, max(0, height-len(lines)))...)
}
